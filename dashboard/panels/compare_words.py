"""Compare: one word in both models, and the words whose neighbourhoods changed."""

from functools import partial

import streamlit as st

import core
from core.changes import Change
from core.exploring_workings import change_working

from .. import pipeline
from ..charts.comparison import aligned_chart
from ..options.compare import ORDER, SECTION
from ..options.shared import WORD
from ..widgets import chart, controls, layout, table, text, words, working
from ..widgets.table import Cell
from . import pinning, word_lists
from .word_lists import Ranked

_NEIGHBOURS = 10
_MAPPED = 4
_CHANGES = 9


def draw_word() -> None:
    pair = pinning.models()
    with layout.row():
        typed = words.word_input("Word", pair.b.vectors())
        a, b = pair.vectors_input()
        measure = word_lists.measure_input([a, b])
        pinning.buttons(pair)
    pinning.describe(pair)
    lists = [core.neighbours(side, typed, _NEIGHBOURS, measure) if typed in side else [] for side in (a, b)]
    in_both = set.intersection(*({word for word, _ in ranked} for ranked in lists))
    *columns, right = st.columns([0.27, 0.27, 0.46])
    for name, column, vectors, ranked in zip("AB", columns, (a, b), lists):
        with column:
            if word := words.known_word(typed, vectors):
                _list(name, vectors, word, ranked, measure, in_both)
    if not all(lists):
        return
    with right, text.guarded():
        near = [word for ranked in lists for word, _ in ranked[:_MAPPED]]
        shown = (b.words[b.index(typed)], *near)
        maps = pipeline.quick(
            ("aligned", pair.of_a.key, a.kind, b.kind, shown), lambda: core.aligned_maps(a, b, shown)
        )
        figure = aligned_chart(maps, [WORD.to(word) for word in maps.b.words], layout.canvas(0.46, less=2.6))
        chart.chart("aligned-maps", figure, title="B turned onto A (Procrustes)")
    text.try_this("pin B as A, then change the corpus or any setting in the sidebar.")


def _list(
    name: str, vectors: core.WordVectors, word: str, ranked: Ranked, measure: str, in_both: set[str]
) -> None:
    scores = word_lists.score_cells(
        ranked, lambda other: working.of_score(vectors, word, other, measure, name)
    )
    names = [
        Cell(other, WORD.to(other), aside="both" * (other in in_both), style="chosen" * (other in in_both))
        for other, _ in ranked
    ]
    header = ["Word", word_lists.measure_header(measure, vectors)]
    table.table(f"neighbours-in-{name}", header, list(zip(names, scores)), title=f"In {name}")


def draw_changed() -> None:
    pair = pinning.models()
    with layout.row():
        order = controls.segments("Words", ORDER)
        a, b = pair.vectors_input()
        pinning.buttons(pair)
    pinning.describe(pair)
    changes = pipeline.slow(
        "Comparing neighbourhoods",
        (pair.of_a.key, a.kind, b.kind),
        lambda progress: core.neighbourhood_changes(a, b, progress=progress),
    )
    listed = (changes if order == "most" else changes[::-1])[:_CHANGES]
    title = f"Among the {len(changes):,} most frequent words that both have"
    table.table(
        "changes", ["Word", "Neighbours kept", "Only in A", "Only in B"], list(map(_row, listed)), title=title
    )
    text.try_this("click a word to see it in both models. Frequent function words often lead this list.")


def _row(change: Change) -> list[str | Cell]:
    kept, size = change.kept, len(change.in_a)
    pick = working.offer(partial(change_working, change), "kept", change.word)
    alone = ([word for word in side if word not in kept][:3] for side in (change.in_a, change.in_b))
    word = Cell(change.word, WORD.to(change.word) | SECTION.reset())
    return [word, Cell(len(kept), pick, aside=f"of {size}", bar=len(kept) / size), *map(", ".join, alone)]
