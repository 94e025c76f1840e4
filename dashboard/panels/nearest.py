"""Neighbours: a word's nearest words in several lists side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

import core
from core.examples import example_words
from core.exploring_workings import first_order_working
from core.measures import Operands
from core.stability import evidence
from core.suggestions import suggest

from .. import pipeline, state
from ..options.neighbours import BESIDE, CONTEXT, HOW_MANY, KINDS_BESIDE, MEASURES_BESIDE, OTHER, SECTION
from ..options.option import View
from ..options.shared import WORD
from ..widgets import controls, layout, table, text, words, working
from ..widgets.table import Cell
from . import word_lists
from .word_lists import Ranked

_LISTS_A_ROW = 3


@dataclass(frozen=True)
class WordList:
    title: str
    header: str
    ranked: Ranked
    on_word: Callable[[str], View]
    on_score: Callable[[str], View]


def nearest(vectors: core.WordVectors, word: str, n: int, measure: str) -> Ranked:
    key = ("neighbours", vectors.kind, word, n, measure)
    return pipeline.quick(key, lambda: core.neighbours(vectors, word, n, measure))


def draw(model: core.Model) -> None:
    with layout.row():
        typed_slot = st.container(width="content")
        beside = controls.select("Side by side", BESIDE, width=layout.wide(165))
        if beside == "vectors":
            tables = [model.vectors(kind) for kind in _several_kinds(model)]
        else:
            tables = [words.vectors_input(model)]
        measures = (
            _several_measures(tables[0]) if beside == "measures" else [word_lists.measure_input(tables)]
        )
        with layout.popover("More"):
            count = controls.slider("Words in each list", HOW_MANY)
        with typed_slot:
            # As a placeholder, the example does not come back into a box that is being emptied.
            example = example_words(tables[0], ["cat"])[0]
            typed = controls.typed("Word", WORD, live=True, placeholder=example, width=layout.wide(170))
    typed = typed.strip() or example
    _completions(tables[0], typed)
    if not (word := words.known_word(typed, tables[0])):
        return

    lists = [_used_like(model, vectors, word, count, measure) for vectors in tables for measure in measures]
    if beside == "orders" and model.embeddings:
        lists.append(_occurs_with(model, word, count))
    for first in range(0, len(lists), _LISTS_A_ROW):
        for place, column in enumerate(st.columns(min(max(len(lists), 2), _LISTS_A_ROW)), first):
            if place < len(lists):
                with column:
                    _show(model, lists[place], place)
    own, *others = evidence(model, [word, *(other for one in lists for other, _ in one.ranked)])
    word_lists.explain_marks(model, others, word_lists.about(word, own))
    if model.corpus:
        text.try_this("click a word to see why it is close, or a score to see its working.")
    else:
        text.try_this("click a word, or a score to see its working.")


def _several_kinds(model: core.Model) -> list[str]:
    with layout.popover("Which vectors"):
        return controls.several("Vectors", KINDS_BESIDE, model.kinds) or [model.default_kind]


def _several_measures(vectors: core.WordVectors) -> list[str]:
    with layout.popover("Which measures"):
        return controls.several("Measures", MEASURES_BESIDE, word_lists.measures_for([vectors])) or ["cosine"]


def _completions(vectors: core.WordVectors, typed: str) -> None:
    is_known = typed in vectors
    longer, is_typed = suggest(vectors, typed, 7)[is_known:], bool(state.get(WORD))
    if longer and is_typed and not (is_known and state.presenting()):
        text.write("Words that begin so: ", text.chips((word, WORD.to(word)) for word in longer))


def _used_like(model: core.Model, vectors: core.WordVectors, word: str, count: int, measure: str) -> WordList:
    def on_word(other: str) -> View:
        if "counts" not in model.kinds:
            return WORD.to(other)
        return SECTION.to("why") | WORD.to(word) | OTHER.to(other) | CONTEXT.reset()

    compared = Operands.of(vectors, core.MEASURES[measure]).vectors
    return WordList(
        f"Used like “{word}”, in {compared.label}",
        word_lists.measure_header(measure, vectors),
        nearest(vectors, word, count, measure),
        on_word,
        lambda other: working.of_score(vectors, word, other, measure),
    )


def _occurs_with(model: core.Model, word: str, count: int) -> WordList:
    def on_score(other: str) -> View:
        return working.offer(partial(first_order_working, model, word, other), "w·c", word, other)

    ranked = core.first_order_neighbours(model, word, count) if word in model.vectors("W") else []
    on_word = partial(working.of_cell, model, model.settings.weighting, word)
    return WordList(f"Occurs with “{word}”", "W · C", ranked, on_word, on_score)


def _show(model: core.Model, listed: WordList, place: int) -> None:
    names = [word for word, _ in listed.ranked]
    columns = {
        "Word": [Cell(word, listed.on_word(word)) for word in names],
        "Seen": list(map(word_lists.seen_cell, evidence(model, names))),
        listed.header: word_lists.score_cells(listed.ranked, listed.on_score),
    }
    if not any(cell.value for cell in columns["Seen"]):
        del columns["Seen"]
    table.table(f"neighbours-{place + 1}", list(columns), list(zip(*columns.values())), title=listed.title)
    if not names:
        text.note("Every score is undefined, because the word's vector is empty or there is no other word.")
