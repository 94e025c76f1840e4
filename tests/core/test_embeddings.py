import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from core import Corpus, InputError, Settings, build, project, samples

CORPUS = Corpus.from_documents(samples.documents("three-sentences"))
EIGENVALUES = [-3.6900, 3.6695, -2.9513, -2.2940, -1.2319, -0.5174, 0.0150]


def model_of(dimensions=3, **changes):
    return build(CORPUS, Settings(window=2, log_base=math.e, dimensions=dimensions, **changes))


def dense(model, *kinds):
    return [model.vectors(kind).rows(range(len(model.vectors(kind)))) for kind in kinds]


def test_at_full_rank_the_product_is_the_matrix():
    model = model_of(7)
    m, w, c = dense(model, "pmi", "W", "C")
    assert model.embeddings.eigenvalues == pytest.approx(EIGENVALUES, abs=5e-5)
    assert w @ c.T == pytest.approx(m)


def test_the_three_squared_errors():
    m, w, c, a = dense(model_of(), "pmi", "W", "C", "mean")
    errors = [np.sum((m - product) ** 2) for product in (w @ c.T, a @ a.T, w @ w.T)]
    assert errors == pytest.approx([7.0477, 29.3738, 96.3521], abs=5e-5)


def test_w_c_and_their_mean_differ_in_the_negative_columns_alone():
    model = model_of()
    w, c, a = dense(model, "W", "C", "mean")
    assert c == pytest.approx(w * [-1, 1, -1])
    assert a == pytest.approx(w * [0, 1, 0])
    assert pdist(w) == pytest.approx(pdist(c))
    assert project(model.vectors("W")).coordinates == pytest.approx(project(model.vectors("C")).coordinates)


@pytest.mark.parametrize("changes", [{}, {"weighting": "ppmi"}, {"context_smoothing": 0.75}, {"shift": 2}])
def test_the_factors_are_optimal_and_a_linear_map_of_pmi(changes):
    model = model_of(**changes)
    m, w, c = dense(model, model.settings.weighting, "W", "C")
    assert np.sum((m - w @ c.T) ** 2) == pytest.approx(np.sum(np.linalg.svd(m)[1][3:] ** 2))
    assert w == pytest.approx(m @ c @ np.linalg.inv(c.T @ c), abs=1e-9)


def test_tied_vectors_keep_the_positive_eigenvalues():
    model = model_of(method="lsq-tied")
    w, c = dense(model, "W", "C")
    assert (w == c).all()
    assert np.sum(w**2, axis=0) == pytest.approx([3.6695, 0.0150, 0], abs=5e-5)
    with pytest.raises(InputError, match="Set context smoothing to 1"):
        model_of(method="lsq-tied", context_smoothing=0.75)


def test_a_table_with_other_contexts_has_w_and_c_but_no_mean():
    model = build(samples.cat_table(), Settings(dimensions=3))
    m, w, c = dense(model, "pmi", "W", "C")
    assert w @ c.T == pytest.approx(m)
    assert model.vectors("C").words == ("species", "computer", "animal")
    assert model.vectors().kind == "W"
    with pytest.raises(InputError, match="same words"):
        model.vectors("mean")


@pytest.mark.parametrize("smoothing", [1, 0.75])
def test_a_large_vocabulary_is_solved_the_same_way_every_time(smoothing):
    words = np.random.default_rng(0).integers(2_100, size=12_000)
    corpus = Corpus.from_text(" ".join(f"w{n}" for n in words))
    chosen = Settings(min_count=1, window=1, context_smoothing=smoothing)
    first, second = build(corpus, chosen), build(corpus, chosen)
    assert len(first.vectors()) > 2_000
    assert first.vectors("pmi").is_sparse
    np.testing.assert_array_equal(first.vectors().matrix, second.vectors().matrix)


def test_w_is_the_default_where_flips_leave_the_mean_a_line():
    model = model_of()
    assert np.linalg.matrix_rank(model.vectors("mean").matrix) == 1
    assert model.vectors().kind == "W"
    assert "W is the default" in model.notes[-1]
