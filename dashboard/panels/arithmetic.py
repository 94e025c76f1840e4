"""Subtracting and adding PMI vectors: similarity, paraphrase and analogy."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np
import streamlit as st

import core
from core.answers import example_question
from core.examples import example_pair
from core.offsets import parallelogram
from core.paraphrase import BACKGROUND, ENOUGH_CONTEXTS, Gap, WordPair, gap_between, word_pair
from core.phrases import counted
from core.progress import Progress
from core.surface import Smoothed, weighted_difference
from core.word_sums import Term

from .. import pipeline
from ..charts.bar_panels import Panel, bar_panels
from ..charts.claims import offsets_chart
from ..formatting import number
from ..options import geometry as options
from ..widgets import controls, layout, text, words, working
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table
from .claims import all_known, lacks, rows_that_fit, word_boxes

SUBTRACTED = {"Word": "cat", "Minus": "dog"}
ADDED = (("united", "states"), ("wild", "cat"), ("Vereinigten", "Staaten"))
QUESTION = ("a", "is to a\\*", "as b", "is to b\\*")
_PARAPHRASES = 4


def similarity() -> None:
    if lacks(model := pipeline.model()):
        return
    counts = model.vectors("counts")
    with layout.row():
        typed = word_boxes(counts, SUBTRACTED, options.SUBTRACTED)
        controls.button("Swap", {option.name: word for option, word in zip(options.SUBTRACTED, typed[::-1])})
    if not (known := all_known(typed, counts, options.SUBTRACTED)):
        return
    (first, second), smoothed, canvas = known, Smoothed.of(counts), layout.canvas(0.7)
    found = weighted_difference(smoothed, first, second)
    shown, rest = found.leading(rows_that_fit(canvas, 2))
    others = len(found.contexts) - len(shown)
    rows = [*(found.contexts[n] for n in shown), *[f"{others:,} others"] * bool(others), "Sum"]
    blank = [math.nan] * (len(rows) - len(shown))
    panels = [
        Panel("Difference\nin PMI", [*found.differences[shown], *blank]),
        Panel("× probability\nfor the first word", [*found.weights[shown], *blank], 3),
        Panel("= term\nof KL", [*found.terms[shown], *[rest] * bool(others), found.total], 3),
    ]
    picks = [working.of_cell(model, "counts", first, found.contexts[n]) for n in shown]
    picture, beside = st.columns([0.7, 0.3])
    with picture:
        figure = bar_panels(canvas, rows, panels, has_total=True, picks=picks)
        chart("Weighted difference", figure, about=f"{first} − {second}")
    with beside:
        in_nats = pipeline.quick("counts in nats", lambda: replace(counts, log_base=math.e))
        directly: list[Row] = [
            [f"KL({a} ‖ {b})", _kl(in_nats, a, b, smoothed.added)]
            for a, b in ((first, second), (second, first))
        ]
        table("Divergences", ["", "nats"], [["Sum of the terms", Cell(found.total, decimals=3)], *directly])
        text.write(f"The more alike the two words' PMI is where {first} occurs, the nearer the sum is to 0.")
        text.fine_print(
            f"{number(smoothed.added)} is added to every count, so that no PMI is −∞. "
            "KL is computed from the counts, without PMI. Click a bar for its sentences."
        )
        text.try_this("subtract an unrelated word", ", such as computer." if "computer" in counts else ".")


def _kl(counts: core.WordVectors, first: str, second: str, added: float) -> Cell:
    score = core.compare(counts, first, second, "kl", smoothing=added)
    return Cell(score, working.of_score(counts, first, second, "kl", smoothing=added), 3)


def paraphrase() -> None:
    if lacks(model := pipeline.model(), sentences=True):
        return
    counts, vectors = model.vectors("counts"), model.vectors()
    with (row := layout.row()):
        typed = word_boxes(counts, dict(zip(("Word", "Plus"), example_pair(counts, ADDED))), options.ADDED)
    if not (known := all_known(typed, counts, options.ADDED)):
        return

    def count(progress: Progress) -> tuple[WordPair, list[tuple[str, float]]]:
        pair = word_pair(model, *known)
        return pair, pair.paraphrases(_PARAPHRASES)

    pair, by_kl = pipeline.slow("Counting triples", tuple(known), count)
    by_sum = core.nearest_to_sum(vectors, [Term(1, word) for word in known], _PARAPHRASES)
    with row:
        usual = next((word for word, _ in by_sum or by_kl), known[0])
        wanted = controls.typed("Is nearly", options.CANDIDATE, example=usual, width=layout.wide(150))
    if not (candidate := words.known_word(wanted, counts, options.CANDIDATE)):
        return
    gap = pair.gap_to(candidate)
    picture, beside = st.columns([0.64, 0.36])
    with picture:
        if gap.contexts:
            _gap_chart(gap, f"{' + '.join(known)} − {candidate}")
        else:
            text.problem(
                f"“{known[0]}” and “{known[1]}” never stand in one window, so ρ, σ and τ are undefined."
            )
    with beside:

        def cells(found: Sequence[tuple[str, float]]) -> list[Cell]:
            picked = [
                Cell(
                    word,
                    options.CANDIDATE.to(word),
                    aside=number(score, 2),
                    style="chosen" * (word == candidate),
                )
                for word, score in found
            ]
            return picked + [Cell("")] * (_PARAPHRASES - len(found))

        header = [
            Cell("Near the sum", aside=f"cosine in {vectors.label}"),
            Cell("Least mean ρ", aside="KL, nats"),
        ]
        rows, exported = list(zip(cells(by_sum), cells(by_kl))), partial(_candidates, by_sum, by_kl)
        table("Paraphrases", header, rows, about=" + ".join(known), exported=exported)
        _support(model, gap, "with both words at once")
        text.fine_print(
            "The gap is the two PMI vectors' sum minus the third's, in nats; "
            f"the third has {BACKGROUND:.0%} of p(c) mixed in. "
            "Where triples are few, ρ favours frequent words, which have met every context."
        )
        pair_to_try = (
            "king and woman" if "king" in counts and "woman" in counts else "two words that seldom meet"
        )
        text.try_this(f"add {pair_to_try}: the sum finds a word, but few sentences support it.")


def _candidates(*lists: Sequence[tuple[str, float]]) -> list[list[str | float]]:
    rows: list[list[str | float]] = [
        [by_sum[0], by_kl[0], by_sum[1], by_kl[1]]
        for by_sum, by_kl in zip_longest(*lists, fillvalue=("", math.nan))
    ]
    return [["Near the sum", "Least mean ρ", "Its cosine", "Its KL, nats"], *rows]


def _gap_chart(gap: Gap, about: str) -> None:
    canvas = layout.canvas(0.64)
    shown = gap.leading(rows_that_fit(canvas, 1))
    terms = {
        "Gap\nsum − word": gap.total,
        "= ρ\nparaphrase": gap.rho,
        "− σ\nin context": gap.sigma,
        "+ τ\noverall": np.full(len(gap.contexts), gap.tau),
    }
    panels = [Panel(title, [*values[shown], gap.mean(values)]) for title, values in terms.items()]
    rows = [*(gap.contexts[n] for n in shown), "Mean of all"]
    chart("Paraphrase gap", bar_panels(canvas, rows, panels, same_scale=True, has_total=True), about=about)


def _support(model: core.Model, gap: Gap, how: str) -> None:
    support = text.bold(counted(len(gap.contexts), "context"))
    if gap.is_supported:
        text.write("Supported by ", support, f" seen {how}.", style="quiet")
    else:
        way_out = "subsample less" if model.settings.subsample else "widen the window"
        text.problem(
            support, f" seen {how}: too few to trust. It takes {ENOUGH_CONTEXTS}; add text or {way_out}."
        )


def analogy() -> None:
    model = pipeline.model()
    spaces = [
        model.vectors(kind) for kind in (model.settings.weighting, "W", "imported") if kind in model.kinds
    ]
    example = example_question(spaces[0])
    usual = (example.a, example.a_star, example.b, "".join(example.answers))
    with layout.row():
        typed = word_boxes(spaces[0], dict(zip(QUESTION, usual)), options.QUESTION)
    if not (known := all_known(typed, spaces[0], options.QUESTION)):
        return
    a, a_star, b, b_star = known
    found = {
        space.label: pipeline.quick(
            ("parallelogram", space.kind, *known), partial(parallelogram, space, *known)
        )
        for space in spaces
    }
    share = 0.54 / len(found)
    *pictures, beside = st.columns([*[share] * len(found), 0.46])
    for column, (label, each) in zip(pictures, found.items()):
        with column:
            figure = offsets_chart(layout.canvas(share, less=2), each, [f"{a_star} − {a}", f"{b_star} − {b}"])
            chart(f"Offsets in {label}", figure, title=f"In {label}: error {number(each.error, 2)}")
    with beside:
        rows: list[list[str | float]] = [
            ["Nearest answer", *(each.nearest for each in found.values())],
            [f"Rank of {b_star}", *(number(each.rank) for each in found.values())],
        ]
        table("Answers", [f"{a_star} − {a} + {b}", *found], rows)
        if not lacks(model, sentences=True):
            _two_paraphrases(model, (a, b_star), (a_star, b))
        text.fine_print(
            "The arrows have their true lengths and angle. "
            "The error is 0 for equal offsets and 1 for unrelated ones. "
            "Answers are nearest in L2, without the three question words."
        )
        has_pronouns = all(word in spaces[0] for word in ("he", "his", "she", "her"))
        text.try_this(
            "ask he : his :: she : her." if has_pronouns else "ask about two words and their plurals."
        )


def _two_paraphrases(model: core.Model, left: tuple[str, str], right: tuple[str, str]) -> None:
    def count(progress: Progress) -> Gap:
        return gap_between(word_pair(model, *left), word_pair(model, *right))

    gap = pipeline.slow("Counting triples", (left, right), count)
    title = f"{' + '.join(left)} against {' + '.join(right)}"
    means = [Cell(gap.mean(values), decimals=2) for values in (gap.total, gap.rho, gap.sigma)]
    if gap.contexts:
        table(
            "Analogy gap",
            ["Mean gap", "= ρ", "− σ", "+ τ"],
            [[*means, Cell(gap.tau, decimals=2)]],
            title=title,
        )
    else:
        text.heading(title)
    _support(model, gap, "with both pairs")
