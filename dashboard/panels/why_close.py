"""Neighbours: the contexts behind the cosine of two words, and the lines behind each context."""

from functools import partial

import streamlit as st

import core
from core.exploring_workings import share_working
from core.phrases import counted
from core.reasons import Group, Reasons

from .. import state
from ..formatting import number
from ..options.neighbours import CONTEXT, GROUP, OTHER, SECTION, TABLE
from ..options.shared import KIND, WORD
from ..widgets import controls, layout, table, text, words, working
from ..widgets.table import Cell, Row
from .nearest import nearest

_CONTEXTS_LISTED = 7


def draw(model: core.Model) -> None:
    counts = model.vectors("counts")
    shown = model.vectors_or_default(state.get(KIND))
    with layout.row():
        typed = words.word_input("First word", counts)
        closest = nearest(shown, typed, 1, "cosine") if typed in shown else []
        typed_other = words.word_input(
            "Second word", counts, OTHER, usual=closest[0][0] if closest else "dog"
        )
        group = controls.segments("Contexts", GROUP)
        explicit = model.vectors(controls.select("Table", TABLE, width=layout.wide(110)))
    first, second = words.known_word(typed, explicit), words.known_word(typed_other, explicit, OTHER)
    if not first or not second:
        return

    reasons = core.cosine_shares(explicit, first, second, _CONTEXTS_LISTED)
    listed = [share.context for share in getattr(reasons, group).top]
    context = state.get(CONTEXT) if state.get(CONTEXT) in listed else next(iter(listed), None)
    left, right = st.columns([0.46, 0.54])
    with left:
        _shares(model, explicit, (first, second), reasons, group, context)
        if shown.counts is None and first in shown and second in shown:
            score = number(core.compare(shown, first, second))
            link = text.link(score, working.of_score(shown, first, second, "cosine"))
            text.fine_print(
                f"{shown.label} condenses all contexts into {shown.dimensions} dimensions. Its cosine is ",
                link,
                ".",
            )
        text.try_this(
            "click a context for its lines, or ",
            text.link(f"go on from “{second}”", WORD.to(second) | OTHER.reset() | SECTION.reset()),
            ".",
        )
    with right, text.guarded():
        if context is None:
            text.note("There is no such context. Choose another group of contexts above.")
        else:
            _lines(
                model,
                {"shared": [first, second], "only_first": [first], "only_second": [second]}[group],
                context,
            )


def _shares(
    model: core.Model,
    explicit: core.WordVectors,
    pair: tuple[str, str],
    reasons: Reasons,
    group: str,
    context: str | None,
) -> None:
    first, second = pair
    chosen: Group = getattr(reasons, group)
    longest = max((share.share for share in chosen.top), default=0)
    rows: list[Row] = []
    for share in chosen.top:
        name = share.context
        cells = [
            Cell(
                value,
                working.of_cell(model, explicit.kind, word, name),
                None if explicit.kind == "counts" else 2,
            )
            for word, value in zip(pair, (share.first, share.second))
        ]
        pick = working.offer(partial(share_working, reasons, share), "share", name)
        label = Cell(name, CONTEXT.to(name), style="chosen" if name == context else "")
        rows.append(
            [label, *cells, Cell(share.share, pick, 4, bar=share.share / longest if longest > 0 else None)]
        )
    if chosen.size > len(chosen.top):
        rows.append(
            [
                Cell(f"the other {chosen.size - len(chosen.top):,}", style="faint"),
                "",
                "",
                Cell(chosen.rest, decimals=4),
            ]
        )

    names = {
        "shared": "shared",
        "only_first": "only the first's",
        "only_second": "only the second's",
        "neither": "of neither",
    }
    for other, whose_they_are in names.items():
        rest: Group = getattr(reasons, other)
        if other != group and rest.total:
            pick_group = GROUP.to(other) if other in GROUP.labels else None
            rows.append(
                [
                    Cell(f"{rest.size:,} {whose_they_are}", pick_group, style="faint"),
                    "",
                    "",
                    Cell(rest.total, decimals=4),
                ]
            )
    total = Cell(reasons.cosine, working.of_score(explicit, first, second, "cosine"), 4, style="best")
    rows.append(
        [
            Cell(f"Cosine in {explicit.label}", style="best"),
            Cell("", style="best"),
            Cell("", style="best"),
            total,
        ]
    )
    whose = {
        "shared": "that both have",
        "only_first": f"of “{first}” alone",
        "only_second": f"of “{second}” alone",
    }
    unit = "" if explicit.kind == "counts" else f", in {explicit.unit}"
    title = f"{counted(chosen.size, 'context')} {whose[group]}{unit}"
    table.table("shares", ["Context", first, second, "Share"], rows, title=title)


def _lines(model: core.Model, owners: list[str], context: str) -> None:
    model.text()  # Says why a count table has no lines.
    height = layout.canvas().height // len(owners)
    for word in owners:
        with st.container(height=height, border=False):
            working.sentences(model, word, context)
