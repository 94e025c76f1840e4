import math
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import binomtest, spearmanr

import core
from benchmarks.experiment import main
from core import experiment, samples
from core.experiment import CLAIMS, LSQ, TIED, Estimate, paired_share_interval, run_experiment, share_interval
from core.optional import has_gensim
from core.summed_difference import survey_measures

WORDS = [f"{topic}{letter}" for topic in "xyz" for letter in "abcde"]
PAIRS = (*combinations(WORDS, 2), ("xa", "unknown"))
RATINGS = core.Ratings("topics", PAIRS, tuple(float(a[0] == b[0]) for a, b in PAIRS))
QUESTIONS = core.Analogies("", tuple(core.Question(a, b, "za", ("zb", "zc")) for a, b in PAIRS[:8]))
SETTINGS = core.Settings(dimensions=4, epochs=2)


@pytest.fixture(scope="module")
def corpus():
    rng = np.random.default_rng(0)
    sentences = (rng.choice(WORDS[5 * (n % 3) :][:5], 6) for n in range(300))
    return core.Corpus.from_text("\n\n".join(map(" ".join, sentences)))


def run(source, settings=SETTINGS, **options):
    def build(settings, progress):
        return core.build(source, settings, progress=progress)

    return run_experiment(build, settings, ratings={"Topics": RATINGS}, analogies=QUESTIONS, **options)


def test_rows_are_what_each_method_scores_alone(corpus):
    done = []
    found = run(corpus, progress=lambda share, doing: done.append(share))
    task = found.tasks["Topics"]
    for row, method in ((LSQ, "lsq"), (TIED, "lsq-tied")):
        w = core.build(corpus, core.Settings(dimensions=4, method=method)).vectors("W")
        assert task.scores[row].value == pytest.approx(core.evaluate(w, RATINGS).spearman)
        accuracy = core.evaluate_analogies(w, QUESTIONS, "l2").accuracy
        assert found.tasks["Analogies, L2"].scores[row].value == accuracy
    assert (task.used, task.total, found.tokens, found.words) == (105, 106, 1_800, 15)
    assert len(found.claims) == (5 if has_gensim() else 3)
    for each in found.tasks.values():
        for claim in found.claims:
            better, worse = (each.scores[row].value for row in CLAIMS[claim])
            assert each.differences[claim].value == pytest.approx(better - worse)
    assert done == sorted(done) and done[-1] <= 1


def test_without_gensim_or_symmetry_it_runs_and_says_so(corpus, monkeypatch):
    monkeypatch.setattr(experiment, "has_gensim", lambda: False)
    found = run(corpus, core.Settings(dimensions=4, context_smoothing=0.75))
    assert not any("word2vec" in name for name in (*found.timings, *found.claims))
    assert "gensim" in " ".join(found.notes) and "context smoothing" in " ".join(found.notes)


def test_a_count_table_is_refused():
    with pytest.raises(core.InputError, match="sentences"):
        run(samples.cat_table())


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (0.1, 0.3, "holds"),
        (-0.1, 0.3, "within noise"),
        (-0.3, -0.1, "reversed"),
        (math.nan, math.nan, "undefined"),
    ],
)
def test_verdicts(low, high, outcome):
    assert Estimate((low + high) / 2, low, high).outcome == outcome


@pytest.mark.parametrize(("hits", "tries"), [(0, 9), (3, 10), (700, 2_000)])
def test_wilsons_interval(hits, tries):
    found = share_interval(hits, tries)
    assert (found.low, found.high) == pytest.approx(binomtest(hits, tries).proportion_ci(method="wilson"))


def test_the_paired_interval_of_accuracies_covers_the_truth():
    rng = np.random.default_rng(0)

    def covers():
        luck = rng.random(300)
        scores = (
            core.AnalogyScore(0, 0, 0, {}, (), 1.0 * hit) for hit in (luck < 0.4, abs(luck - 0.3) < 0.15)
        )
        found = paired_share_interval(*scores)
        return found.low < 0.1 < found.high

    assert 0.93 < np.mean([covers() for _ in range(1_000)]) < 0.97


def test_the_survey_against_scipy(corpus):
    model = core.build(corpus, SETTINGS)
    w, c = model.vectors("W"), model.vectors("C")
    found = survey_measures(model, {"Topics": RATINGS})["Topics"]
    formulas = {
        "Summed difference": lambda a, b: -abs(np.sum(w[a] - w[b])),
        "L2": lambda a, b: -np.linalg.norm(w[a] - w[b]),
        "w·c": lambda a, b: w[a] @ c[b],
    }
    for label, formula in formulas.items():
        expected = spearmanr(RATINGS.scores[:-1], [formula(*pair) for pair in PAIRS[:-1]]).statistic
        assert found.agreement[label].value == pytest.approx(expected)
    assert (
        found.over_signs[0] - 1e-9 <= found.agreement["Summed difference"].value <= found.over_signs[1] + 1e-9
    )
    assert found.agreement["KL"].value > 0.5


def test_imported_vectors_get_the_measures_that_they_allow():
    vectors = core.WordVectors(tuple(WORDS), np.random.default_rng(0).random((15, 3)), kind="imported")
    found = survey_measures(core.build(vectors))["Similarity"]
    assert list(found.agreement) == ["Summed difference", "Cosine", "L2"]
    assert found.used == 0 and math.isnan(found.agreement["Cosine"].value)


def test_the_command_prints_undefined_where_no_rated_word_is_known(tmp_path, capsys):
    (tmp_path / "text.txt").write_text(f"{' '.join(WORDS)}. " * 20)
    main([str(tmp_path / "text.txt"), "--preset", "textbook", "--dimensions", "3", "--epochs", "1"])
    printed = capsys.readouterr().out
    assert "| LSQ, W = C | undefined |" in printed and "0 of 252" in printed
