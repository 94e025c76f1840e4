from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from core import MEASURES, Corpus, UnknownWordError, WordVectors, build, compare_pairs, neighbours, samples


@pytest.fixture(scope="module")
def model():
    shares = 1 / np.arange(1, 151)
    words = np.random.default_rng(0).choice(150, 3_000, p=shares / shares.sum())
    return build(Corpus.from_text(" ".join(f"w{n}" for n in words)))


def assert_nearest(vectors, measure, smoothing=None):
    """The shortlist must lose nothing against scoring every word."""
    sign = MEASURES[measure].sign
    for word in vectors.words[0], vectors.words[40], vectors.words[-1]:
        others = [other for other in vectors.words if other != word]
        scores = compare_pairs(vectors, [(word, other) for other in others], measure, smoothing=smoothing)
        found = neighbours(vectors, word, 8, measure, smoothing=smoothing)
        best = sorted(scores[~np.isnan(scores)], key=lambda score: -sign * score)[:8]
        assert [score for _, score in found] == pytest.approx(best)
        assert [scores[others.index(other)] for other, _ in found] == pytest.approx(best)


@pytest.mark.parametrize("measure", [name for name in MEASURES if not MEASURES[name].on_distributions])
@pytest.mark.parametrize("kind", ["counts", "pmi", "ppmi", "W", "mean"])
def test_neighbours_match_brute_force(model, kind, measure):
    assert_nearest(model.vectors(kind), measure)


@pytest.mark.parametrize("measure", [name for name in MEASURES if MEASURES[name].on_distributions])
@pytest.mark.parametrize("smoothing", [None, 0, 1])
def test_divergence_neighbours_match_brute_force(model, measure, smoothing):
    counts = model.vectors("counts")
    assert_nearest(model.vectors("pmi"), measure, smoothing)
    assert_nearest(replace(counts, matrix=counts.matrix.toarray()), measure, smoothing)


@pytest.mark.parametrize("measure", ["l2", "cosine"])
def test_a_large_shared_column_does_not_drown_the_differences(measure):
    rows = np.random.default_rng(0).normal(size=(300, 10)).astype(np.float32)
    rows[:, 0] += 200
    assert_nearest(WordVectors(tuple(map(str, range(300))), rows, kind="W"), measure)


@pytest.mark.parametrize("measure", MEASURES)
def test_rows_that_single_precision_cannot_tell_apart_are_ranked_exactly(measure):
    random = np.random.default_rng(0)
    rows = random.uniform(1, 100, size=(100, 30))
    rows[20:45] = rows[0] + random.uniform(1, 2, 30) + random.uniform(0, 1e-6, size=(25, 30))
    vectors = WordVectors(tuple(map(str, range(100))), sparse.csr_array(rows))
    scores = compare_pairs(vectors, [("0", other) for other in vectors.words[1:]], measure)
    nearest = np.argsort(-MEASURES[measure].sign * scores)[:8] + 1
    assert [int(word) for word, _ in neighbours(vectors, "0", 8, measure)] == nearest.tolist()


def test_the_cat_table_ranks_differently_by_measure():
    def order(measure):
        return [word for word, _ in neighbours(samples.cat_table(), "cat", measure=measure)]

    assert order("cosine") == ["feline", "carnivore", "airport"]
    assert order("l2") == ["carnivore", "feline", "airport"]
    assert order("kl") == ["carnivore", "airport", "feline"]


def test_an_unknown_word_is_an_error(model):
    with pytest.raises(UnknownWordError, match="never occurs"):
        neighbours(model.vectors(), "zebra")


@pytest.mark.parametrize("measure", MEASURES)
def test_many_bands_and_empty_rows_change_nothing(model, measure, monkeypatch):
    monkeypatch.setattr("core.scans._CELLS_A_BAND", 40)
    monkeypatch.setattr("core.scans._FEWEST_CELLS_A_CORE", 40)
    counts = model.vectors("counts")
    cells = counts.matrix.toarray()
    cells[[1, 2, 70, -2]] = 0
    for matrix in cells, sparse.csr_array(cells):
        assert_nearest(replace(counts, matrix=matrix), measure)
