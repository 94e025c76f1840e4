"""A new server's first page: the browser loads Plotly while Python loads its own libraries."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import streamlit as st

_HIDDEN = {"visible": False}
_BLANK_CHART = {"data": [{}], "layout": {"xaxis": _HIDDEN, "yaxis": _HIDDEN}}
_loading = threading.Lock()


@contextmanager
def loading() -> Iterator[None]:
    """Around the app's imports."""
    slot = st.empty()
    # plotly fails on a half-imported pandas, so pandas is loaded before any other chart or build can start.
    with _loading:
        if "pandas" not in sys.modules:
            slot.plotly_chart(_BLANK_CHART, config={"staticPlot": True})
        import_module("pandas")
    yield
    slot.empty()
