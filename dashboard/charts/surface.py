"""The surface S of all PMI vectors: a curve for two contexts, a solid picture for three."""

from dataclasses import dataclass, field

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array
from core.surface import Surface

from .canvas import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, Canvas, shortened
from .plane import Plane
from .solid import solid_figure, trace

_EYE = np.array([1.0, -0.35, 0.55])
_BOX = 1.5
"""The longest side of the solid picture, in halves of the chart's height."""


@dataclass
class _Drawing:
    """What both pictures show, in PMI coordinates."""

    marks: list[tuple[Array, str, str, str]] = field(default_factory=list)
    """Point, label, colour and shape."""
    lines: list[tuple[Array, str, str]] = field(default_factory=list)
    """Path, colour and dash."""
    arrows: list[tuple[Array, Array, str]] = field(default_factory=list)
    """Start, end and label."""
    tangent: Array | None = None
    shows_orthants: bool = False

    @property
    def named(self) -> list[tuple[Array, str]]:
        return [(point, name) for point, name, *_ in self.marks if name] + [
            arrow[1:] for arrow in self.arrows
        ]

    @property
    def points(self) -> Array:
        return np.vstack([*(mark[0] for mark in self.marks), *(arrow[1] for arrow in self.arrows)])


def surface_chart(canvas: Canvas, surface: Surface, first: str, second: str, shown: int) -> go.Figure:
    """The words on S, and what illustrates property number `shown` at the two chosen ones."""
    drawing = _drawing(surface, first, second, shown)
    return (_curve if len(surface.contexts) == 2 else _solid)(canvas, surface, drawing)


def _drawing(surface: Surface, first: str, second: str, shown: int) -> _Drawing:
    s, other, origin = surface.table.s(first), surface.table.s(second), np.zeros(len(surface.contexts))
    drawing = _Drawing([(point, word, BLUE, "circle") for point, word in zip(surface.points, surface.words)])
    drawing.marks.append(
        (origin, "origin: q = p" if shown == 2 else "origin", RED if shown == 2 else GREY, "diamond")
    )
    reach = max(0.3 * float(np.ptp(surface.points)), 0.4)
    if shown == 1:
        drawing.lines.append((np.array([s, other]), RED, "dash"))
        drawing.marks.append((surface.midpoint(first, second), "halfway", RED, "square"))
    if shown == 3:
        drawing.tangent = surface.tangent(first, reach)
        drawing.arrows.append((s, s + reach * surface.normal(first), "normal q"))
    drawing.shows_orthants = shown == 4
    if shown == 5:
        total = surface.sum_of(first, second)
        drawing.lines += [
            (np.array([origin, s, total, other, origin]), GREY, "dash"),
            (np.array([total, surface.onto(total)]), RED, "solid"),
        ]
        drawing.marks.append((total, f"{first} + {second}", RED, "square"))
    return drawing


def _curve(canvas: Canvas, surface: Surface, drawing: _Drawing) -> go.Figure:
    plane = Plane(canvas, *(f"PMI with {shortened(name)}, nats" for name in surface.contexts), equal=True)
    # It runs off the chart on both sides, as S has no end.
    plane.lines(
        [surface.mesh(np.vstack([drawing.points, 20 * np.eye(2)]), 801)], colour=SKY, width=1.8, in_view=False
    )
    plane.avoid(surface.mesh(drawing.points, 120))
    for path, colour, dash in drawing.lines:
        plane.lines([path], colour=colour, dash=dash)
    if drawing.tangent is not None:
        plane.lines([drawing.tangent], colour=GREEN, name="tangent")
    for start, end, _ in drawing.arrows:
        plane.arrow(start, end, colour=RED)
    for point, _, colour, shape in drawing.marks:
        plane.points(point, colour=colour, shape=shape, size=1.15)
    points, names = zip(*drawing.named)
    plane.label(points, names)
    if drawing.shows_orthants:
        plane.include([[-0.8, -0.8], [0.8, 0.8]])
        for sign, name, colour in ((1, "both positive", ORANGE), (-1, "both negative", PINK)):
            plane.lines(
                [sign * np.array([[0, 0], [99, 0], [99, 99], [0, 99], [0, 0]])],
                name=name,
                colour=colour,
                width=0,
                in_view=False,
            )
            plane.traces[-1] |= {"fill": "toself", "fillcolor": colour, "opacity": 0.3}
    return plane.figure()


def _solid(canvas: Canvas, surface: Surface, drawing: _Drawing) -> go.Figure:
    held = np.vstack([drawing.points, *([] if drawing.tangent is None else [drawing.tangent])])
    low, high = np.minimum(held.min(axis=0) - 0.4, -1), np.maximum(held.max(axis=0) + 0.4, 1)
    corners = np.stack(np.meshgrid(*zip(low, high)), axis=-1).reshape(-1, 3)
    grid = dict(zip("xyz", np.moveaxis(surface.mesh(corners, 61), -1, 0).round(4).tolist()))
    sheet = {"type": "surface", "colorscale": [[0, SKY], [1, SKY]], "showscale": False, "opacity": 0.45}
    contours = {axis: {"highlight": False, "show": True, "color": SKY} for axis in "xyz"}
    traces = [sheet | grid | {"contours": contours, "hoverinfo": "skip"}]
    for path, colour, dash in drawing.lines:
        traces.append(
            trace(path, mode="lines", line={"color": colour, "dash": dash, "width": 2 * canvas.line})
        )
    if drawing.tangent is not None:
        traces.append(
            trace(drawing.tangent, type="mesh3d", i=[0, 0], j=[1, 2], k=[2, 3], color=GREEN, opacity=0.5)
        )
    for start, end, _ in drawing.arrows:
        traces.append(
            trace(np.array([start, end]), mode="lines", line={"color": RED, "width": 3 * canvas.line})
        )
        head = dict(zip("uvw", (end - start)[:, None].tolist())) | {
            "sizeref": 0.3,
            "anchor": "tip",
            "showscale": False,
        }
        traces.append(trace(end[None], type="cone", colorscale=[[0, RED], [1, RED]], **head))
    for far, colour in ((high, ORANGE), (low, PINK)) if drawing.shows_orthants else ():
        box = np.stack(np.meshgrid(*zip(np.zeros(3), 0.99 * far)), axis=-1).reshape(-1, 3)
        traces.append(trace(box, type="mesh3d", alphahull=0, color=colour, opacity=0.35, flatshading=True))
    for point, _, colour, shape in drawing.marks:
        traces.append(
            trace(
                point[None],
                mode="markers",
                marker={"color": colour, "symbol": shape, "size": canvas.mark / 2},
            )
        )

    named = drawing.named + [(high / 2, "all positive"), (low / 2, "all negative")] * drawing.shows_orthants
    return solid_figure(canvas, traces, np.array([low, high]), surface.contexts, named, eye=_EYE, size=_BOX)
