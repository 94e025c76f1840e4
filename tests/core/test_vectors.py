import numpy as np
import pytest
from scipy import sparse

from core import InputError, UnknownWordError, WordVectors, build, compare, samples


def test_the_fill_is_part_of_every_view():
    cells = np.array([[3.0, 0, 0], [0, 2, 0]])
    vectors = WordVectors(("a", "b"), sparse.csr_array(cells), ("x", "y", "z"), "pmi", fill=-1)
    assert vectors["a"].tolist() == [2, -1, -1]
    assert vectors.row_sums.tolist() == [0, -1]
    assert vectors.column_sums.tolist() == [1, 0, -2]
    assert vectors.select(["b"], ["z", "y"])["b"].tolist() == [-1, 1]


def test_a_word_is_found_as_written_before_it_is_normalised():
    vectors = WordVectors(("Apple", "apple", "café", "don't"), np.eye(4))
    queries = ["Apple", "apple", " APPLE ", "cafe\u0301", "Don’t", "pear"]
    assert [vectors.find(query) for query in queries] == [0, 1, 1, 2, 3, None]


def test_an_unknown_word_gets_close_spellings():
    with pytest.raises(UnknownWordError, match="“felin” is not among the words") as error:
        samples.cat_table().index("felin")
    assert error.value.suggestions == ("feline",)
    with pytest.raises(UnknownWordError, match="computer"):
        samples.cat_table().column("computor")


def test_a_selection_of_pmi_keeps_its_counts():
    chosen = build(samples.cat_table()).vectors("pmi").select(["airport", "cat"])
    assert compare(chosen, "cat", "airport", "kl") == pytest.approx(2.2391, abs=5e-5)


def test_shared_vectors_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        WordVectors(("a",), np.ones((1, 2))).matrix[0, 0] = 5


def test_labels_must_fit():
    with pytest.raises(InputError, match="2 × 2 numbers does not fit"):
        WordVectors(("a",), np.eye(2))
