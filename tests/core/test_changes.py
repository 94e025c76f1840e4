import numpy as np
import pytest
from scipy.spatial import distance, procrustes

import core
from core.arrays import unit_rows
from core.changes import aligned_maps, neighbourhood_changes
from core.exploring_workings import change_working

WORDS = tuple(f"w{n}" for n in range(120))
ROWS = np.random.default_rng(0).normal(size=(120, 6))
A = core.WordVectors(WORDS, ROWS, kind="imported")


def turned(rows, words=WORDS):
    """The same geometry in more dimensions, at another scale and in reverse order."""
    basis = np.linalg.qr(np.random.default_rng(1).normal(size=(9, 6)))[0]
    return core.WordVectors(words[::-1], 3 * rows[::-1] @ basis.T, kind="imported")


def test_only_the_moved_word_loses_its_neighbourhood():
    rows = ROWS.copy()
    rows[7] *= -1
    b = turned(rows[:100], WORDS[:100])
    found = neighbourhood_changes(A, b, size=10)
    assert (found[0].word, found[0].kept, len(found)) == ("w7", (), 100)
    assert len(found[1].kept) == 9
    assert change_working(found[1]).value == 0.9
    for change in found:
        assert list(change.in_a) == [word for word, _ in core.neighbours(A.select(WORDS[:100]), change.word)]
        assert list(change.in_b) == [word for word, _ in core.neighbours(b, change.word)]


def test_a_turned_copy_is_mapped_onto_the_original():
    maps = aligned_maps(A, turned(ROWS), ["w1", "w2", "gone", "w3", "w4"])
    assert maps.a.words == ("w1", "w2", "w3", "w4")
    assert maps.a.coordinates == pytest.approx(maps.b.coordinates)


def test_the_disparity_is_scipys():
    noisy = ROWS + np.random.default_rng(2).normal(size=ROWS.shape)
    expected = procrustes(unit_rows(ROWS), unit_rows(noisy))[2]
    assert aligned_maps(A, turned(noisy), WORDS[:5]).disparity == pytest.approx(expected)


def test_tables_wider_than_their_words_keep_their_distances():
    wide = core.WordVectors(WORDS[:3], np.random.default_rng(3).random((3, 40)))
    drawn = distance.pdist(aligned_maps(wide, A, WORDS[:3]).a.coordinates)
    true = distance.pdist(unit_rows(wide.matrix))
    assert drawn / drawn[0] == pytest.approx(true / true[0])


def test_models_without_common_words_are_refused():
    with pytest.raises(core.InputError, match="fewer than three"):
        neighbourhood_changes(A, core.samples.cat_table())
