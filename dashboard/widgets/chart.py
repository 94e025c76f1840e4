"""Show a figure, with its export menu."""

from typing import Literal

import plotly.graph_objects as go
import streamlit as st

from . import export, text

_CONFIG = {"displayModeBar": False, "showTips": False}


def chart(
    name: str, figure: go.Figure, *, title: str = "", about: str = "", numbers: export.Sheet | None = None
) -> None:
    """`name` is unique on the page, and names the exported file.

    `numbers` can be exported as a table. Exports carry `about`, to say what the chart shows.
    """
    with export.frame(name):
        if title:
            text.heading(title)
        # Streamlit's theme is a template: see `Canvas.figure`. Only text in 3-D is beyond style.css's reach.
        theme: Literal["streamlit"] | None = (
            "streamlit" if "scene" in figure.layout.to_plotly_json() else None
        )
        st.plotly_chart(
            figure, width=figure.layout.width, theme=theme, config=_CONFIG, key=f"chart-{name}", alt=name
        )
        export.chart_menu(name, figure, title, numbers, about)
