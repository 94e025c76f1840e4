"""The two controls in the header, and notices about the link that was opened."""

import streamlit as st

from core.formats.project import write_project

from .. import belongings, links, projects, state
from ..options.shared import PRESENTING
from ..widgets import controls, export, layout, text


def draw() -> None:
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", wrap=False):
        controls.switch("Present", PRESENTING)
        if not state.presenting() and (menu := layout.popover("Copy link", "link", type="tertiary")).open:
            with menu:
                _link()


def notices() -> None:
    visitor = state.visitor()

    def dismiss() -> None:
        visitor.notices, visitor.view_before_project = [], None

    def undo() -> None:
        projects.bring_back_replaced_work()
        dismiss()

    with st.container(horizontal=True, vertical_alignment="center", key="notices"):
        if visitor.notices:
            text.problem(" ".join(visitor.notices[:5]))
            if visitor.view_before_project is not None:
                st.button("Bring my work back", on_click=undo)
            st.button("OK", on_click=dismiss)


def project_button(key: str, **more: object) -> None:
    visitor = state.visitor()
    export.download(
        "Save the project file",
        "project.pmilab",
        lambda: write_project(projects.as_project(visitor)),
        key=key,
        **more,
    )


def _link() -> None:
    view = state.visitor().view
    if not links.fits_in_link(view):
        text.problem("This view is too large for a link. Hand out the project file instead.")
        project_button("project-for-link")
        return
    text.write("Copied. The link opens this page with these words and settings.")
    st.code(
        f"{st.context.url or ''}?{links.encoded(view)}".rstrip("?"), language=None, wrap_lines=True, width=420
    )
    if belongings.view_needs_files():
        text.problem("This view rests on your own files, which a link does not carry. The project file does.")
        project_button("project-for-link")
