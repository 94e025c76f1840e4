"""Words as arrows on two contexts, with the straight line, the city-block path and the angle between two."""

import numpy as np
import plotly.graph_objects as go

import core

from ..formatting import number
from .canvas import BLUE, GREEN, GREY, ORANGE, PINK, RED, Canvas
from .plane import Picks, Plane


def arrows(canvas: Canvas, flat: core.WordVectors, first: str, second: str, picks: Picks) -> go.Figure:
    """`flat` has two columns. The figures in the legend are for those two alone."""
    plane, origin = Plane(canvas, *flat.column_labels, equal=True), np.zeros(2)
    a, b = flat[first], flat[second]
    l1, l2 = (number(core.compare(flat, first, second, measure)) for measure in ("l1", "l2"))
    plane.lines([np.array([a, (a[0], b[1]), b])], name=f"L1 {l1}", colour=PINK, dash="dot", width=1.3)
    plane.lines([[a, b]], name=f"L2 {l2}", colour=GREEN, dash="dash", width=1.3)
    if a.any() and b.any():
        radius = 0.6 * np.linalg.norm([a, b], axis=1).max()
        start, end = np.unwrap([np.arctan2(a[1], a[0]), np.arctan2(b[1], b[0])])
        arc = radius * np.stack([f(np.linspace(start, end, 32)) for f in (np.cos, np.sin)], axis=1)
        plane.lines([[origin, arc[0]], [origin, arc[-1]]], width=0.4)
        plane.lines([arc], name=f"angle {core.angle(flat, first, second):.0f}°", colour=RED, width=1.3)
    for word in sorted(flat.words, key=lambda word: word in (first, second)):
        colour = {first: BLUE, second: ORANGE}.get(word, GREY)
        plane.arrow(origin, flat[word], colour=colour, width=0.8 if colour == GREY else 1.3)
    plane.label(flat.matrix, flat.words, picks)
    return plane.figure()
