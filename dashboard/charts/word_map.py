"""Words on a map: one or several points each, coloured by group."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array
from core.vectors import KIND_LABELS

from .canvas import COLOURS, FAINT, GREY, KIND_SHAPES, SHAPES, Canvas, as_pick, safe, shortened
from .plane import Picks, Plane

_MOST_IN_LEGEND = 8
_SOLID_SHAPES = {"W": "diamond", "C": "square"}


def word_map(
    canvas: Canvas,
    sets: Mapping[str, Array],
    group_of: Mapping[str, str],
    titles: Sequence[str],
    picks: Picks,
    *,
    chosen: str = "",
    legend: bool = True,
) -> go.Figure:
    """`sets` hold the coordinates for each kind of vectors. The last is labelled, and all are joined."""
    if len(titles) == 3:
        return _solid(canvas, sets, group_of, titles, picks)
    plane, words = Plane(canvas, *titles, equal=True), list(group_of)
    groups, colours = _colours(group_of)
    several, last = len(sets) > 1, list(sets.values())[-1]
    if several:
        plane.lines(_joins(sets), width=0.5)
    for kind, points in sets.items():
        # Shape tells the kinds apart; with one kind it is free to repeat the colours' message.
        shapes = (
            KIND_SHAPES[kind]
            if several
            else [SHAPES[groups.index(g) % len(SHAPES)] for g in group_of.values()]
        )
        size = 1 if points is last else 0.8
        plane.points(points, colour=colours, shape=shapes, size=size, hover=words, picks=picks)
        if several and legend:
            plane.legend_entry(KIND_LABELS[kind], shape=KIND_SHAPES[kind])
    for n, group in enumerate(groups[:_MOST_IN_LEGEND] if legend and len(groups) > 1 else []):
        plane.legend_entry(group, colour=COLOURS[n], shape="circle" if several else SHAPES[n])
    if chosen in group_of:
        plane.points(last[words.index(chosen)], shape="circle-open", size=2.2, colour=GREY)
    plane.label(last, words, picks)
    return plane.figure()


def _colours(group_of: Mapping[str, str]) -> tuple[list[str], list[str]]:
    groups = list(dict.fromkeys(group_of.values()))
    return groups, [COLOURS[groups.index(group) % len(COLOURS)] for group in group_of.values()]


def _joins(sets: Mapping[str, Array]) -> Array:
    """For each word, a path from its first point through its last to its second."""
    first, *rest = sets.values()
    return np.stack([first, *reversed(rest)], axis=1)


def _solid(
    canvas: Canvas,
    sets: Mapping[str, Array],
    group_of: Mapping[str, str],
    titles: Sequence[str],
    picks: Picks,
) -> go.Figure:
    def trace(points: Array, **more: Any) -> dict[str, Any]:
        return {"type": "scatter3d", **dict(zip("xyz", points.T.tolist()))} | more

    joins = np.pad(_joins(sets), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 3)
    traces = [
        trace(joins, mode="lines", line={"color": GREY, "width": 2}, hoverinfo="skip", showlegend=False)
    ]
    names = {"text": [safe(shortened(word)) for word in group_of], "customdata": list(map(as_pick, picks))}
    for kind, points in sets.items():
        marker = {
            "color": _colours(group_of)[1],
            "symbol": _SOLID_SHAPES.get(kind, "circle"),
            "size": canvas.mark / 2,
        }
        mode = "markers+text" if kind == list(sets)[-1] else "markers"
        traces.append(
            trace(
                points,
                mode=mode,
                marker=marker,
                name=KIND_LABELS[kind],
                hoverinfo="text",
                textfont={"size": canvas.font},
                **names,
            )
        )
    axes = {
        f"{axis}axis": {"title": {"text": safe(title)}, "showticklabels": False, "gridcolor": FAINT}
        for axis, title in zip("xyz", titles)
    }
    margin = dict.fromkeys("lrtb", 0)
    return canvas.figure(
        traces, scene=axes | {"aspectmode": "data"}, margin=margin, showlegend=True, legend=canvas.legend()
    )
