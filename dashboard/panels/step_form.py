"""The form for the words of a step in the user's own lesson."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from .. import state
from ..widgets import layout

_FIELDS = {"title": "Title", "text": "Note", "question": "Question for the room", "answer": "Its answer"}
_MOST_CHARACTERS = 400


def popover(
    label: str,
    key: str,
    step: Mapping[str, Any],
    action: str,
    done: Callable[[dict[str, str]], None],
    **more: Any,
) -> None:
    """The boxes start with the words of `step`. `action` labels the button that hands them to `done`."""

    def submit() -> None:
        done({name: state.widget_value(f"{key}-{name}") for name in _FIELDS})
        state.close_popover(key)

    menu = layout.popover(label, key, size="small", **more)
    if menu.open:
        with menu, st.form(f"form-{key}", border=False, width=620):
            *places, last = *st.columns([1, 2]), *st.columns([1, 1.3, 0.7], vertical_alignment="bottom")
            for (name, title), place in zip(_FIELDS.items(), places):
                words = step.get(name, "")
                most = max(_MOST_CHARACTERS, len(words))
                place.text_input(title, words, key=f"{key}-{name}", max_chars=most, autocomplete="off")
            last.form_submit_button(action, on_click=submit, type="primary")
