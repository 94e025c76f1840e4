"""A chart in three dimensions: its box, its opening view and its labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array, unit_rows

from . import labels
from .canvas import GREY, Canvas, safe, shortened

Trace = dict[str, Any]
_GRID = "rgba(28,28,28,0.22)"
"""A faint grey. WebGL wants it multiplied by its opacity, or it is lost on white."""


def trace(points: Array, **more: Any) -> Trace:
    return {"type": "scatter3d", "hoverinfo": "skip", **dict(zip("xyz", points.T.tolist()))} | more


def solid_figure(
    canvas: Canvas,
    traces: list[Trace],
    box: Array,
    titles: Sequence[str],
    named: Sequence[tuple[Array, str]],
    *,
    eye: Array,
    size: float,
    **layout: Any,
) -> go.Figure:
    """At equal scale. `box` has the lowest and highest corner; its longest side is `size` half heights."""
    low, high = box
    scale = size / (high - low).max()
    scene: dict[str, Any] = {
        f"{axis}axis": {
            "title": {"text": safe(shortened(title)), "font": {"size": canvas.font}},
            "range": ends,
        }
        | {"showticklabels": False, "showspikes": False, "gridcolor": _GRID, "zerolinecolor": GREY}
        for axis, title, ends in zip("xyz", titles, box.T.tolist())
    }
    scene |= {
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", (scale * (high - low)).tolist())),
        "camera": {"eye": dict(zip("xyz", eye.tolist())), "projection": {"type": "orthographic"}},
        "annotations": _labels(canvas, named, (low + high) / 2, scale, eye),
    }
    return canvas.figure(traces, scene=scene, margin=dict.fromkeys("lrtb", 0), **layout)


def _labels(
    canvas: Canvas, named: Sequence[tuple[Array, str]], centre: Array, scale: float, eye: Array
) -> list[dict[str, Any]]:
    """Placed for the opening view. When the picture is turned, each keeps its distance from its point."""
    points, names = np.array([point for point, _ in named]), [shortened(name) for _, name in named]
    right = np.cross([0, 0, 1], eye)
    screen = unit_rows(np.array([right, np.cross(eye, right)]))
    area = canvas.width, canvas.height
    anchors = (points - centre) * scale @ screen.T * canvas.height / 2 + np.array(area) / 2
    centres, _ = labels.place(anchors, names, anchors, area, canvas.font, canvas.mark * 1.2)
    leader = {
        "arrowhead": 0,
        "arrowwidth": 1,
        "arrowcolor": GREY,
        "font": {"size": canvas.font},
        "borderpad": 0,
    }
    return [
        dict(zip("xyz", point)) | leader | {"text": safe(name), "ax": across, "ay": -up}
        for point, name, (across, up) in zip(points.tolist(), names, (centres - anchors).tolist())
        if np.isfinite(across)
    ]
