"""One of the user's files: what was understood, and the controls that override it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

import core
from core import formats
from core.formats.project import Material
from core.phrases import counted, listed

from .. import belongings, pipeline, state
from ..recipe import id_of
from ..widgets import controls, layout, text
from ..widgets.table import Row, markup

EXAMPLES = {
    "text": "The cat chases the mouse. The dog chases\nthe cat.\n\nAny language and script will do.",
    "counts": "word;species;computer;animal\ncat;59;5;304\nfeline;2;0;5",
    "vectors": "3 2\ncat 0.71 -0.20\ndog 0.65 -0.12\nairport -0.33 0.48",
    "ratings": "word 1;word 2;rating\ncat;feline;9,0\ncat;airport;1,5",
    "analogies": ": family\nman woman king queen\nboy girl son daughter",
    "columns": "name,hours,marks\na,2,51\nb,5,68\nc,9,83",
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (1252)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1256": "Arabic (1256)",
    "mac-roman": "Mac Roman",
    "cp932": "Shift-JIS",
    "euc-jp": "EUC-JP",
    "gb18030": "GB 18030",
    "big5": "Big5",
    "cp949": "Korean (949)",
}
_SEPARATORS = {"\t": "Tab", ",": "Comma", ";": "Semicolon", ":": "Colon", "|": "Bar", " ": "Space"}
_PAGES = {
    "ratings": "correlation",
    "columns": "correlation",
    "analogies": "analogies",
    "vectors": "neighbours",
}
_PREVIEW = 4


def card(material: Material, name: str) -> None:
    key = id_of(material)
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.heading(name)
            page = _PAGES.get(material.role, "corpus")
            controls.button(
                "Use it",
                belongings.to_use(material),
                page=page,
                key=f"use-{key}",
                size="small",
                type="primary",
            )
            _remove_button(material)
        with text.guarded():
            _understood(pipeline.contents(material))
        with layout.row():
            _overrides(material)


def _remove_button(material: Material) -> None:
    key = f"remove-{id_of(material)}"
    button = partial(st.button, key=key, on_click=belongings.remove, args=(material,), size="small")
    if resting := belongings.what_rests_on(material):
        with layout.popover("Remove", key, size="small"):
            text.problem(f"This file is needed for {listed(resting)}.")
            button("Remove it anyway")
    else:
        button("Remove")


def _understood(read: Any) -> None:
    header: Row
    rows: list[Row]
    if isinstance(read, core.WordVectors):
        size, header = (
            f"{counted(len(read), 'word')} × {read.dimensions:,}",
            ["", *read.column_labels[:_PREVIEW]],
        )
        rows = [
            [word, *read.rows([n])[0, :_PREVIEW].tolist()] for n, word in enumerate(read.words[:_PREVIEW])
        ]
    elif isinstance(read, core.Ratings):
        size, header = counted(len(read), "pair"), ["Word", "Word", "Rating"]
        rows = [[*pair, score] for pair, score in zip(read.pairs[:_PREVIEW], read.scores)]
    elif isinstance(read, core.Analogies):
        size, header = counted(len(read), "question"), ["a", "a*", "b", "Answer"]
        rows = [[q.a, q.a_star, q.b, " / ".join(q.answers)] for q in read.questions[:_PREVIEW]]
    elif isinstance(read, list):
        size, header = counted(len(read), "document"), ["Document", "Begins"]
        rows = [[document.name, " ".join(document.text[:200].split())] for document in read[:_PREVIEW]]
    else:
        names = list(read.numbers)[:_PREVIEW]
        size, header = counted(len(read.labels), "row"), ["", *names]
        rows = [
            [label, *(float(read.numbers[name][n]) for name in names)]
            for n, label in enumerate(read.labels[:_PREVIEW])
        ]
    notes = (
        dict.fromkeys(note for document in read for note in document.notes)
        if isinstance(read, list)
        else read.notes
    )
    text.write(text.bold(size, ". "), " ".join(list(notes)[:50]), style="quiet")
    st.html(markup(header, rows))


def _overrides(material: Material) -> None:
    chosen, first = material.layout, material.files[0]

    def choice(label: str, name: str, offered: Mapping[Any, str]) -> None:
        now = getattr(chosen, name)
        labels = {None: "Work it out"} | ({} if now is None else {now: str(now)}) | dict(offered)
        values, titles = list(labels), list(labels.values())

        def changed(place: int) -> None:
            _reread(replace(material, layout=replace(chosen, **{name: values[place]})))

        more = {"options": list(range(len(values))), "format_func": titles.__getitem__, "width": 138}
        controls.showing(st.selectbox, label, f"{name}-{id_of(material)}", values.index(now), changed, **more)

    def names_in(list_them: Callable[[], Any]) -> dict[str, str]:
        with suppress(core.InputError):
            return {name: name for name in list_them()}
        return {}

    choice("Encoding", "encoding", _ENCODINGS)
    if material.role == "vectors":
        controls.showing(
            st.number_input,
            "Only the first n words",
            f"first-{id_of(material)}",
            material.first_words,
            lambda n: _reread(replace(material, first_words=n)),
            min_value=1,
            step=10_000,
            placeholder="all",
            clearable=True,
            width=200,
        )
        return
    is_table = material.role != "text" or first.name.lower().endswith(
        (".csv", ".tsv", ".xlsx", ".xls", ".ods")
    )
    if material.role != "text":
        choice("Separator", "separator", _SEPARATORS)
        choice("Decimal mark", "decimal", {".": "Point: 1,200.5", ",": "Comma: 1.200,5"})
        choice("First row", "header", {True: "A header", False: "Data"})
        if len(sheets := names_in(lambda: formats.sheet_names(first))) > 1:
            choice("Sheet", "sheet", sheets)
    if is_table and material.role in ("text", "ratings"):
        prose, any_column = material.role == "text", replace(chosen, column=None)
        names = names_in(lambda: formats.column_names(first, any_column, prose=prose))
        choice("Text column" if prose else "Score column", "column", names)


def _reread(material: Material) -> None:
    state.visitor().materials[id_of(material)] = material
