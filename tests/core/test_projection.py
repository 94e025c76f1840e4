import numpy as np
import pytest
from scipy.spatial.distance import cosine, pdist

from core import InputError, WordVectors, project, project_on_words, project_together

WORDS = tuple("abcdefghijkl")
POINTS = np.random.default_rng(0).normal(size=(12, 7))
VECTORS = WordVectors(WORDS, POINTS, kind="W")


@pytest.mark.parametrize("normalise", [False, True])
def test_pca_of_the_chosen_words_matches_scikit_learn(normalise):
    decomposition = pytest.importorskip("sklearn.decomposition")
    rows = POINTS[:9] / np.linalg.norm(POINTS[:9], axis=1, keepdims=True) if normalise else POINTS[:9]
    pca = decomposition.PCA(3)
    expected, found = pca.fit_transform(rows), project(VECTORS, WORDS[:9], 3, normalise=normalise)
    assert found.coordinates == pytest.approx(expected * np.sign(expected[0] * found.coordinates[0]))
    assert found.explained_variance_ratio == pytest.approx(pca.explained_variance_ratio_)


def test_the_orientation_does_not_depend_on_the_signs_of_the_columns():
    mirrored = WordVectors(WORDS, POINTS * [1, -1, -1, 1, -1, 1, -1])
    assert project(mirrored).coordinates == pytest.approx(project(VECTORS).coordinates)


def test_a_shared_basis_centres_each_set():
    first, second = project_together([VECTORS, WordVectors(WORDS, POINTS + 100)], WORDS)
    assert first.coordinates == pytest.approx(second.coordinates)
    assert first.coordinates == pytest.approx(project(VECTORS).coordinates)


def test_two_words_keep_their_distance_in_three_dimensions():
    result = project(VECTORS, ["a", "b"], 3)
    assert pdist(result.coordinates) == pytest.approx(pdist(POINTS[:2]))
    assert result.explained_variance_ratio == pytest.approx([1, 0, 0])


def test_an_axis_runs_from_one_word_to_another():
    axis = POINTS[1] / np.linalg.norm(POINTS[1]) - POINTS[0] / np.linalg.norm(POINTS[0])
    found = project_on_words(VECTORS, WORDS, [("a", "b")])
    assert found[:, 0] == pytest.approx([1 - cosine(point, axis) for point in POINTS])


def test_what_cannot_be_mapped_is_explained():
    with pytest.raises(InputError, match="at least two words"):
        project(VECTORS, ["a"])
    with pytest.raises(InputError, match="same vector"):
        project(WordVectors(("a", "b"), np.ones((2, 3))))
    with pytest.raises(InputError, match="make no axis"):
        project_on_words(VECTORS, WORDS, [("a", "a")])
