"""One column of numbers against another, with the fitted line."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array
from core.correlation import fitted_line

from .canvas import ORANGE, RED, Canvas
from .plane import Picks, Plane

Frame = Sequence[tuple[float, float]]
"""Corners that stay in view."""


def scatter(
    canvas: Canvas,
    x: Array,
    y: Array,
    titles: tuple[str, str],
    names: Sequence[str],
    picks: Picks,
    chosen: Sequence[int],
    labelled: Sequence[int],
    frame: Frame = (),
) -> go.Figure:
    plane, points = Plane(canvas, *titles), np.stack([x, y], axis=1)
    plane.include(frame)
    size = 1.2 if len(x) <= 30 else 0.6 if len(x) <= 500 else 0.35
    plane.points(points, size=size, hover=names, picks=picks, opacity=1 if len(x) <= 30 else 0.6)
    if len(x) > 1 and np.isfinite(points).all() and np.ptp(x) > 0:
        (slope, intercept), ends = fitted_line(x, y), np.array([x.min(), x.max()])
        plane.lines([np.stack([ends, intercept + slope * ends], axis=1)], colour=RED)
    named = list(dict.fromkeys([*chosen, *labelled]))
    if len(x) > 30:
        plane.points(points[named], size=0.9)
    plane.points(points[list(chosen)], colour=ORANGE, shape="diamond", size=1.6)
    plane.label(points[named], [names[n] for n in named], [picks[n] for n in named])
    return plane.figure()
