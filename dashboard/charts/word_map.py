"""Words on a map: one or several points each, coloured by group."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array
from core.vectors import KIND_LABELS

from .canvas import COLOURS, GREY, KIND_SHAPES, SHAPES, Canvas, as_pick, safe
from .plane import Picks, Plane
from .solid import solid_figure, trace

_MOST_IN_LEGEND = 8
_EYE = np.array([0.6, -1.0, 0.45])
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
        return _solid(canvas, sets, group_of, titles, picks, legend)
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
    legend: bool,
) -> go.Figure:
    joins = np.pad(_joins(sets), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 3)
    traces = [trace(joins, mode="lines", line={"color": GREY, "width": 2}, showlegend=False)]
    (groups, colours), (*_, last) = _colours(group_of), sets.values()
    hover = {"hoverinfo": "text", "text": list(map(safe, group_of)), "customdata": list(map(as_pick, picks))}
    for kind, points in sets.items():
        marker = {"color": colours, "symbol": _SOLID_SHAPES.get(kind, "circle"), "size": canvas.mark / 2}
        traces.append(trace(points, mode="markers", marker=marker, showlegend=False, **hover))
    keys = [(KIND_LABELS[kind], GREY, _SOLID_SHAPES.get(kind, "circle")) for kind in sets if len(sets) > 1]
    keys += [(group, colour, "circle") for group, colour in zip(groups, COLOURS) if len(groups) > 1]
    for name, colour, shape in keys:
        marker = {"color": colour, "symbol": shape, "size": canvas.mark}
        traces.append(trace(np.full((1, 3), np.nan), mode="markers", marker=marker, name=safe(name)))
    everything = np.vstack(list(sets.values()))
    room = 0.08 * np.ptp(everything) or 1
    box = np.array([everything.min(axis=0) - room, everything.max(axis=0) + room])
    size = 1.35 * min(1, 0.8 * canvas.width / canvas.height)
    short = [title.removesuffix(" of variance") for title in titles]
    named = list(zip(last, group_of))
    return solid_figure(
        canvas, traces, box, short, named, eye=_EYE, size=size, showlegend=legend, legend=canvas.legend()
    )
