"""The surface S, and its five properties."""

import streamlit as st

import core
from core import samples
from core.examples import example_words
from core.surface import Surface, telling_contexts

from .. import pipeline, state
from ..charts.surface import surface_chart
from ..formatting import number
from ..options import geometry as options
from ..widgets import controls, layout, text, words
from ..widgets.chart import chart
from ..widgets.table import Cell, table
from .claims import USUAL_WORDS, lacks

_MOST_WORDS = 12


def draw() -> None:
    with (row := layout.row()):
        data = controls.segments("Counts from", options.DATA)
        size = controls.segments("Contexts", options.CONTEXT_COUNT)
    if data == "table":
        surface = of_cat_table(size)
    elif lacks(model := pipeline.model()):
        return
    else:
        surface = _of_corpus(model.vectors("counts"), size, row)
    with row:
        first, second = (
            controls.select(label, option, surface.words, usual=usual, width=layout.wide(125))
            for label, option, usual in zip(
                ("Word", "Other word"), options.ON_SURFACE, (None, surface.words[-1])
            )
        )
    picture, beside = st.columns([0.56, 0.44])
    with picture:
        chart(
            "Surface", surface_chart(layout.canvas(0.56), surface, first, second, state.get(options.PROPERTY))
        )
    with beside:
        _properties(surface, first, second)
        text.fine_print(
            f"The table of these {len(surface.words)} words and {size} "
            "contexts alone, with 1 added to each count. "
            "q is a word's share of each context, p that of all words, and its PMI vector is s = ln(q / p)."
        )
        text.try_this("click a property to see it; then choose three contexts and drag the picture.")


def of_cat_table(size: int) -> Surface:
    counts = samples.cat_table()
    return Surface.of(counts, counts.words, telling_contexts(counts, ["cat", "airport"], size))


def _of_corpus(counts: core.WordVectors, size: int, row: st.delta_generator.DeltaGenerator) -> Surface:
    with row:
        choice = layout.popover("Choose")
    with choice:
        typed = words.words_input("Words", counts, options.SURFACE_WORDS, USUAL_WORDS)
    chosen = words.known_words(typed, counts, _MOST_WORDS) or example_words(counts, USUAL_WORDS)
    telling = telling_contexts(counts, chosen, size)
    with choice:
        typed = words.split_words(
            controls.typed("Contexts", options.SURFACE_CONTEXTS, example=", ".join(telling)), counts
        )
    contexts = [counts.column_labels[counts.column(context)] for context in typed]
    return Surface.of(counts, chosen, list(dict.fromkeys([*contexts, *telling]))[:size])


def _properties(surface: Surface, first: str, second: str) -> None:
    found, shown = surface.properties(first, second), state.get(options.PROPERTY)
    on_it = "on S" if abs(found.sum_mass - 1) < 5e-4 else "off S"
    checks = {
        "S is curved": f"halfway, Σ = {number(found.midpoint_mass, 3)}",
        "It holds the origin": f"Σ = {number(found.origin_mass, 3)}",
        "q is its normal": f"angle {number(found.normal_angle, 1)}°",
        "PMI has both signs": " to ".join(number(end, 2) for end in found.extremes),
        "Sums seldom lie on it": f"Σ = {number(found.sum_mass, 3)}: {on_it}",
    }
    rows = [
        [
            Cell(part, options.PROPERTY.to(n), style="chosen" * (n == shown))
            for part in (f"{n}. {claim}", check)
        ]
        for n, (claim, check) in enumerate(checks.items(), 1)
    ]
    table("Properties of the surface", ["Property", "Check"], rows)
    meanings = (
        f"Halfway from {first} to {second} lies under S, unless the two coincide.",
        "A word that prefers no context has PMI 0 with all of them.",
        f"The shares of {first}, q = ({', '.join(number(share, 2) for share in surface.table.q(first))}), "
        "point straight out of S.",
        f"If {first} is more likely in one context, it must be less likely in another.",
        f"Only where Σ is 1 could {first} + {second} be the PMI vector of a word.",
    )
    text.write(meanings[shown - 1], " On S, the sum Σ p · exp(s) is exactly 1." * (shown in (1, 2, 5)))
