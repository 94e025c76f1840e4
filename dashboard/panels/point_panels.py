"""The parts of the Correlation page: the two charts, the disagreements, and editing a point."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
import streamlit as st

import core

from .. import state
from ..charts.canvas import Canvas
from ..charts.labels import text_width
from ..charts.scatter import Frame, scatter
from ..formatting import interval, number
from ..options.correlation import CHOSEN, LEFT_OUT, MOVED
from ..options.option import View
from ..widgets import controls, layout, text, working
from ..widgets.chart import chart
from ..widgets.table import Cell, table
from .point_sets import PointSet

_ALL_LABELLED = 12
# In multiples of the charts' type size.
_ROW_HEIGHT, _LINE_HEIGHT, _RANKS_WIDTH = 1.95, 1.45, 8.5


def coefficient(points: PointSet, name: str, *, short: bool = False) -> text.Html:
    """ "pearson" or "spearman", which opens its working."""
    found, sign = points.correlation, "r" if name == "pearson" else "ρ"
    compute = core.pearson_working if name == "pearson" else core.spearman_working
    value = text.link(
        number(getattr(found, name), 3),
        working.offer(lambda: compute(found, points.labels), name, *points.ids[:1]),
    )
    if short:
        return text.join(f"{sign} = ", value)
    bounds = getattr(found, f"{name}_interval")
    margin = "an interval needs 4 points" if len(points.ids) < 4 else f"95%: {interval(bounds)}"
    return text.join(f"{name.title()} {sign} = ", value, text.tag("small", margin, style="under"))


def draw_points(
    name: str, canvas: Canvas, points: PointSet, title: str, *, as_ranks: bool = False, frame: Frame = ()
) -> None:
    """Small charts side by side share a `frame`, and have no labels."""
    found = points.correlation
    x, y = (found.x_ranks, found.y_ranks) if as_ranks else (found.x, found.y)
    across, up = ("rating", "score") if points.evaluation else ("x", "y")
    titles = (f"Rank of {across} (1: largest)", f"Rank of {up}")
    wanted = state.get(CHOSEN)
    chosen = [n for n, point in enumerate(points.ids) if point == wanted]
    among_many = 1 if state.presenting() else 3
    worst = [] if frame else points.disagreements[: len(x) if len(x) <= _ALL_LABELLED else among_many]
    picks = [CHOSEN.to(point) for point in points.ids]
    figure = scatter(
        canvas, x, y, titles if as_ranks else points.titles, points.labels, picks, chosen, worst, frame
    )
    chart(name, figure, title=title, about=points.source, numbers=lambda: _sheet(points, range(len(x))))


def _sheet(points: PointSet, which: Iterable[int]) -> list[list[str | float]]:
    found, name = points.correlation, "Pair" if points.evaluation else "Point"
    columns = np.column_stack([found.x_ranks, found.y_ranks, found.x, found.y])
    header: list[str | float] = [name, *(f"Rank: {title}" for title in points.titles), *points.titles]
    return [header, *([points.labels[n], *columns[n].tolist()] for n in which)]


def disagreement_table(points: PointSet, canvas: Canvas) -> None:
    """As many rows as fit the canvas. A long name takes two lines."""
    found, rows, room = points.correlation, [], canvas.height / canvas.font
    for n in points.disagreements:
        is_long = text_width(points.labels[n], canvas.font) > canvas.width - _RANKS_WIDTH * canvas.font
        if (room := room - _ROW_HEIGHT - _LINE_HEIGHT * is_long) < 0:
            break
        style = "wrapped" + " chosen" * (points.ids[n] == state.get(CHOSEN))
        name = Cell(points.labels[n], CHOSEN.to(points.ids[n]), style=style)
        places = [
            Cell(
                float(ranks[n]),
                working.offer(partial(core.rank_working, values, n), "rank", axis, n),
                1 if ranks[n] % 1 else 0,
            )
            for axis, values, ranks in (("x", found.x, found.x_ranks), ("y", found.y, found.y_ranks))
        ]
        rows.append([name, *places])
    header = ["Pair", "Rating", "Score"] if points.evaluation else ["Point", "x", "y"]
    exported = partial(_sheet, points, points.disagreements)
    table(
        "Worst disagreements",
        header,
        rows,
        title="Ranks, worst agreement first",
        about=points.source,
        exported=exported,
    )


def editor(original: PointSet) -> None:
    """For the chosen point: its two numbers, and whether it counts."""
    points, point, out = original.moved(state.visitor().view), state.get(CHOSEN), state.get(LEFT_OUT)
    if point not in points.ids:
        return
    n = points.ids.index(point)

    place = [float(points.x[n]), float(points.y[n])]

    def move(axis: int, typed: float) -> None:
        state.change(MOVED.to(state.get(MOVED) | {points.move_key(point, axis): typed}))

    with st.container(horizontal=True, vertical_alignment="center", key="editor"):
        st.html(
            text.tag("div", text.bold(points.labels[n]), _score_link(original, n), style="text"),
            width="content",
        )
        box = {"step": 1.0, "format": "%.4g", "width": layout.wide(125), "label_visibility": "collapsed"}
        for axis, (name, value) in enumerate(zip("xy", place)):
            shown = value if math.isfinite(value) else None
            controls.showing(st.number_input, name, f"point-{name}", shown, partial(move, axis), **box)
        others = [other for other in out if other != point]
        controls.button(
            "Put back" if point in out else "Leave out",
            LEFT_OUT.to(others if point in out else [*others, point]),
        )
        controls.button("Done", CHOSEN.reset(), type="tertiary")


def edits(original: PointSet, points: PointSet) -> text.Html:
    """What the edits did to both coefficients, with the way back. Empty without edits."""
    if points is original:
        return text.Html("")
    before = original.correlation
    undo: View = LEFT_OUT.reset() | MOVED.reset()
    was = f" Before your edits: r = {number(before.pearson, 3)}, ρ = {number(before.spearman, 3)}. "
    return text.join(was, text.link("Undo them", undo))


def _score_link(points: PointSet, n: int) -> str:
    if not points.evaluation or not points.vectors:
        return ""
    first, second = points.evaluation.pairs[n]
    pick = working.of_score(points.vectors, first, second, points.evaluation.measure)
    return text.join(" scores ", text.link(number(points.y[n]), pick), ". New rating and score:")
