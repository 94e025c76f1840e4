"""The size, type and colours that all charts share."""

import html
import json
import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

# Okabe and Ito's palette for colour-blind readers, with its blue lightened to show on dark too.
BLUE, ORANGE, GREEN, PINK, RED, SKY = "#2f86d0", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"
GREY, OLIVE = "#8a8f98", "#b5a800"
COLOURS = (BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY, OLIVE)
SHAPES = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "x", "star")
FAINT = "rgba(128,128,128,0.22)"
# W, C and their mean differ in shape as well as colour, on every page.
KIND_SHAPES = {"W": "triangle-up", "C": "square", "mean": "circle"}

_CLEAR = "rgba(0,0,0,0)"
_LONGEST_LABEL = 28


@dataclass(frozen=True)
class Canvas:
    """In pixels."""

    width: int = 900
    height: int = 450
    font: int = 14

    @property
    def mark(self) -> float:
        return self.font * 0.75

    @property
    def line(self) -> float:
        return self.font / 6

    def figure(self, traces: list[dict[str, Any]], margin: Mapping[str, float], **layout: Any) -> go.Figure:
        """From plain dicts. Plotly's validation is left to the tests: it would cost more than the drawing.

        Streamlit hands each figure to Plotly twice. The second time costs nothing if the figure names its
        `datarevision`, has no template, and leaves no width or axis type to be worked out.
        """
        common = {
            "datarevision": zlib.crc32(pickle.dumps(traces)),
            "template": {},
            "width": self.width,
            "height": self.height,
            "margin": {**margin, "pad": 8, "autoexpand": False},
            "font": {"size": self.font, "family": '"Source Sans", Arial, sans-serif'},
            "paper_bgcolor": _CLEAR,
            "plot_bgcolor": _CLEAR,
            "hoverlabel": {"bgcolor": "#31333f", "font": {"size": self.font, "color": "white"}},
            "showlegend": False,
        }
        figure = go.Figure({"data": traces, "layout": common | layout}, _validate=False)
        figure.layout.template = None
        return figure

    def axis(self, title: str = "", /, **more: Any) -> dict[str, Any]:
        font = {"size": self.font}
        # Plotly stops a title at the figure's edge, which is where it belongs.
        named = {"text": safe(title), "font": font, "standoff": 200}
        lines = {"gridcolor": FAINT, "showgrid": True, "zerolinecolor": "rgba(128,128,128,0.6)"}
        return {
            "type": "linear",
            "title": named,
            "tickfont": font,
            "exponentformat": "none",
            "automargin": False,
            "ticks": "",
            "zeroline": False,
            **lines,
        } | more

    def legend(self) -> dict[str, Any]:
        """In rows above the plot."""
        place = {
            "orientation": "h",
            "x": 0,
            "xref": "container",
            "y": 1,
            "yref": "container",
            "yanchor": "top",
        }
        return place | {"font": {"size": self.font}, "bgcolor": _CLEAR, "itemclick": False}


def safe(text: str) -> str:
    """Plotly reads tags, entities and $…$ in text, and Streamlit swaps its theme's colours for some #000…"""
    escaped = html.escape(text, quote=False).replace("#000", "&#35;000")
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def axis_suffix(n: int) -> str:
    """Plotly calls its axes x, x2, x3, …"""
    return str(n + 1) if n else ""


def panel_title(left: float, lines: Sequence[str]) -> dict[str, Any]:
    """An annotation above the plot, from this share of its width on. The first line is bold."""
    text = "<br>".join(safe(line) if n else f"<b>{safe(line)}</b>" for n, line in enumerate(lines))
    place = {"x": left, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    return place | {"text": text, "showarrow": False, "align": "left"}


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def as_pick(change: dict[str, Any] | None) -> str:
    """A point's `customdata`: the change of the view that a click on it makes."""
    return json.dumps(change) if change else ""
