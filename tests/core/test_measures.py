import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats
from scipy.spatial import distance

from core import MEASURES, Corpus, InputError, Settings, WordVectors, build, compare, compare_pairs, samples
from core.arrays import unit_rows

CAT_PAIRS = [("cat", "carnivore"), ("cat", "feline"), ("cat", "airport")]
GEOMETRIC = {
    "l1": distance.cityblock,
    "l2": distance.euclidean,
    "cosine": lambda x, y: 1 - distance.cosine(x, y) if x.any() and y.any() else math.nan,
    "dot": np.dot,
    "sum": lambda x, y: abs(sum(x) - sum(y)),
}
DIVERGENCES = {
    "kl": lambda x, y: stats.entropy(x, y, base=2),
    "reverse-kl": lambda x, y: stats.entropy(y, x, base=2),
    "js": lambda x, y: sum(stats.entropy(z, x / x.sum() + y / y.sum(), base=2) for z in (x, y)) / 2,
}
WORDS = ("a", "b", "c")
PAIRS = [(first, second) for first in WORDS for second in WORDS]
tables = arrays(
    float, st.tuples(st.just(3), st.integers(1, 9)), elements=st.sampled_from([0, 0, 1, 2, 7, 40])
)
quick = settings(derandomize=True, max_examples=30, deadline=None, database=None)


@pytest.fixture(scope="module", autouse=True, params=[0, math.inf], ids=["as dense", "as sparse"])
def either_route_for_sparse_rows(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("core.measures._WORTH_FILLING", request.param)
        yield


@pytest.mark.parametrize(
    ("measure", "smoothing", "expected"),
    [
        ("l1", None, [325, 361, 364]),
        ("l2", None, [285.5679, 304.4257, 307.0472]),
        ("dot", None, [7628, 1638, 904]),
        ("cosine", None, [0.8288, 0.9821, 0.2279]),
        ("kl", None, [0.3583, math.inf, 2.2391]),
        ("reverse-kl", None, [0.4325, 0.0883, 3.5275]),
        ("kl", 1, [0.3664, 0.1869, 1.9003]),
        ("js", None, [0.0953, 0.0226, 0.5182]),
    ],
)
def test_the_cat_table(measure, smoothing, expected):
    scores = compare_pairs(samples.cat_table(), CAT_PAIRS, measure, smoothing=smoothing)
    assert scores == pytest.approx(expected, abs=5e-5)


def test_l2_of_the_cat_table_at_length_one():
    table = samples.cat_table()
    units = WordVectors(table.words, unit_rows(table.rows(range(4))))
    assert compare_pairs(units, CAT_PAIRS, "l2") == pytest.approx([0.5851, 0.1892, 1.2426], abs=5e-5)


def test_under_ppmi_cat_shares_no_context():
    assert compare_pairs(build(samples.cat_table()).vectors("ppmi"), CAT_PAIRS).tolist() == [0, 0, 0]


def test_every_measure_has_a_reference():
    assert set(MEASURES) == {*GEOMETRIC, *DIVERGENCES}


@quick
@given(tables, st.sampled_from([0.0, -1.0, -2.0]))
def test_geometric_measures_match_scipy(cells, fill):
    true = dict(zip(WORDS, cells + fill))
    for vectors in WordVectors(WORDS, cells + fill), WordVectors(WORDS, sparse.csr_array(cells), fill=fill):
        for measure, reference in GEOMETRIC.items():
            expected = [reference(true[first], true[second]) for first, second in PAIRS]
            assert compare_pairs(vectors, PAIRS, measure) == pytest.approx(expected, abs=1e-9, nan_ok=True)


@quick
@given(tables, st.sampled_from([0, 0.01, 1]))
def test_divergences_match_scipy(cells, added):
    row = dict(zip(WORDS, cells))
    for measure, reference in DIVERGENCES.items():
        expected = [
            reference(row[a] + added, row[b] + added) if row[a].any() and row[b].any() else math.nan
            for a, b in PAIRS
        ]
        for matrix in cells.copy(), sparse.csr_array(cells):
            scores = compare_pairs(WordVectors(WORDS, matrix), PAIRS, measure, smoothing=added)
            assert scores == pytest.approx(expected, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("kind", ["counts", "pmi", "ppmi"])
def test_kl_uses_the_counts_in_the_unit_of_the_settings(kind):
    vectors = build(samples.cat_table(), Settings(log_base=math.e)).vectors(kind)
    assert compare(vectors, "cat", "airport", "kl") == pytest.approx(stats.entropy([59, 5, 304], [4, 12, 2]))


def test_on_a_corpus_kl_is_smoothed_and_jensen_shannon_is_not():
    counts = build(Corpus.from_documents(samples.documents("three-sentences"))).vectors("counts")
    x, y = counts["cat"], counts["cheese"]
    assert compare(counts, "cat", "cheese", "kl") == pytest.approx(DIVERGENCES["kl"](x + 0.01, y + 0.01))
    assert compare(counts, "cat", "cheese", "kl", smoothing=0) == math.inf
    assert compare(counts, "cat", "cheese", "js") == pytest.approx(DIVERGENCES["js"](x, y))


def test_many_pairs_keep_their_order_and_none_give_nothing():
    vectors = WordVectors(WORDS, sparse.csr_array(np.diag([1.0, 2, 4])))
    assert compare_pairs(vectors, PAIRS * 50, "l1").tolist() == [0, 3, 5, 3, 0, 6, 5, 6, 0] * 50
    assert len(compare_pairs(vectors, [])) == 0


@pytest.mark.parametrize(
    ("kind", "measure", "smoothing", "message"),
    [
        ("W", "kl", None, "embeddings lack. Use counts"),
        ("counts", "l3", None, "no measure “l3”. Choose one of: l1"),
        ("counts", "kl", -1, "0 or more"),
        ("counts", "kl", math.nan, "0 or more"),
    ],
)
def test_impossible_requests_are_explained(kind, measure, smoothing, message):
    with pytest.raises(InputError, match=message):
        compare(build(samples.cat_table()).vectors(kind), "cat", "feline", measure, smoothing=smoothing)
