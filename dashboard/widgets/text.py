"""Text on a page. Everything goes out as escaped HTML, because Markdown would run a user's words."""

import html
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError

from .. import state
from ..options.option import View
from .waiting import CancelledError, offer_restart


class Html(str):
    """Text that is markup already. Any other string is escaped."""


def join(*parts: str) -> Html:
    return Html("".join(part if isinstance(part, Html) else html.escape(part) for part in parts))


def tag(name: str, *parts: str, style: str = "", pick: View | None = None) -> Html:
    """An element with a class of style.css. A click on it makes the change `pick`."""
    attributes = f' class="{style}"' if style else ""
    if pick is not None:
        attributes += f' data-pick="{html.escape(json.dumps(pick))}" tabindex="0"'
    return Html(f"<{name}{attributes}>{join(*parts)}</{name}>")


def bold(*parts: str) -> Html:
    return tag("b", *parts)


def link(label: str, pick: View) -> Html:
    """A word or number in running text that can be clicked."""
    return tag("span", label, style="link", pick=pick)


def chips(picks: Iterable[tuple[str, View]]) -> Html:
    return join(*(tag("span", label, style="chip", pick=pick) for label, pick in picks))


def marked(parts: Iterable[tuple[str, str]]) -> Html:
    """Pieces of text, each with a role: "", "word", "context" or "dropped"."""
    return join(*(tag("span", piece, style=f"is-{role}") if role else piece for piece, role in parts))


def write(*parts: str, style: str = "") -> None:
    st.html(tag("div", *parts, style=f"text {style}"))


def heading(*parts: str) -> None:
    write(*parts, style="heading")


def fine_print(*parts: str) -> None:
    """Conventions and credits. Presenter mode leaves them out."""
    if not state.presenting():
        write(*parts, style="fine")


def try_this(*parts: str) -> None:
    if not state.presenting():
        write(bold("Try: "), *parts, style="try")


def note(*parts: str) -> None:
    write(*parts, style="note")


def problem(*parts: str) -> None:
    write(*parts, style="problem")


@contextmanager
def guarded() -> Iterator[None]:
    """Bad input ends this block with its message, in place. The rest of the page goes on."""
    try:
        yield
    except CancelledError:
        offer_restart()
    except InputError as error:
        problem(str(error))
