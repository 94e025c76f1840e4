import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import core
from core import samples
from core.embeddings import Embeddings
from core.linearity import _ridge, measure_linearity
from core.spectrum import reconstruct, spectrum


def random_counts(size, seed):
    rng = np.random.default_rng(seed)
    cells = rng.poisson(3 * rng.random((size, size)) ** 3) + np.eye(size)
    words = tuple(f"w{n}" for n in range(size))
    return core.WordVectors(words, sparse.csr_array(cells + cells.T), words)


def test_the_three_sentences():
    corpus = core.Corpus.from_documents(samples.documents("three-sentences"))
    found = spectrum(core.build(corpus, core.Settings(window=2, log_base=math.e, dimensions=7)))
    expected = [-3.6900, 3.6695, -2.9513, -2.2940, -1.2319, -0.5174, 0.0150]
    assert found.eigenvalues == pytest.approx(expected, abs=5e-5)
    assert [errors[2] for errors in found.squared_errors.values()] == pytest.approx(
        [7.0477, 29.3738, 96.3521], abs=5e-5
    )
    assert (found.negatives(), found.negatives(3)) == (5, 2)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.integers(0, 999),
    st.integers(1, 8),
    st.sampled_from(["pmi", "ppmi"]),
    st.sampled_from(["lsq", "lsq-tied"]),
)
def test_errors_from_eigenvalues_are_those_of_the_dense_products(seed, d, weighting, method):
    model = core.build(
        random_counts(8, seed), core.Settings(dimensions=8, weighting=weighting, method=method)
    )
    matrix = model.vectors(weighting).rows(range(8))
    w, c, a = (model.vectors(kind).matrix[:, :d] for kind in ("W", "C", "mean"))
    cells, errors = reconstruct(model, d), spectrum(model).squared_errors
    assert np.allclose(cells.true, matrix.ravel())
    for name, product in {"w·c": w @ c.T, "a·a": a @ a.T, "w·w": w @ w.T}.items():
        assert errors[name][d - 1] == pytest.approx(np.sum((matrix - product) ** 2), abs=1e-9)
        assert np.allclose(cells.estimates[name], product.ravel(), atol=1e-12)


def test_an_asymmetric_matrix_has_no_spectrum():
    with pytest.raises(core.InputError, match="symmetric"):
        spectrum(core.build(random_counts(8, 0), core.Settings(context_smoothing=0.75)))


def test_least_squares_is_linear_on_held_out_words_and_noise_is_not():
    model = core.build(random_counts(200, 0), core.Settings(dimensions=5))
    table = model.vectors("pmi")
    noise = Embeddings.of(table, *np.random.default_rng(0).standard_normal((2, 200, 5)))
    found = measure_linearity(table, {"lsq": model.embeddings, "noise": noise})
    assert found["lsq"].r_squared == pytest.approx(1, abs=1e-9)
    assert found["noise"].r_squared < 0.05
    assert (found["lsq"].fitted, len(found["lsq"].held_out)) == (160, 40)


def test_a_linear_map_is_found_without_help_from_c():
    rng = np.random.default_rng(0)
    table = core.WordVectors(tuple(map(str, range(200))), sparse.csr_array(rng.random((200, 20))), kind="pmi")
    linear, unrelated = table.matrix @ rng.standard_normal((20, 3)), rng.standard_normal((20, 3))
    methods = {"linear": linear + 7, "bent": np.sin(2 * linear)}
    found = measure_linearity(
        table, {name: Embeddings.of(table, w, unrelated) for name, w in methods.items()}
    )
    assert found["linear"].r_squared > 0.999 and found["bent"].r_squared < 0.3


def test_the_ridge_is_the_one_that_leaving_out_each_word_would_choose():
    from sklearn.linear_model import RidgeCV

    rng = np.random.default_rng(1)
    x = rng.standard_normal((40, 60))
    y = x[:, :2] + 0.5 * rng.standard_normal((40, 2))
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    spread, basis = np.linalg.eigh(x @ x.T)
    expected = RidgeCV(alphas=10.0 ** np.arange(-4, 4) * spread.mean()).fit(x, y)
    assert np.allclose(x.T @ _ridge(spread, basis, y), expected.coef_.T)


@pytest.mark.parametrize(("size", "dimensions", "advice"), [(4, 1, "larger corpus"), (10, 8, "at most 6")])
def test_too_few_words_for_a_fit(size, dimensions, advice):
    model = core.build(random_counts(size, 0), core.Settings(dimensions=dimensions))
    with pytest.raises(core.InputError, match=advice):
        measure_linearity(model.vectors("pmi"), {"lsq": model.embeddings})
