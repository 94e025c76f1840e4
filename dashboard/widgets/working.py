"""Show the working: a card over the page, for whichever number was clicked."""

from collections.abc import Callable

import streamlit as st

import core
from core.phrases import counted

from .. import state
from ..formatting import number
from ..options.option import View
from ..options.shared import WORKING
from . import controls, table, text

_MOST_LINES = 30


def offer(compute: Callable[[], core.Working], *name: object, more: Callable[[], None] | None = None) -> View:
    """The click that opens a working. `name` tells a page's numbers apart; `more` is drawn under it."""
    joined = " ".join(map(str, name))

    def draw() -> None:
        show(compute())
        if more:
            more()

    if state.get(WORKING) == joined:
        state.this_run().working = draw
    return WORKING.to(joined)


def of_score(
    vectors: core.WordVectors,
    first: str,
    second: str,
    measure: str,
    *name: object,
    smoothing: float | None = None,
) -> View:
    def compute() -> core.Working:
        return core.measure_working(vectors, first, second, measure, smoothing=smoothing)

    return offer(compute, measure, vectors.kind, first, second, *name)


def of_cell(model: core.Model, kind: str, word: str, context: str) -> View:
    """Of a "counts", "probabilities", "pmi" or "ppmi" cell, with the sentences behind it."""

    def compute() -> core.Working:
        if kind == "counts":
            return core.count_working(model, word, context)
        if kind == "probabilities":
            return core.probability_working(model, word, context)
        return core.pmi_working(model, word, context, kind)

    lines = (lambda: sentences(model, word, context)) if model.corpus else None
    return offer(compute, kind, word, context, more=lines)


def show(working: core.Working) -> None:
    text.heading(working.title, f", in {working.unit}" if working.unit else "")
    *upper, last = working.formula, *working.steps
    # The gap is counted from the baseline, so a fraction needs more.
    rows = "".join(rf"&{line}\\[{1 if 'frac' in line else 0.1}em]" for line in upper)
    st.latex(rf"\begin{{aligned}}{rows}&{last}\end{{aligned}}")
    if working.terms:
        st.html(table.markup(working.terms_header, working.terms))
    text.write(" ".join(working.notes), style="quiet")


def sentences(model: core.Model, word: str, context: str) -> None:
    """The corpus lines behind one count."""
    found = core.corpus_lines(model, word, context, limit=_MOST_LINES)
    if not found.line_count:
        text.write("The two words never share a window.", style="quiet")
        return
    first = f"; the first {len(found.lines)} are shown" if found.line_count > len(found.lines) else ""
    text.heading(f"{counted(found.line_count, 'line')} behind the count of {number(found.total)}{first}")
    lines = (
        text.tag(
            "p", text.marked(line.parts), text.tag("small", f"{line.document} · counts {number(line.weight)}")
        )
        for line in found.lines
    )
    text.write(*lines, style="lines")


def draw_open_one() -> None:
    if draw := state.this_run().working:
        with st.container(key="working"):
            controls.button(":material/close:", WORKING.reset(), key="close-working", type="tertiary")
            with text.guarded():
                draw()
