"""An analogy in the plane through its three question words."""

import plotly.graph_objects as go

from core.answers import Asked, Parallelogram

from .canvas import BLUE, GREEN, GREY, ORANGE, Canvas
from .plane import Plane


def parallelogram_chart(drawn: Parallelogram, asked: Asked, canvas: Canvas) -> go.Figure:
    """The first of the drawn words is the answer, and a second one the expected answer."""
    plane = Plane(canvas, equal=True)
    for axis in (plane.x_axis, plane.y_axis):
        axis.update(showticklabels=False, showgrid=False, zeroline=False)
    a, a_star, b, target = drawn.corners
    plane.lines([[a, b], [a_star, target]], dash="dot")
    for start in (a, b):  # A little short, so that the points do not hide the heads.
        plane.arrow(start, start + 0.96 * (a_star - a), width=1.5)
    plane.points(drawn.corners[:3], colour=BLUE)
    plane.points([target], name="the sum", colour=ORANGE, shape="x", size=1.3)
    plane.label(drawn.corners[:3], asked)
    if drawn.words:
        plane.lines([[target, drawn.shadows[0]]], colour=GREEN, dash="dash")
        plane.points(drawn.shadows[:1], name="answer", colour=GREEN, shape="star", size=1.3)
    if len(drawn.words) > 1:
        plane.points(drawn.shadows[1:], name="expected", colour=GREY, shape="diamond")
    others = [n for n, word in enumerate(drawn.words) if word not in asked]
    plane.label(drawn.shadows[others], [drawn.words[n] for n in others])
    return plane.figure()
