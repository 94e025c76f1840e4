"""Streamlit's controls, each tied to an option. Labels are Markdown, so they never hold a user's words."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core import samples

from .. import state
from ..options.option import Option, View


def showing(
    widget: Callable[..., Any],
    label: str,
    name: str,
    shown: Any,
    changed: Callable[[Any], object],
    **more: Any,
) -> Any:
    """Any of Streamlit's input widgets, showing a value that is kept elsewhere."""
    key = state.widget_key(name, shown)
    if more.pop("clearable", False):
        # Streamlit lets a number box be emptied only if its default is None.
        more["value"] = None
        state.fill_widget(key, shown)
    elif widget == st.selectbox:
        more["index"] = more["options"].index(shown)
    else:
        more["default" if widget in (st.multiselect, st.segmented_control) else "value"] = shown
    widget(label, key=key, on_change=lambda: changed(state.take_widget_value(key)), **more)
    return shown


def _tied(widget: Callable[..., Any], label: str, option: Option[Any], shown: Any, **more: Any) -> Any:
    """`more` goes to the widget, but for `also`: a further change that goes with each use."""
    also = more.pop("also", {})
    return showing(
        widget, label, f"option-{option.name}", shown, lambda new: state.change(option.to(new) | also), **more
    )


def told_apart[Value](labels: Mapping[Value, str]) -> dict[Value, str]:
    """A label that repeats an earlier one gets a number."""
    seen, numbered = Counter[str](), {}
    for value, label in labels.items():
        seen[label] += 1
        numbered[value] = f"({seen[label]}) {label}" if seen[label] > 1 else label
    return numbered


def _offer[Value](
    option: Option[Value], among: Mapping[Value, str] | Sequence[Value] | None
) -> dict[Value, str]:
    if isinstance(among, Mapping):
        # Streamlit tells the choices apart by their labels, and two files may have one name.
        return told_apart(among)
    return {
        value: option.labels.get(value, str(value)) for value in (option.labels if among is None else among)
    }


def _chosen[Value](option: Option[Value], offered: Mapping[Value, str], usual: Value | None) -> Value:
    """A value that is not on offer just now is not forgotten; the usual one stands in for it."""
    wishes = (state.get(option), usual, option.default)
    return next((wish for wish in wishes if wish is not None and wish in offered), next(iter(offered)))


def select[Value](
    label: str,
    option: Option[Value],
    among: Mapping[Value, str] | Sequence[Value] | None = None,
    *,
    usual: Value | None = None,
    **more: Any,
) -> Value:
    """A drop-down list of the option's labels, or of `among`. Users' words are safe in it."""
    offered = _offer(option, among)
    value = _chosen(option, offered, usual)
    return _tied(st.selectbox, label, option, value, options=list(offered), format_func=offered.get, **more)


def built_in_or_own(label: str, option: Option[str], *roles: str, **more: Any) -> str:
    """A drop-down list of built-in data, and of the user's files for some roles."""
    offered = {name: title for name, title in option.labels.items() if samples.is_available(name)}
    return select(
        label, option, offered | {name: own.name for name, own in state.materials(*roles).items()}, **more
    )


def segments[Value](
    label: str, option: Option[Value], among: Sequence[Value] | None = None, **more: Any
) -> Value:
    """A row of buttons for a few of the option's own labels."""
    offered = _offer(option, among)
    more |= {"options": list(offered), "format_func": offered.get, "required": True}
    return _tied(st.segmented_control, label, option, _chosen(option, offered, None), **more)


def several(
    label: str, option: Option[list[str]], among: Mapping[str, str] | Sequence[str] | None = None, **more: Any
) -> list[str]:
    offered = _offer(option, among)  # type: ignore[misc]
    value = [item for item in state.get(option) if item in offered]
    return _tied(st.multiselect, label, option, value, options=list(offered), format_func=offered.get, **more)


def switch(label: str, option: Option[bool], **more: Any) -> bool:
    return _tied(st.toggle, label, option, state.get(option), **more)


def slider(label: str, option: Option[Any], *, up_to: float | None = None, **more: Any) -> Any:
    """It ends at `up_to`, or at a value beyond that which a link has set."""
    low, high = option.bounds
    value = state.get(option)
    return _tied(st.slider, label, option, value, min_value=low, max_value=max(up_to or high, value), **more)


def slider_within(label: str, option: Option[int], most: int, **more: Any) -> int:
    """It ends at `most`, which stands in for any larger value."""
    value = min(state.get(option), most)
    return _tied(st.slider, label, option, value, min_value=option.bounds[0], max_value=most, **more)


def steps[Value](label: str, option: Option[Value], **more: Any) -> Value:
    """A slider over the option's labels."""
    more |= {"options": list(option.labels), "format_func": option.labels.get}
    return _tied(st.select_slider, label, option, state.get(option), **more)


def number(label: str, option: Option[Any], **more: Any) -> Any:
    """Where the option takes None, an empty box stands for that."""
    low, high = option.bounds
    value = state.get(option)
    value = value if value is None else type(low)(value)
    return _tied(
        st.number_input,
        label,
        option,
        value,
        min_value=low,
        max_value=high,
        clearable=option.accepts(None),
        **more,
    )


def typed(label: str, option: Option[str], *, example: str = "", **more: Any) -> str:
    """A line of text. While the option is empty, the example stands in the box."""
    value = state.get(option) or example
    return _tied(st.text_input, label, option, value, autocomplete="off", **more)


def button(label: str, change: View, *, page: str | None = None, **more: Any) -> None:
    """It makes a change, and may go to another page."""

    def clicked() -> None:
        state.change(change)
        if page:
            state.go_to(page)

    st.button(label, on_click=clicked, **more)
