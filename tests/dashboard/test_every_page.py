"""Every section of every page, on every kind of source: a result or a plain message, never a traceback."""

import random

import numpy as np
import plotly.graph_objects as go
import pytest
from visiting import SECTIONS, Visit, material

from core.optional import has_gensim

MARKUP = ["=1+1", "<b>", "$x_1$", "![a](b)", "__init__", "1984"]
ROWS = np.random.default_rng(0).integers(0, 9, (len(MARKUP), 4))
SOURCES = {
    "three sentences": (None, {"sources": ["three-sentences"]}),
    "no source": (None, {"sources": []}),
    "empty text": (material("text", " . "), {}),
    "one word": (material("text", "hello"), {}),
    "two words": (material("text", "hello world"), {}),
    "one word repeated": (material("text", "la la la la"), {}),
    "japanese": (material("text", "猫が魚を食べた。犬が肉を食べた。猫と犬が遊んだ。"), {}),
    "one dimension": (None, {"sources": ["primer"], "dimensions": 1, "max_vocabulary": 60}),
    "asymmetric": (None, {"sources": ["primer"], "context_smoothing": 0.75, "max_vocabulary": 300}),
    "tied": (None, {"sources": ["primer"], "method": "lsq-tied", "weighting": "ppmi", "max_vocabulary": 300}),
    "word2vec": (None, {"sources": ["primer"], "method": "word2vec", "max_vocabulary": 300}),
    "subsampled": (None, {"sources": ["primer"], "subsample": 1e-3, "subsample_passes": 2, "shift": 2.0}),
    "count table": (
        material(
            "counts",
            "\n".join(["word,<i>,=A1,c,empty,d", "nothing,0,0,0,0,0"])
            + "".join(f"\n{word},{a},{b},{c},0,{d}" for word, (a, b, c, d) in zip(MARKUP, ROWS)),
            "<img src=x>.csv",
        ),
        {},
    ),
    "vectors": (
        material("vectors", "\n".join(f"{w} {' '.join(map(str, r - 4.5))}" for w, r in zip(MARKUP, ROWS))),
        {},
    ),
}
EVERYTHING_ON = {"wc.run": True, "measures.corpus": True, "surface.data": "corpus"}


def click_around(visit, page, view):
    """One click of each kind that the page offers."""
    kinds = {(*pick, pick.get("working", "").split(" ")[0]): pick for pick in visit.picks}
    for pick in random.Random(0).sample(list(kinds.values()), min(3, len(kinds))):
        visit.show(page, view | pick)
        assert "working" not in pick or visit.formulas or visit.problems, (page, view, pick)


@pytest.mark.parametrize(("page", "view"), SECTIONS, ids=str)
def test_it_opens_on_a_working_example(page, view):
    visit = Visit().show(page, view)
    cautions = ("too few to trust", "resamples", *([] if has_gensim() else ["the luck of the text"]))
    if not has_gensim() and view.get("wc") in ("linearity", "word2vec", "gradient"):
        assert ["needs gensim" in problem for problem in visit.problems] == [True]
        return
    assert not [problem for problem in visit.problems if not any(part in problem for part in cautions)]
    assert visit.figures or "<table" in visit.markup or len(visit.app.main.button) or visit.app.code
    for figure in visit.figures:
        go.Figure(figure)  # The app skips plotly's validation.
    click_around(visit, page, view)


@pytest.mark.parametrize("source", SOURCES)
def test_every_section_takes_any_source(source):
    own, settings = SOURCES[source]
    visit = Visit({"sources": ["three-sentences"]})
    settings = EVERYTHING_ON | settings | ({"sources": [visit.bring(own)]} if own else {})
    for page, view in SECTIONS:
        visit.show(page, settings | view)
        assert visit.text
        for word in ("<i>", "<img"):
            assert word not in visit.markup + str([{**trace, "customdata": 0} for trace in traces(visit)])
        assert not any(word in block.value for block in visit.app.markdown for word in MARKUP)
        click_around(visit, page, settings | view)


def traces(visit):
    return [trace for figure in visit.figures for trace in figure["data"]]
