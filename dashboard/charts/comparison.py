"""Two models in one picture: aligned maps, the difference of their scores, and a sweep."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from core import Evaluation
from core.changes import AlignedMaps
from core.comparing import ScoreComparison

from ..formatting import number
from .canvas import BLUE, GREY, ORANGE, Canvas
from .plane import Picks, Plane


def aligned_chart(maps: AlignedMaps, picks: Picks, canvas: Canvas) -> go.Figure:
    """The first word is the chosen one."""
    shares = maps.a.explained_variance_ratio
    plane = Plane(canvas, *(f"PC {n + 1}: {share:.0%}" for n, share in enumerate(shares)), equal=True)
    for axis in (plane.x_axis, plane.y_axis):
        axis.update(showticklabels=False, showgrid=False, zeroline=False)
    a, b = maps.a.coordinates, maps.b.coordinates
    plane.lines(np.stack([a, b], axis=1), width=0.6)
    for name, points, colour, shape in (("A", a, BLUE, "circle"), ("B", b, ORANGE, "square")):
        plane.points(points[1:], name=name, colour=colour, shape=shape, picks=picks[1:])
        plane.points(points[:1], colour=colour, shape=shape, size=1.7)
    plane.label(b, maps.b.words, picks)
    return plane.figure()


def difference_chart(scores: ScoreComparison, picks: Picks, canvas: Canvas) -> go.Figure:
    plane = Plane(canvas, "← A is better   ·   B is better →")
    plane.y_axis.update(showticklabels=False, showgrid=False, zeroline=False)
    reach = max(abs(scores.low), abs(scores.high), 0.02)
    plane.include([[-reach, 0], [reach, 0]])
    plane.lines([[[0, -1], [0, 1]]], colour=GREY, dash="dot")
    plane.lines([[[scores.low, 0], [scores.high, 0]]], name="95% interval of B − A", colour=BLUE, width=3)
    plane.points([[scores.difference, 0]], colour=ORANGE, shape="diamond", size=2, picks=picks)
    return plane.figure()


def sweep_chart(setting: str, found: Mapping[int, Evaluation], picks: Picks, canvas: Canvas) -> go.Figure:
    """The values stand at equal steps, because they grow by factors."""
    values, scores = list(found), [evaluation.spearman for evaluation in found.values()]
    plane = Plane(canvas, setting, "Spearman")
    plane.x_axis.update(tickvals=list(range(len(values))), ticktext=list(map(str, values)))
    points = np.column_stack([np.arange(len(values)), scores])
    intervals = [evaluation.correlation.spearman_interval for evaluation in found.values()]
    plane.lines([[[n, low], [n, high]] for n, (low, high) in enumerate(intervals)], name="95% interval")
    plane.lines([points], colour=BLUE)
    plane.points(points, size=1.3, picks=picks)
    plane.label(points, [number(score, 3) for score in scores], picks)
    return plane.figure()
