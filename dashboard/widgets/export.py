"""The small menu at the corner of every table and chart. Files are made only when they are asked for."""

import html
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from plotly.io import to_html

from core import formats

from .. import state
from . import layout, text

Sheet = Callable[[], Sequence[Sequence[str | float]]]
"""Gives the header, and then the rows."""

_WRITERS = {
    "CSV": ("csv", "write_csv"),
    "Excel": ("xlsx", "write_excel"),
    "LaTeX": ("tex", "write_latex"),
}


def frame(name: str) -> Any:
    return st.container(key=f"exhibit-{_file_stem(name)}", gap=None)


def download(label: str, file_name: str, make: Callable[[], bytes | str], **more: Any) -> None:
    """`make` runs on another thread, after the click."""
    st.download_button(label, make, file_name, on_click="ignore", **more)


def table_menu(name: str, sheet: Sheet, about: str = "") -> None:
    if menu := _open_menu(name):
        with menu:
            _sheet_buttons(name, sheet, about)


def chart_menu(name: str, figure: go.Figure, title: str, sheet: Sheet | None, subject: str) -> None:
    if menu := _open_menu(name):
        stem, about = _file_stem(name), _about(subject)
        with menu:
            # The browser draws these two, so that no second browser is needed on the server.
            for ending in ("svg", "png"):
                data = f'data-image="{ending}" data-name="{stem}" data-about="{html.escape(about)}"'
                st.html(text.Html(f'<button class="action" {data}>{ending.upper()}</button>'))
            _button("HTML", name, "html", partial(as_page, figure, title, about))
            if sheet:
                _sheet_buttons(name, sheet, subject or ("" if isinstance(title, text.Html) else title))


def as_page(figure: go.Figure, title: str, about: str) -> str:
    """A page that holds plotly's code too, so that it works offline."""
    drawn = figure.to_dict()
    drawn["layout"]["template"] = {}  # `to_html` fails on a figure that has none.
    body = to_html(drawn, {"displaylogo": False}, include_plotlyjs=True, full_html=False, validate=False)
    footer = f'<pre style="white-space:pre-wrap">{html.escape(about)}</pre>'
    head = '<meta charset="utf-8"><title>PMI Lab</title><style>.under { display: block }</style>'
    return f"<!doctype html>{head}{text.tag('h3', title)}{body}{footer}"


def _sheet_buttons(name: str, sheet: Sheet, subject: str) -> None:
    header, *rows = sheet()
    for label, (ending, writer) in _WRITERS.items():
        make = partial(getattr(formats, writer), [*map(str, header)], rows, about=_about(subject or name))
        _button(label, name, ending, make)


def _button(label: str, name: str, ending: str, make: Callable[[], bytes | str]) -> None:
    download(label, f"{_file_stem(name)}.{ending}", make, key=f"{name}-{ending}", width="stretch")


def _open_menu(name: str) -> Any:
    if state.presenting():
        return None
    key = f"export-{_file_stem(name)}"
    menu = layout.popover(":material/download:", key, type="tertiary", size="small")
    return menu if menu.open else None


def _about(subject: str) -> str:
    models = state.this_run().models
    parts = [
        f"{'current model' if name == 'model' else name}:\n{about}" if len(models) > 1 else about
        for name, about in models.items()
    ]
    return "\n".join(filter(None, ["Made with PMI Lab", subject, *parts]))


def _file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
