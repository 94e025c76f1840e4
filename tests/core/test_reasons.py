import numpy as np
import pytest
from scipy.spatial import distance

import core
from core.exploring_workings import first_order_working, share_working
from core.reasons import cosine_shares, first_order_neighbours
from core.suggestions import suggest

CORPUS = core.Corpus.from_text("the cat chases the mouse. the dog chases the cat. the mouse eats cheese.")


@pytest.mark.parametrize("kind", ["counts", "pmi", "ppmi"])
def test_shares_add_up_to_the_cosine(kind):
    table = core.build(CORPUS, core.Settings(window=2)).vectors(kind)
    found = cosine_shares(table, "cat", "mouse", n=1)
    groups = (found.shared, found.only_first, found.only_second, found.neither)
    assert found.cosine == pytest.approx(1 - distance.cosine(table["cat"], table["mouse"]))
    assert sum(group.rest + sum(row.share for row in group.top) for group in groups) == pytest.approx(
        found.cosine
    )
    assert sum(group.size for group in groups) == table.dimensions
    assert (found.neither.total > 0) == (kind == "pmi")
    assert share_working(found, found.shared.top[0]).value == found.shared.top[0].share


def test_contexts_are_grouped_by_who_was_seen_with_them():
    found = cosine_shares(core.build(CORPUS, core.Settings(window=2)).vectors("pmi"), "cat", "mouse")
    assert {row.context for row in found.shared.top} == {"the", "chases"}
    assert {row.context for row in found.only_second.top} == {"eats", "cheese"}
    assert found.only_first.size == 0


def test_embeddings_have_no_shares():
    with pytest.raises(core.InputError, match="Only counts"):
        cosine_shares(core.build(CORPUS).vectors("W"), "cat", "dog")


def test_at_full_rank_first_order_neighbours_are_the_highest_pmi():
    model = core.build(CORPUS, core.Settings(window=2, dimensions=7))
    found = first_order_neighbours(model, "Eats", 9)
    pmi = dict(zip(model.vectors("pmi").contexts, model.vectors("pmi")["eats"]))
    assert found[0] == ("cheese", pytest.approx(2.6630, abs=1e-4))
    assert dict(found) == pytest.approx({word: value for word, value in pmi.items() if word != "eats"})
    assert first_order_working(model, "eats", "cheese").value == pytest.approx(found[0][1])


def test_suggestions_put_the_word_itself_before_frequent_longer_ones():
    vectors = core.WordVectors(("cattle", "dog", "Cats", "cat", "ca", "cat𠀀"), np.eye(6), kind="imported")
    assert suggest(vectors, " CAT") == ["cat", "cattle", "Cats", "cat𠀀"]
    assert suggest(vectors, "", 2) == ["cattle", "dog"]
    assert suggest(vectors, "x") == []
