"""Several columns of numbers for the same rows, as bars side by side with the numbers written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from ..formatting import number
from .canvas import BLUE, FAINT, GREY, ORANGE, Canvas, as_pick, axis_suffix, panel_title, safe, shortened
from .labels import text_width
from .plane import Picks

_GAP = 14


@dataclass(frozen=True)
class Panel:
    title: str
    """It may have two lines."""
    values: ArrayLike
    """NaN leaves a row empty."""
    decimals: int = 2
    intervals: Sequence[tuple[float, float]] | None = None


def bar_panels(
    canvas: Canvas,
    rows: Sequence[str],
    panels: Sequence[Panel],
    *,
    same_scale: bool = False,
    has_total: bool = False,
    picks: Picks | None = None,
) -> go.Figure:
    """Blue is positive and orange negative. With `has_total`, the last row is set off from the others."""
    font, names = canvas.font, list(map(shortened, rows))
    left = max(text_width(name, font) for name in names) + 12
    top = font * 1.3 * max(len(panel.title.splitlines()) for panel in panels) + 8
    height = min(canvas.height, top + 4 + font * 3 * len(rows))
    share = 1 / len(panels)
    width = (canvas.width - left) * share - _GAP
    ticks = [safe(name) for name in names]
    ticks[-1] = f"<b>{ticks[-1]}</b>" if has_total else ticks[-1]
    plain = {"showgrid": False, "fixedrange": True}
    layout: dict[str, Any] = {
        "yaxis": canvas.axis(tickvals=list(range(len(rows))), ticktext=ticks, **plain)
        | {"range": [len(rows) - 0.5, -0.5]},
        "annotations": [],
        "shapes": [_rule(len(rows) - 1.5)] if has_total else [],
    }
    traces = []
    for n, panel in enumerate(panels):
        values, axis = np.asarray(panel.values, np.float64), axis_suffix(n)
        written = ["" if np.isnan(value) else number(value, panel.decimals) for value in values.tolist()]
        low, high = _extent(panels if same_scale else [panel])
        # The numbers stand in a column of their own, left of the bars, so that they never collide.
        room = min((max(text_width(text, font) for text in written) + 10) / width, 0.7)
        start = low - (high - low) * room / (1 - room)
        domain = [n * share, (n + 1) * share - _GAP / (canvas.width - left)]
        layout[f"xaxis{axis}"] = canvas.axis(
            domain=domain, range=[start, high], showticklabels=False, anchor="y", **plain
        )
        common = {"xaxis": f"x{axis}", "y": list(range(len(rows))), "hoverinfo": "none" if picks else "skip"}
        common["customdata"] = list(map(as_pick, picks or []))
        numbers = {"type": "scatter", "mode": "text", "textposition": "middle left", "cliponaxis": False}
        traces += [
            common | _bars(canvas, panel),
            common | numbers | {"x": [low] * len(rows), "text": written},
        ]
        layout["annotations"].append(panel_title(domain[0], panel.title.splitlines()))
    margin = {"l": round(left), "r": 0, "t": round(top), "b": 4}
    return canvas.figure(traces, **layout, margin=margin, height=round(height), bargap=0.3)


def _extent(panels: Sequence[Panel]) -> tuple[float, float]:
    ends = np.concatenate(
        [np.ravel(part) for panel in panels for part in (panel.values, panel.intervals or [], 0)]
    )
    low, high = float(np.nanmin(ends)), float(np.nanmax(ends))
    pad = 0.04 * (high - low) or 1
    return low - pad, high + pad


def _bars(canvas: Canvas, panel: Panel) -> dict[str, Any]:
    values = np.asarray(panel.values, np.float64)
    marker = {"color": np.where(values < 0, ORANGE, BLUE).tolist(), "opacity": 0.55 if panel.intervals else 1}
    trace = {"type": "bar", "orientation": "h", "x": values.tolist(), "marker": marker}
    if panel.intervals:
        lows, highs = np.array(panel.intervals).T
        reach = {
            "array": (highs - values).tolist(),
            "arrayminus": (values - lows).tolist(),
            "symmetric": False,
        }
        trace["error_x"] = reach | {"type": "data", "color": GREY, "thickness": canvas.line, "width": 4}
    return trace


def _rule(y: float) -> dict[str, Any]:
    return {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": y,
        "y1": y,
        "line": {"color": FAINT, "width": 3},
    }
