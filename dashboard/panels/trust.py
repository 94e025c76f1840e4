"""Neighbours: how often each one stays when the corpus is resampled."""

from functools import partial

import streamlit as st

import core
from core.exploring_workings import stability_working
from core.stability import Stability, evidence, stability

from .. import pipeline, state
from ..options.neighbours import HOW_MANY
from ..options.shared import WORD
from ..widgets import layout, table, text, words, working
from ..widgets.table import Cell
from . import word_lists

_NEWCOMERS = 8


def draw(model: core.Model) -> None:
    model.text()  # Says why only a corpus can be resampled.
    with layout.row():
        typed = words.word_input("Word", model.vectors())
        vectors = words.vectors_input(model)
        measure = word_lists.measure_input([vectors])
    if not (word := words.known_word(typed, vectors)):
        return
    count = state.get(HOW_MANY)
    found = pipeline.slow(
        "Resampling",
        (vectors.kind, word, count, measure),
        lambda progress: stability(model, word, count, measure, kind=vectors.kind, progress=progress),
    )
    if not found.stays:
        text.note("The word has no neighbours, because its vector is empty. Choose another word.")
        return
    left, right = st.columns([0.55, 0.45])
    with left:
        _stays(model, word, found)
    with right:
        _verdict(model, word, found)
        text.try_this("a rare noun, then a frequent one, whose neighbours usually stay more often.")


def _stays(model: core.Model, word: str, found: Stability) -> None:
    marks, rows = evidence(model, list(found.stays)), []
    for (other, times), seen in zip(found.stays.items(), marks):
        pick = working.offer(partial(stability_working, found, other), "stays", other)
        stays = Cell(times, pick, aside=f"of {found.rounds}", bar=times / found.rounds)
        rows.append([Cell(other, WORD.to(other)), word_lists.seen_cell(seen), stays])
    table.table("stability", ["Neighbour", "Seen", "Stays a neighbour"], rows, title=f"Used like “{word}”")
    word_lists.explain_marks(model, marks)


def _verdict(model: core.Model, word: str, found: Stability) -> None:
    share = text.link(f"{found.share_kept:.0%}", working.offer(partial(stability_working, found), "stays"))
    text.write(text.bold(share), " of the neighbours stay.", style="large")
    text.write(
        f"The {found.unit_count:,} {found.unit} were drawn anew {found.rounds} times, with replacement."
    )
    text.write(word_lists.about(word, evidence(model, [word])[0]))
    if found.lost:
        text.problem(f"In {found.lost} of {found.rounds} resamples the word itself was missing.")
    elif found.share_kept < 0.5:
        text.problem("Most of this list depends on the luck of the text. Rely on the words that stay often.")
    if found.newcomers:
        often = list(found.newcomers.items())[:_NEWCOMERS]
        text.heading("Who comes in, and how often")
        text.write(text.chips((f"{other} {times}×", WORD.to(other)) for other, times in often))
