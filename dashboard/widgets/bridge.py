"""What Streamlit has no command for: styles, clicks on cells and charts, keys, and the screen's size."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from .. import state
from ..options.measures import TABLE
from ..options.option import is_number
from ..visitor import Screen


@cache
def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def component(name: str) -> Any:
    """The component whose script is in this folder."""
    return st.components.v2.component(f"pmilab_{name}", js=source(f"{name}.js"), isolate_styles=False)


def mount() -> None:
    sheets = ("style.css", "presenter.css") if state.presenting() else ("style.css",)
    visitor = state.visitor()
    st.html(f"<style>:root {{ --zoom: {state.zoom():.3f} }}{''.join(map(source, sheets))}</style>")
    is_table_set_aside = TABLE.name in (visitor.view_before_lesson or {})
    has_own_work = bool(visitor.materials or visitor.own_lesson or is_table_set_aside)
    data = asdict(visitor.screen) | {"hasOwnWork": has_own_work}
    component("bridge")(key="bridge", data=data, on_pick_change=_picked, on_screen_change=_resized)


def sent(event: str, key: str = "bridge") -> Any:
    """Streamlit drops what arrives together with a change of page."""
    return (state.widget_value(key) or {}).get(event)


def _picked() -> None:
    if isinstance(pick := sent("pick"), dict):
        state.change(pick)


def _resized() -> None:
    sizes = sent("screen")
    if isinstance(sizes, list) and len(sizes) == 3 and all(map(is_number, sizes)):
        state.visitor().screen = Screen(*(min(max(int(size), 0), 8_000) for size in sizes))
