"""The flat pictures of the paper's claims."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array
from core.offsets import Parallelogram
from core.spectrum import Reconstruction, Spectrum

from ..formatting import number
from .canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas
from .plane import Picks, Plane

PRODUCT_COLOURS = {"w·c": ORANGE, "a·a": GREEN, "w·w": BLUE}
_TOWERING = 3
"""An eigenvalue so many times the size of the next is cut off, or it would flatten all others."""


def offsets_chart(canvas: Canvas, found: Parallelogram, names: Sequence[str]) -> go.Figure:
    """Two arrows from one point, and the error between their tips."""
    plane = Plane(canvas, equal=True)
    for axis in (plane.x_axis, plane.y_axis):
        axis |= {"showticklabels": False, "showgrid": False, "zeroline": False}
    plane.lines([found.offsets], colour=RED, dash="dash")
    for tip, colour in zip(found.offsets, (BLUE, ORANGE)):
        plane.arrow([0, 0], tip, colour=colour, width=1.5)
    plane.label([*found.offsets, found.offsets.mean(axis=0)], [*names, "error"])
    return plane.figure()


def spectrum_chart(canvas: Canvas, found: Spectrum) -> go.Figure:
    values = found.eigenvalues.astype(np.float64)
    places, drawn = np.arange(1, len(values) + 1), values.copy()
    plane = Plane(canvas, "Column of W", "Eigenvalue")
    plane.x_axis |= {"showgrid": False} | ({"dtick": 1} if len(values) <= 12 else {})
    if is_cut := len(values) > 12 and abs(values[0]) > _TOWERING * abs(values[1]) > 0:
        drawn[0] = np.sign(values[0]) * 1.2 * abs(values[1])
    for name, colour, which in (
        ("positive: C = W", BLUE, values >= 0),
        ("negative: C = −W", ORANGE, values < 0),
    ):
        bars = {"type": "bar", "x": places[which].tolist(), "y": drawn[which].tolist(), "width": 0.85}
        hover = {"hoverinfo": "text", "hovertext": list(map(number, values[which].tolist()))}
        plane.traces.append(bars | hover | {"name": name, "showlegend": True, "marker": {"color": colour}})
    tips = plane.include(np.stack([places, drawn], axis=1))
    plane.include([[0.5, 0], [len(values) + 0.5, 0]])
    plane.avoid(
        np.vstack([tips[:8] * [1, share] for share in np.linspace(0, 1, 30)] + [tips, tips * [1, 0.5]])
    )
    names = [
        number(value, 2 if abs(value) < 100 else 0)
        for value in values[: 12 if len(values) <= 12 else 2].tolist()
    ]
    names[0] += ", cut off here" * bool(is_cut)
    plane.label(tips[: len(names)], names)
    return plane.figure()


def agreement_chart(
    canvas: Canvas,
    x: Array,
    y: Array,
    titles: tuple[str, str],
    *,
    colour: str = BLUE,
    pairs: Sequence[tuple[str, str]] | None = None,
    picks: Picks | None = None,
) -> go.Figure:
    """Points that should lie on the dashed line y = x."""
    plane = Plane(canvas, *titles)
    _agreement(plane, x, y, colour, pairs, picks)
    return plane.figure()


def products_chart(
    canvas: Canvas, cells: Reconstruction, x_title: str, captions: Mapping[str, str], picks: Picks
) -> go.Figure:
    """Each product against the true cells, on one scale."""
    plane = Plane(canvas, x_title)
    for name, estimates in cells.estimates.items():
        plane.panel(name, captions[name])
        _agreement(plane, cells.true, estimates, PRODUCT_COLOURS[name], cells.pairs, picks)
    return plane.figure()


def _agreement(
    plane: Plane,
    x: Array,
    y: Array,
    colour: str,
    pairs: Sequence[tuple[str, str]] | None,
    picks: Picks | None,
) -> None:
    hover = [", ".join(pair) for pair in pairs] if pairs else None
    points, size = np.stack([x, y], axis=1).round(5), 0.9 if len(x) <= 60 else 0.5
    plane.points(points, colour=colour, size=size, opacity=0.6, hover=hover, picks=picks)
    plane.lines([[[x.min()] * 2, [x.max()] * 2]], colour=GREY, dash="dash")


def errors_chart(canvas: Canvas, found: Spectrum, dimensions: int) -> go.Figure:
    """Each product's error for every d, marked at the chosen one."""
    plane, errors = Plane(canvas, "Dimensions d"), found.typical_errors
    plane.include([1, 0])
    for name, values in errors.items():
        plane.lines([np.stack([np.arange(1, len(values) + 1), values], axis=1)], colour=PRODUCT_COLOURS[name])
    chosen = [[dimensions, values[dimensions - 1]] for values in errors.values()]
    plane.points(chosen, colour=[PRODUCT_COLOURS[name] for name in errors])
    plane.label(chosen, list(errors))
    return plane.figure()
