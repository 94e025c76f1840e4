"""The only file that touches Streamlit's session state and the address bar."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.formats.project import Material

from . import links
from .options import all_options, checked, without_defaults
from .options.option import Option, View
from .options.settings import SOURCES, with_reuse
from .options.shared import OWN, PRESENTING
from .visitor import Run, Visitor


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        view, notices = links.from_query(st.query_params.to_dict())
        st.session_state.visitor = Visitor(_connection_check(), notices=notices)
        show(view)
        if forget_missing_files():
            notices.append(
                "Links do not carry uploads, nor does a reload, so built-in data is shown. "
                "Add the files again, or open a project file."
            )
    return st.session_state.visitor


def begin_run() -> Run:
    visitor().run = Run()
    return this_run()


def this_run() -> Run:
    return visitor().run


def get[Value](option: Option[Value]) -> Value:
    return option.of(visitor().view)


def presenting() -> bool:
    return get(PRESENTING)


def zoom() -> float:
    return visitor().screen.zoom if presenting() else 1


def change(changes: View) -> None:
    """Change some options. Values that an option does not accept are ignored."""
    view = visitor().view
    show(view | with_reuse(view, checked(changes)[0]))


def show(view: View, page: str | None = None) -> None:
    """Replace the whole view, and go to a page."""
    visitor().view = without_defaults(view)
    if page is not None:
        go_to(page)


def go_to(page: str) -> None:
    """For callbacks: the page changes before the next one is drawn."""
    visitor().next_page = page


def materials(*roles: str) -> dict[str, Material]:
    """The visitor's own files for some roles, by id."""
    return {name: material for name, material in visitor().materials.items() if material.role in roles}


def forget_missing_files() -> bool:
    """Reset the options that name a file which is not here, and say whether there were any."""
    view, here = visitor().view, visitor().materials

    def is_missing(value: Any) -> bool:
        return isinstance(value, str) and value.startswith(OWN) and value not in here

    options = all_options()
    kept = {name: value for name, value in view.items() if not (options[name].labels and is_missing(value))}
    if any(map(is_missing, SOURCES.of(view))):
        kept |= SOURCES.to([name for name in SOURCES.of(view) if not is_missing(name)] or SOURCES.default)
    show(kept)
    return kept != view


def update_address() -> None:
    view = visitor().view
    query = links.to_query(view) if links.fits_in_link(view) else {}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def widget_value(key: str) -> Any:
    return st.session_state.get(key)


def widget_key(name: str, shown: Any) -> str:
    """A key that changes when the value comes from elsewhere than the widget, which then starts afresh.

    Streamlit can set a widget's value, but that is lost if another click interrupts the run.
    """
    widgets = visitor().widgets
    generation, known = widgets.get(name, (0, shown))
    widgets[name] = (generation + (known != shown), shown)
    return f"{name}--{widgets[name][0]}"


def take_widget_value(key: str) -> Any:
    """In the callback of a widget whose key is from `widget_key`."""
    name, generation = key.rsplit("--", 1)
    if visitor().widgets.get(name, (None,))[0] == int(generation):
        visitor().widgets[name] = (int(generation), st.session_state[key])
    return st.session_state[key]


def fill_widget(key: str, value: Any) -> None:
    if value is not None:
        st.session_state[key] = value


def close_popover(key: str) -> None:
    st.session_state[f"popover-{key}"] = False


def take_uploads(key: str) -> list[tuple[str, bytes]]:
    """The names and bytes in a file picker. Streamlit's copy is released, and the picker starts afresh."""
    picked = widget_value(key) or []
    files = [(file.name, file.getvalue()) for file in (picked if isinstance(picked, list) else [picked])]
    visitor().uploads += 1
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    return files


def _connection_check() -> Callable[[], bool]:
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return lambda: True
    server, session = runtime.get_instance(), context.session_id
    return lambda: bool(server.is_active_session(session))
