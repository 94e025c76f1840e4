"""The iterative solver against dense LAPACK and ARPACK."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import eigsh
from threadpoolctl import threadpool_info

import core
from core.embeddings import is_exact
from core.progress import silent
from core.solver import leading_eigenpairs, leading_singular_triplets


def topical_text(words, sentences):
    """Zipf's law, and each sentence from one of 40 topics."""
    random = np.random.default_rng(0)
    shares = 1 / np.arange(10, words // 40 + 10)
    ranks = random.choice(len(shares), (sentences, 12), p=shares / shares.sum())
    topics = np.where(
        random.random(ranks.shape) < 0.6,
        random.integers(40, size=(sentences, 1)),
        random.integers(40, size=ranks.shape),
    )
    return "\n".join(" ".join(f"w{n}" for n in row) for row in (40 * ranks + topics).tolist())


@cache
def pmi_table():
    corpus = core.Corpus.from_text(topical_text(1_200, 4_000))
    return core.build(corpus, core.Settings(min_count=1)).vectors("pmi").matrix.astype(np.float32)


def random_symmetric(size, density):
    half = sparse.random_array((size, size), density=density, dtype=np.float32, random_state=1)
    return sparse.csr_array(half + half.T)


def copies(block, times):
    return sparse.csr_array(sparse.block_diag([sparse.coo_array(block)] * times), dtype=np.float32)


def low_rank():
    factor = sparse.random_array((1_000, 5), density=0.2, dtype=np.float32, random_state=2)
    return sparse.csr_array(factor @ factor.T)


def band(size):
    offsets = [-3, -2, -1, 1, 2, 3]
    return sparse.csr_array(
        sparse.diags_array([1.0] * 6, offsets=offsets, shape=(size, size)), dtype=np.float32
    )


MATRICES = {
    "pmi": pmi_table,
    "flat spectrum": lambda: random_symmetric(1_000, 0.01),
    "mostly empty rows": lambda: random_symmetric(1_000, 0.00002),
    "zero": lambda: sparse.csr_array((1_000, 1_000), dtype=np.float32),
    "rank 5": low_rank,
    "identity": lambda: copies(np.eye(10), 100),
    "one sentence pattern": lambda: copies(band(10).toarray(), 120),
    "one long chain": lambda: band(1_200),
    "text and many islands": lambda: sparse.csr_array(
        sparse.block_diag([pmi_table(), copies(150 * (1 - np.eye(3)), 70)]), dtype=np.float32
    ),
}


def dense(matrix, fill):
    return matrix.toarray().astype(np.float64) + fill


def leading(values, rank, signed):
    return values[np.argsort(-values if signed else -np.abs(values))[:rank]]


def assert_nearly_all(found, true):
    """The squares, the first aside, come to 98% of the true ones, and cannot come to more."""
    rounding = 1e-4 * true[1] ** 2 + 1e-9 * true[0] ** 2 + 1e-12
    assert 0.98 * np.sum(true[1:] ** 2) - rounding <= np.sum(found[1:] ** 2)
    assert np.sum(found[1:] ** 2) <= 1.0001 * np.sum(true[1:] ** 2) + rounding
    assert found[0] == pytest.approx(true[0], rel=0.02, abs=1e-4)


def assert_orthonormal(columns):
    np.testing.assert_allclose(columns.T @ columns, np.eye(columns.shape[1]), atol=2e-4)


@pytest.fixture(params=["scipy", "compiled"])
def either_product(request, monkeypatch):
    if request.param == "compiled":
        pytest.importorskip("numba")
        monkeypatch.setattr("core.sparse_products.WORTH_COMPILING", 0)


@pytest.mark.usefixtures("either_product")
@pytest.mark.parametrize(("fill", "signed"), [(0, False), (-1, False), (-1, True), (-100, False)])
@pytest.mark.parametrize("name", MATRICES)
def test_eigenpairs_match_lapack(name, fill, signed):
    matrix = MATRICES[name]()
    whole = dense(matrix, fill)
    values, vectors = leading_eigenpairs(matrix, fill, 60, signed=signed, progress=silent)
    true = leading(np.linalg.eigvalsh(whole), 60, signed)
    assert_nearly_all(*(np.maximum(side, 0) if signed else np.abs(side) for side in (values, true)))
    assert_orthonormal(vectors)
    tolerance = 1e-4 * abs(true[1]) + 1e-6 * abs(fill) * len(whole) + 1e-6
    np.testing.assert_allclose(vectors.T @ whole @ vectors, np.diag(values), atol=tolerance)


@pytest.mark.usefixtures("either_product")
@pytest.mark.parametrize("fill", [0, -1])
@pytest.mark.parametrize("shape", [(1_000, 1_000), (1_000, 700), (700, 1_000)])
@pytest.mark.parametrize("name", ["pmi", "zero", "rank 5", "one sentence pattern"])
def test_triplets_match_lapack(name, shape, fill):
    matrix = MATRICES[name]()[: shape[0], : shape[1]]
    matrix = sparse.csr_array(matrix.multiply(1 + np.arange(shape[1]) % 2), dtype=np.float32)
    whole = dense(matrix, fill)
    left, values, right = leading_singular_triplets(matrix, fill, 60, progress=silent)
    true = np.linalg.svd(whole, compute_uv=False)
    assert_nearly_all(values, true[:60])
    error = np.sum((whole - (left * values) @ right.T) ** 2)
    assert error <= np.sum(true[60:] ** 2) + 0.02 * np.sum(true[1:60] ** 2) + 1e-9 * true[0] ** 2


@pytest.mark.usefixtures("either_product")
@pytest.mark.parametrize("rank", [1, 200, 600, 1_000])
def test_any_rank(rank):
    matrix = pmi_table()
    values, vectors = leading_eigenpairs(matrix, -1, rank, signed=False, progress=silent)
    true = leading(np.linalg.eigvalsh(dense(matrix, -1)), rank, False)
    assert vectors.shape == (matrix.shape[0], rank)
    assert values[0] == pytest.approx(true[0], rel=1e-5)
    assert np.sum(values[1:] ** 2) >= 0.98 * np.sum(true[1:] ** 2)
    assert_orthonormal(vectors)


def test_a_large_vocabulary_matches_arpack():
    corpus = core.Corpus.from_text(topical_text(4_800, 12_000))
    model = core.build(corpus, core.Settings(min_count=1, weighting="ppmi"))
    table = model.vectors("ppmi")
    assert not is_exact(table)
    values, vectors = eigsh(table.matrix, 100, v0=np.ones(len(table)), tol=1e-3)
    order = np.argsort(-np.abs(values))
    assert_nearly_all(model.embeddings.eigenvalues, values[order])
    # The topics stand clear of the noise, so their subspace is well defined.
    found = model.vectors("W").matrix[:, :30] / np.sqrt(np.abs(values[order[:30]]))
    assert np.linalg.norm(vectors.T @ found, axis=0) == pytest.approx(1, abs=0.01)


def test_words_that_each_occur_once():
    text = "\n".join(" ".join(f"w{line}x{n}" for n in range(8)) for line in range(400))
    model = core.build(core.Corpus.from_text(text), core.Settings(min_count=1, weighting="ppmi"))
    one_sentence = model.vectors("ppmi").matrix[:8, :8].toarray()
    assert model.embeddings.eigenvalues == pytest.approx(np.linalg.eigvalsh(one_sentence)[-1], rel=0.01)


def test_crowded_but_distinct_eigenvalues_need_no_restarts(monkeypatch):
    monkeypatch.delattr("core.solver._solve_with_restarts")
    true = np.concatenate([np.linspace(10.6, 10, 150), np.linspace(1, -1, 1_850)])
    matrix = sparse.diags_array(true, format="csr")
    values, _ = leading_eigenpairs(matrix, 0, 150, signed=True, progress=silent)
    assert values == pytest.approx(true[:150], rel=1e-3)


def solve(progress=silent):
    return leading_eigenpairs(pmi_table(), -1, 50, signed=False, progress=progress)


def blas_threads():
    return [library["num_threads"] for library in threadpool_info()]


def test_builds_at_once_agree_and_leave_blas_as_it_was():
    before, (values, vectors) = blas_threads(), solve()
    with ThreadPoolExecutor(3) as pool:
        for other_values, other_vectors in pool.map(solve, [silent] * 3):
            assert np.array_equal(values, other_values)
            assert np.array_equal(vectors, other_vectors)
    assert blas_threads() == before


def test_progress_rises_and_can_cancel():
    shares = []
    solve(lambda done, doing: shares.append(done))
    assert len(shares) > 5
    assert shares == sorted(shares)
    assert shares[0] >= 0 and shares[-1] <= 1

    def cancel(done, doing):
        if done > 0.3:
            raise KeyboardInterrupt

    before = blas_threads()
    with pytest.raises(KeyboardInterrupt):
        solve(cancel)
    assert blas_threads() == before
