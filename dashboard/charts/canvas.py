"""The size, type and colours that all charts share."""

import html
import json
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

    def figure(self, traces: list[dict[str, Any]], **layout: Any) -> go.Figure:
        """From plain dicts. Plotly's validation is left to the tests: it would cost more than the drawing."""
        common = {
            "template": {"layout": {"hovermode": "closest"}},
            "width": self.width,
            "height": self.height,
            "font": {"size": self.font},
            "plot_bgcolor": "rgba(0,0,0,0)",
            "hoverlabel": {"font": {"size": self.font}},
            "showlegend": False,
        }
        return go.Figure({"data": traces, "layout": common | layout}, _validate=False)

    def axis(self, title: str = "", /, **more: Any) -> dict[str, Any]:
        font = {"size": self.font}
        # Plotly stops a title at the figure's edge, which is where it belongs.
        named = {"text": safe(title), "font": font, "standoff": 200}
        lines = {"gridcolor": FAINT, "showgrid": True, "zerolinecolor": "rgba(128,128,128,0.6)"}
        return {
            "title": named,
            "tickfont": font,
            "exponentformat": "none",
            "automargin": False,
            "ticks": "",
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
        return place | {"font": {"size": self.font}, "bgcolor": "rgba(0,0,0,0)", "itemclick": False}


def safe(text: str) -> str:
    """Plotly reads tags, entities and $…$ in text, and Streamlit swaps its theme's colours for some #000…"""
    escaped = html.escape(text, quote=False).replace("#000", "&#35;000")
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def as_pick(change: dict[str, Any] | None) -> str:
    """A point's `customdata`: the change of the view that a click on it makes."""
    return json.dumps(change) if change else ""
