"""The parts that give every page the same shape, and the size that a chart gets."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from .. import navigation, state
from ..charts.canvas import Canvas
from ..options.classroom import LESSON
from ..options.option import Option
from . import controls, text

# Pixels, as style.css and presenter.css lay them out.
_PAGE_MARGINS = 48
_GAP = {"normal": 16, "presenting": 21}
_ABOVE_AND_BELOW = {"normal": 275, "presenting": 252}
_LESSON_BAR = {"normal": 100, "presenting": 94}


def header(lead: str) -> None:
    """The page's title and one sentence. In a lesson, the step speaks instead."""
    _title()
    _lead(lead)


def sections(option: Option[str], leads: Mapping[str, str]) -> str:
    """As `header`, for a page that shows one of several sections, each with its own sentence."""
    with st.container(horizontal=True, vertical_alignment="center", key="sections"):
        _title()
        section = controls.segments("Section", option, label_visibility="collapsed", size="small")
    _lead(leads[section])
    return section


def row() -> Any:
    """A container for controls side by side."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def wide(pixels: int) -> int:
    """A control's width, which grows with the type in presenter mode."""
    return round(pixels * 1.3 * state.zoom()) if state.presenting() else pixels


def popover(label: str, key: str | None = None, **more: Any) -> Any:
    """For rare controls. Its `.open` says whether to draw what is costly inside."""
    return st.popover(label, key=f"popover-{key or label}", on_change="rerun", **more)


@contextmanager
def folded(label: str) -> Iterator[bool]:
    """An expander that says whether it is open, so that a closed one costs nothing."""
    expander = st.expander(label, key=f"folded-{label}", on_change="rerun")
    with expander:
        yield bool(expander.open)


def canvas(share: float = 1.0, *, less: float = 0) -> Canvas:
    """For a chart in a column of this share of the page.

    It fills the screen's height under the header and one row of controls, less so many lines of text.
    """
    screen, mode = state.visitor().screen, "presenting" if state.presenting() else "normal"
    zoom = state.zoom()
    font = round(19 * zoom) if state.presenting() else 14
    page = screen.width - _PAGE_MARGINS - (0 if state.presenting() else screen.sidebar)
    taken = _ABOVE_AND_BELOW[mode] + (_LESSON_BAR[mode] if state.get(LESSON) else 0)
    height = screen.height - taken * zoom - less * font * 1.7
    stacked = screen.width < 640
    # Each of n columns gives up (n − 1) / n of a gap, and there are four at most.
    width = page if stacked or share == 1 else page * share - 0.75 * _GAP[mode] * zoom
    return Canvas(max(int(width), 200), round(min(max(height, 230), 900 * zoom)), font)


def _title() -> None:
    if not state.presenting():
        st.html(text.tag("h1", navigation.TITLES[state.visitor().page], style="title"), width="content")


def _lead(lead: str) -> None:
    if not state.get(LESSON):
        text.write(lead, style="lead")
