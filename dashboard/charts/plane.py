"""A two-dimensional chart of points, lines, arrows and labels that never collide."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from core.arrays import Array

from . import labels
from .canvas import BLUE, GREY, Canvas, as_pick, axis_suffix, panel_title, safe, shortened

Picks = Sequence[dict[str, Any] | None]
_MARGIN_SHARE = 0.08
_PANEL_GAP = 0.08


class Plane:
    """Add things in data coordinates, as (x, y) rows; `figure` fixes the ranges and places the labels."""

    def __init__(self, canvas: Canvas, x_title: str = "", y_title: str = "", *, equal: bool = False) -> None:
        """With `equal`, a unit is as long across as it is up."""
        self.canvas, self._equal = canvas, equal
        self.x_axis = canvas.axis(x_title, nticks=6)
        self.y_axis = canvas.axis(y_title, nticks=6, zeroline=True)
        self.traces: list[dict[str, Any]] = []
        self._shown: list[Array] = []
        self._marks: list[Array] = []
        self._paths: list[Array] = []
        self._labels: list[tuple[Array, str, str]] = []
        self._panels: list[tuple[str, str]] = []

    def panel(self, title: str, subtitle: str) -> None:
        """What follows goes in a new panel beside the others, on their scales. Panels take no labels."""
        self._panels.append((title, subtitle))

    def include(self, points: ArrayLike) -> Array:
        """Keep these points in view."""
        rows = np.asarray(points, np.float64).reshape(-1, 2)
        self._shown.append(rows)
        return rows

    def avoid(self, points: Array) -> None:
        """Labels keep off these points, as they do off marks."""
        self._marks.append(points)

    def points(
        self,
        points: ArrayLike,
        *,
        name: str = "",
        colour: str | Sequence[str] = BLUE,
        shape: str | Sequence[str] = "circle",
        size: float = 1,
        hover: Sequence[str] | None = None,
        picks: Picks | None = None,
        opacity: float = 1,
    ) -> None:
        """A name puts them in the legend. `picks` are the changes that clicks make."""
        rows = self.include(points)
        self._marks.append(rows)
        marker = {"color": colour, "symbol": shape, "size": self.canvas.mark * size, "opacity": opacity}
        trace = self._trace(rows, name, mode="markers", marker=marker)
        if hover is not None:
            trace |= {"hovertext": list(map(safe, hover)), "hoverinfo": "text"}
        if picks is not None:
            trace["customdata"] = list(map(as_pick, picks))

    def lines(
        self,
        paths: Sequence[ArrayLike] | Array,
        *,
        name: str = "",
        colour: str = GREY,
        dash: str = "solid",
        width: float = 1,
        in_view: bool = True,
    ) -> None:
        """Each path is a run of points. Without `in_view` they may run off the chart."""
        arrays = [np.asarray(path, np.float64) for path in paths]
        rows = np.vstack([np.empty((0, 2)), *(part for path in arrays for part in (path, [[np.nan] * 2]))])
        if in_view:
            self.include(rows)
            self._paths.append(rows)
        self._trace(
            rows, name, mode="lines", line={"color": colour, "dash": dash, "width": self.canvas.line * width}
        )

    def arrow(
        self, start: ArrayLike, end: ArrayLike, *, colour: str = BLUE, width: float = 1, name: str = ""
    ) -> None:
        self.lines([np.array([start, end])], colour=colour, width=width, name=name)
        head = {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, self.canvas.mark * 1.3, 0],
            "color": colour,
            "opacity": 1,
            "line": {"width": 0},
        }
        self.traces[-1] |= {"mode": "lines+markers", "marker": head}

    def legend_entry(self, name: str, *, colour: str = GREY, shape: str = "circle") -> None:
        """For a colour or shape that runs through several traces."""
        self.points([[np.nan, np.nan]], name=name, colour=colour, shape=shape)

    def label(self, points: ArrayLike, texts: Sequence[str], picks: Picks | None = None) -> None:
        """Earlier labels get the better places."""
        for point, text, pick in zip(self.include(points), texts, picks or [None] * len(texts)):
            if np.isfinite(point).all():
                self._labels.append((point, shortened(text), as_pick(pick)))

    def figure(self) -> go.Figure:
        canvas = self.canvas
        shown = np.vstack([np.empty((0, 2)), *self._shown])
        shown = shown[np.isfinite(shown).all(axis=1)]
        low, high = (shown.min(axis=0), shown.max(axis=0)) if len(shown) else (np.zeros(2), np.ones(2))
        margin = self._margin(max(abs(low[1]), abs(high[1])), high[1] - low[1])
        area = np.array([canvas.width - margin["l"] - margin["r"], canvas.height - margin["t"] - margin["b"]])
        span = np.where(high > low, high - low, (high - low).max() or 1) * (1 + 2 * _MARGIN_SHARE)
        per_pixel = np.full(2, (span / area).max()) if self._equal else span / area
        corner = (low + high) / 2 - per_pixel * area / 2
        ranges = np.stack([corner, corner + per_pixel * area], axis=1).tolist()
        return canvas.figure(
            [*self.traces, *self._label_traces(corner, per_pixel, area)],
            **self._across(self.x_axis | {"range": ranges[0]}),
            yaxis=self.y_axis | {"range": ranges[1]} | ({"scaleanchor": "x"} if self._equal else {}),
            margin=margin,
            showlegend=True,
            legend=canvas.legend(),
        )

    def _across(self, axis: dict[str, Any]) -> dict[str, Any]:
        """The x axis, or one for each panel with its title."""
        layout: dict[str, Any] = {"xaxis": axis}
        for n, (title, subtitle) in enumerate(self._panels):
            domain = [n / len(self._panels), (n + 1 - _PANEL_GAP) / len(self._panels)]
            layout[f"xaxis{axis_suffix(n)}"] = axis | {"domain": domain, "anchor": "y"}
            layout.setdefault("annotations", []).append(panel_title(domain[0], [title, subtitle]))
        return layout

    def _trace(self, rows: Array, name: str, **more: Any) -> dict[str, Any]:
        trace = {"type": "scatter", "x": rows[:, 0].tolist(), "y": rows[:, 1].tolist(), "hoverinfo": "skip"}
        trace |= {"xaxis": f"x{len(self._panels)}"} if len(self._panels) > 1 else {}
        self.traces.append(trace | {"name": safe(shortened(name)), "showlegend": bool(name)} | more)
        return self.traces[-1]

    def _margin(self, tallest: float, span: float) -> dict[str, int]:
        font, names = self.canvas.font, [trace["name"] for trace in self.traces if trace["showlegend"]]
        widths = [labels.text_width(name, font) * 0.93 + 45 for name in names]
        # Plotly sets entries that do not fit on one row in columns of equal width.
        one_row = sum(widths) <= self.canvas.width - 10
        rows = (
            min(len(names), 1) if one_row else -(-len(names) // max(1, int(self.canvas.width // max(widths))))
        )
        decimals = max(0, 1 - int(np.floor(np.log10(span * 2)))) if span > 0 else 1
        ticks = labels.text_width(f"-{tallest:.{decimals}f}", font) + 12
        left = (ticks if self.y_axis.get("showticklabels", True) else 4) + 1.5 * font * bool(
            self.y_axis["title"]["text"]
        )
        bottom = font * (
            1.6 * self.x_axis.get("showticklabels", True) + 1.5 * bool(self.x_axis["title"]["text"])
        )
        return {
            "l": round(left),
            "r": round(0.75 * font),
            "t": round(
                0.65 * font + rows * (font * 1.3 + 3) + 6 * bool(rows) + 2.6 * font * bool(self._panels)
            ),
            "b": round(bottom) + 4,
        }

    def _label_traces(self, corner: Array, per_pixel: Array, area: Array) -> list[dict[str, Any]]:
        if not self._labels:
            return []
        points, texts, picks = zip(*self._labels)
        anchors, gap = (np.array(points) - corner) / per_pixel, self.canvas.mark * 0.75
        along = [
            np.linspace(path[:-1], path[1:], 12).reshape(-1, 2) for path in self._paths if len(path) < 30
        ]
        obstacles = (np.vstack([points, *self._marks, *along]) - corner) / per_pixel
        centres, halves = labels.place(anchors, texts, obstacles, (area[0], area[1]), self.canvas.font, gap)
        placed = np.flatnonzero(~np.isnan(centres[:, 0]))
        edges = np.clip(anchors, centres - halves, centres + halves)
        far = np.linalg.norm(edges - anchors, axis=1) > 1.6 * gap
        leaders = np.stack([anchors[far], edges[far], anchors[far] * np.nan], axis=1).reshape(-1, 2)
        (lead_x, lead_y), (x, y) = (
            (rows * per_pixel + corner).T.tolist() for rows in (leaders, centres[placed])
        )
        common = {"type": "scatter", "showlegend": False, "hoverinfo": "skip"}
        lines = {"x": lead_x, "y": lead_y, "mode": "lines", "line": {"color": GREY, "width": 1}}
        names = {"x": x, "y": y, "mode": "text", "text": [safe(texts[n]) for n in placed]}
        clicks = {"hoverinfo": "none", "customdata": [picks[n] for n in placed]} if any(picks) else {}
        return [common | lines, common | names | clicks]
