"""The benchmarks compare like with like, and their commands still fit the core."""

import numpy as np
import pytest

import core
from benchmarks import peers, queries, texts
from benchmarks.quality import analogy_scores, rating_scores
from core.optional import has_gensim


def cells(output):
    """The first row of Markdown tables for each first cell."""
    rows = [line[2:-2].split(" | ") for line in output.splitlines() if line.startswith("|")]
    return {row[0]: row[1:] for row in reversed(rows)}


def imported(**rows):
    return core.WordVectors(tuple(rows), np.array(list(rows.values()), float), kind="imported")


def test_ratings_count_only_pairs_that_all_know():
    rows = {"a": (1, 0), "b": (9, 1), "c": (1, 1), "d": (0, 1)}
    vectors = {"small": imported(**rows), "large": imported(**rows, e=(-1, 0))}
    ratings = core.Ratings("", tuple(("a", other) for other in "bcde"), (3, 2, 1, 9))
    scores = rating_scores(vectors, ratings)
    assert (scores.used, scores.values) == (3, pytest.approx({"small": 1, "large": 1}))


def test_every_second_category_is_held_out():
    vectors = imported(a=(1, 0, 0), b=(1, 1, 0), c=(0, 0, 1), d=(0, 1, 1), e=(1, -1, 0))
    answers = [("d", "first"), ("e", "second"), ("d", "third"), ("unknown", "fourth")]
    questions = tuple(core.Question("a", "b", "c", (answer,), category) for answer, category in answers)
    whole, held_out = analogy_scores({"v": vectors}, core.Analogies("", questions)).values()
    assert (whole.used, whole.values["v"]) == (3, pytest.approx(2 / 3))
    assert (held_out.used, held_out.values["v"]) == (1, 0)


@pytest.mark.skipif(not has_gensim(), reason="SimLex-999 comes with gensim.")
def test_peers_reuses_only_other_packages_results(tmp_path, capsys):
    corpus = core.samples.ASSETS / "primer/animals.txt"
    command = [str(corpus), "--dimensions", "5", "--folder", str(tmp_path), "--only", "lanczos", "arpack"]
    peers.main([*command, "--reuse"])
    first = capsys.readouterr()
    assert "| lanczos | 100.0% | 100.0% |" in first.out
    peers.main([*command, "--reuse"])
    second = capsys.readouterr()
    assert second.err == "Running lanczos\n"
    assert cells(second.out)["arpack"][0] == cells(first.out)["arpack"][0]


def test_queries_covers_every_measure(capsys):
    queries.main([str(core.samples.ASSETS / "primer/animals.txt"), "--only", "neighbours"])
    assert {measure.label for measure in core.MEASURES.values()} < set(cells(capsys.readouterr().out))


def test_every_feature_answers_on_awkward_text(capsys):
    texts.main(["--tokens", "3000"])
    found = cells(capsys.readouterr().out)
    assert found["Tokens"][2:] == ["3,000", "3,000"]
    assert not [name for name, row in found.items() if "refused" in row[1:]]
