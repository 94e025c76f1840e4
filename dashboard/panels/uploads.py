"""Bringing files and pasted text, for any role."""

from functools import partial

import streamlit as st

from core import File, Layout
from core.formats.project import Material, Role
from core.phrases import listed

from .. import belongings, state
from ..options.settings import SOURCES
from ..recipe import id_of
from ..widgets import controls, layout, text

ACCEPTS: dict[str, str] = {
    "text": "Text, Markdown, HTML, Word, PDF, a column of a CSV or workbook; also in .zip, .gz, .bz2 or .xz.",
    "counts": "A row for each word and a column for each context: CSV, TSV, .xlsx or .ods.",
    "vectors": "word2vec text or binary, GloVe or fastText .vec; also compressed.",
    "ratings": "Two words and a score on each row: CSV, TSV, text, .xlsx or .ods.",
    "analogies": "Four words on each row: a, a*, b and the answer. A row “: name” starts a category.",
    "columns": "Any table with two or more columns of numbers, for the Correlation page.",
}


def popover(label: str, role: Role, **more: object) -> None:
    menu = layout.popover(label, f"add-{role}", **more)
    if menu.open:
        with menu, st.container(width=400):
            form(role, "menu")


def form(role: Role, place: str) -> None:
    picker = f"upload-{place}-{role}-{state.visitor().uploads}"
    is_folder = role == "text" and st.toggle("A whole folder", key=f"folder-{place}")
    st.file_uploader(
        "Files",
        accept_multiple_files="directory" if is_folder else role == "text",
        key=picker,
        on_change=_uploaded,
        args=(role, picker),
        label_visibility="collapsed",
    )
    text.write(ACCEPTS[role], style="fine")
    if role != "vectors":
        shown = before.files[0].data.decode() if (before := _pasted(role)) else ""
        controls.showing(st.text_area, "Or paste", f"paste-{place}-{role}", shown, partial(_typed, role))
        st.button("Use what is pasted", key=f"use-{place}-{role}", on_click=_use_pasted, args=(role,))


def _uploaded(role: Role, picker: str) -> None:
    if files := state.take_uploads(picker):
        belongings.add(Material(role, tuple(File(name, data) for name, data in sorted(files))))
        state.close_popover(f"add-{role}")


def _typed(role: Role, typed: str) -> None:
    before = _pasted(role)
    if typed.strip():
        file = File(_pasted_name(role), typed.encode(errors="replace"))
        belongings.add(
            Material(role, (file,), before.layout if before else Layout(encoding="utf-8")), in_place_of=before
        )
    elif before and (resting := belongings.what_rests_on(before)):
        state.visitor().notices.append(
            f"What you pasted is kept, because it is needed for {listed(resting)}. "
            "You can remove it under Your files."
        )
    elif before:
        belongings.remove(before)


def _use_pasted(role: Role) -> None:
    if pasted := _pasted(role):
        state.change(belongings.to_use(pasted))
        state.close_popover(f"add-{role}")


def _pasted(role: Role) -> Material | None:
    """Of several versions the one in the corpus, or else the latest."""
    versions = [
        material
        for material in reversed(state.materials(role).values())
        if material.name == _pasted_name(role) and material.layout.encoding == "utf-8"
    ]
    return max(versions, key=lambda material: id_of(material) in state.get(SOURCES), default=None)


def _pasted_name(role: Role) -> str:
    return f"pasted {role}.txt"
