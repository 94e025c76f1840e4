"""Show a figure, with its export menu."""

import plotly.graph_objects as go
import streamlit as st

from . import export, text

_CONFIG = {"displayModeBar": False, "showTips": False}


def chart(name: str, figure: go.Figure, *, title: str = "") -> None:
    """`name` is unique on the page, and names the exported file."""
    with export.frame(name):
        if title:
            text.heading(title)
        st.plotly_chart(figure, config=_CONFIG, key=f"chart-{name}", alt=name)
        export.chart_menu(name, figure, title)
