import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import entropy

import core
from core import samples
from core.surface import Smoothed, Surface, telling_contexts, weighted_difference

quick = settings(derandomize=True, max_examples=40, deadline=None)


@st.composite
def surfaces(draw):
    shape = draw(st.integers(2, 5)), draw(st.integers(2, 3))
    cells = draw(arrays(np.float64, shape, elements=st.integers(0, 500)))
    counts = core.WordVectors(tuple("abcde"[: shape[0]]), cells, tuple("xyz"[: shape[1]]))
    return Surface.of(counts, counts.words, counts.contexts, draw(st.sampled_from([0.1, 1])))


@quick
@given(surfaces())
def test_words_are_their_pmi_and_lie_on_the_surface(surface):
    joint = surface.table.counts.matrix + surface.table.added
    joint = joint / joint.sum()
    assert np.allclose(surface.points, np.log(joint / np.outer(joint.sum(1), joint.sum(0))), atol=1e-12)
    assert np.allclose(surface.mass(surface.points), 1, atol=1e-12)


@quick
@given(surfaces())
def test_every_point_of_the_mesh_is_a_distribution_with_both_signs(surface):
    mesh = surface.mesh(surface.points, 9)
    assert np.allclose((surface.table.p * np.exp(mesh)).sum(axis=-1), 1, atol=1e-12)
    assert (mesh.min(axis=-1) <= 1e-12).all() and (mesh.max(axis=-1) >= -1e-12).all()


@quick
@given(surfaces())
def test_the_five_properties(surface):
    found, q, other = surface.properties("a", "b"), surface.table.q("a"), surface.table.q("b")
    assert found.midpoint_mass == pytest.approx(np.sqrt(q * other).sum(), abs=1e-12)
    assert found.midpoint_mass < 1 or np.allclose(q, other)
    assert found.origin_mass == pytest.approx(1, abs=1e-12)
    assert found.normal_angle == pytest.approx(90, abs=1e-5)
    assert found.extremes[0] <= 1e-12 and found.extremes[1] >= -1e-12
    assert found.sum_mass == pytest.approx((q * other / surface.table.p).sum())


@quick
@given(surfaces())
def test_the_tangent_touches_the_surface_from_outside(surface):
    corners = surface.tangent("a", 0.5)
    assert np.allclose((corners - surface.points[0]) @ surface.normal("a"), 0, atol=1e-12)
    assert (surface.mass(corners) > 1).all()


@quick
@given(surfaces())
def test_the_weighted_difference_adds_up_to_kl(surface):
    table = surface.table
    found = weighted_difference(table, "a", "b")
    assert found.total == pytest.approx(entropy(table.q("a"), table.q("b")), abs=1e-12)
    shown, rest = found.leading(1)
    assert found.terms[shown].sum() + rest == pytest.approx(found.total, abs=1e-12)


def test_the_cat_table():
    cats = samples.cat_table()
    surface = Surface.of(cats, cats.words, cats.contexts)
    assert surface.properties("cat", "carnivore").sum_mass == pytest.approx(0.9236, abs=5e-5)
    in_bits = weighted_difference(Smoothed.of(cats), "cat", "feline").total / math.log(2)
    assert in_bits == pytest.approx(0.1869, abs=5e-5)


def test_on_a_corpus_it_is_the_kl_of_the_other_pages():
    corpus = core.Corpus.from_documents(samples.documents("three-sentences"))
    counts = core.build(corpus, core.Settings(log_base=math.e)).vectors("pmi")
    found = weighted_difference(Smoothed.of(counts.counts), "cat", "dog")
    assert found.total == pytest.approx(core.compare(counts, "cat", "dog", "kl"))


def test_telling_contexts_are_each_words_own():
    counts = core.WordVectors(("a", "b"), np.array([[9.0, 50, 0, 1], [0, 50, 9, 1]]), tuple("wxyz"))
    assert telling_contexts(counts, ["a", "b"], 2) == ["w", "y"]


@pytest.mark.parametrize(
    ("words", "contexts", "added"),
    [
        (["cat", "feline"], ["animal"], 1),
        (["cat", "feline"], ["animal", "Animal"], 1),
        (["cat", "Cat"], ["animal", "species"], 1),
        (["cat", "feline"], ["animal", "species"], 0),
    ],
)
def test_what_cannot_be_drawn_is_refused(words, contexts, added):
    with pytest.raises(core.InputError):
        Surface.of(samples.cat_table(), words, contexts, added)
