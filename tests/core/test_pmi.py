import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core import Corpus, InputError, Settings, WordVectors, build, compare, neighbours, samples
from core.pmi import weigh


@pytest.mark.parametrize(
    ("word", "context", "bits"),
    [("the", "cat", 0.9260), ("chases", "mouse", -0.0740), ("eats", "cheese", 2.6630), ("dog", "cheese", -1)],
)
def test_the_three_sentences(word, context, bits):
    model = build(Corpus.from_documents(samples.documents("three-sentences")), Settings(window=2))
    for kind, expected in ("pmi", bits), ("ppmi", max(bits, 0)):
        vectors = model.vectors(kind)
        assert vectors[word][vectors.column(context)] == pytest.approx(expected, abs=5e-5)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    arrays(float, (4, 4), elements=st.sampled_from([0, 0, 0.5, 1, 3, 20])),
    st.builds(
        Settings,
        fill=st.sampled_from([0, -1, -5]),
        log_base=st.sampled_from([2, math.e]),
        context_smoothing=st.sampled_from([1, 0.75]),
        shift=st.sampled_from([1, 5]),
    ),
)
def test_pmi_matches_its_definition(cells, chosen):
    cells = cells + np.eye(4)
    counts = WordVectors(tuple("abcd"), cells, tuple("wxyz"))
    pmi, ppmi = (weigh(counts, chosen, kind).rows(range(4)) for kind in ("pmi", "ppmi"))
    raised = cells.sum(axis=0) ** chosen.context_smoothing
    for (w, c), n in np.ndenumerate(cells):
        chance = cells[w].sum() / cells.sum() * raised[c] / raised.sum()
        true = math.log(n / cells.sum() / chance / chosen.shift, chosen.log_base) if n else -math.inf
        assert pmi[w, c] == pytest.approx(true if n else chosen.fill, abs=1e-9)
        assert ppmi[w, c] == pytest.approx(max(true, 0), abs=1e-9)


def test_a_zero_row_is_undefined_and_leaves_the_others_alone():
    cat = samples.cat_table()
    model = build(
        WordVectors((*cat.words, "ghost"), np.vstack([cat.rows(range(4)), [0, 0, 0]]), cat.contexts)
    )
    assert "undefined: ghost" in " ".join(model.notes)
    assert model.vectors("pmi")["cat"] == pytest.approx(build(cat).vectors("pmi")["cat"])
    assert np.isnan(model.vectors("pmi")["ghost"]).all()
    assert compare(model.vectors("counts"), "cat", "ghost", "l1") == 368
    for kind in model.kinds[:3]:
        assert math.isnan(compare(model.vectors(kind), "cat", "ghost", "cosine"))
        assert math.isnan(compare(model.vectors(kind), "cat", "ghost", "kl"))
        assert neighbours(model.vectors(kind), "ghost") == []


def test_a_table_of_zeros_is_refused():
    with pytest.raises(InputError, match="Every count is zero"):
        build(WordVectors(("a", "b"), np.zeros((2, 2))))
