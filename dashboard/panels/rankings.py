"""The Measures page's tables: each measure's ranking, and the check of the metric axioms."""

import math
from collections.abc import Sequence

import numpy as np

import core
from core.arrays import Array
from core.measures import Operands
from core.phrases import listed

from .. import state
from ..formatting import number
from ..options.measures import FACTOR, SECOND, SMOOTHING, UNIT_LENGTH
from ..widgets import text, working
from ..widgets.table import Cell, Row, table


def rankings(
    before: core.WordVectors,
    vectors: core.WordVectors,
    pair: tuple[str, str],
    measures: Sequence[str],
    smoothing: float | None,
) -> None:
    """Arrows mark the places that differ from those in the table `before` any scaling."""
    first, second = pair
    others = [word for word in vectors.words if word != first]

    def ranked(of: core.WordVectors, name: str) -> tuple[Array, Array]:
        scores = core.compare_pairs(of, [(first, other) for other in others], name, smoothing=smoothing)
        return scores, core.ranks(core.MEASURES[name].sign * scores)

    header, rows = (
        [Cell(f"{first} and …")],
        [[Cell(word, SECOND.to(word), style="chosen" * (word == second))] for word in others],
    )
    for name in measures:
        measure, (scores, places) = core.MEASURES[name], ranked(vectors, name)
        unit = f", {vectors.unit}" if measure.on_distributions else ""
        header.append(
            Cell(measure.label + unit, aside="high: close" if measure.larger_is_closer else "low: close")
        )
        for row, other, score, place, was in zip(rows, others, scores, places, ranked(before, name)[1]):
            moved = "↑" if place < was else "↓" if place > was else ""
            pick = working.of_score(vectors, first, other, name, smoothing=smoothing)
            aside = "" if math.isnan(place) else f"{moved}#{place:g}"
            row.append(
                Cell(
                    float(score),
                    pick,
                    aside=aside,
                    style="best" * bool(place == np.nanmin([*places, np.inf])),
                )
            )
    factor = state.get(FACTOR)
    what_if = f", with {second} {FACTOR.labels[factor]}" * (factor != 1) + ", at length 1" * state.get(
        UNIT_LENGTH
    )
    title = f"Who is closest{what_if}?" + " Click a number for its working" * (not what_if)
    added = Operands.of(vectors, core.MEASURES["kl"], smoothing).added if "kl" in measures else 0
    about = f"Rows: {vectors.label}{what_if}." + f" For KL, {added:g} is added to every count." * bool(added)
    table("Rankings", header, rows, title=title, scroll=len(rows) > 8, about=about)
    if "kl" in measures:
        _about_kl(vectors, first, others, added)
    for word in (word for word in vectors.words if not vectors[word].any()):
        text.problem(
            f"“{word}” has only zeros, so it has no direction: its cosine is undefined. Give it a count."
        )


def _about_kl(vectors: core.WordVectors, first: str, others: Sequence[str], added: float) -> None:
    if added:
        undo = "" if state.get(SMOOTHING) == SMOOTHING.default else text.link("Undo", SMOOTHING.reset())
        is_scaled = state.get(FACTOR) != 1
        moves = "That weighs differently in a scaled row, which alone makes KL move. " * is_scaled
        text.note(f"For KL, {added:g} is added to every count. ", moves, undo)
        return
    for other in others:
        if math.isinf(core.compare(vectors, first, other, "kl", smoothing=0)):
            zeros = listed(core.blocking_zeros(vectors, first, other), 3)
            cause = f"KL({first} ‖ {other}) is infinite: {other} has 0 for {zeros}. "
            text.note(cause, text.link("Add 1 to every count", SMOOTHING.to("1")))
            return


def axioms(
    vectors: core.WordVectors, measures: Sequence[str], smoothing: float | None
) -> list[tuple[str, core.Axiom]]:
    """Draws the table, and returns each failure with its measure's label."""
    checks = {
        core.MEASURES[name].label: core.check_axioms(vectors, name, smoothing=smoothing) for name in measures
    }
    names = [axiom.name for axiom in next(iter(checks.values()))]
    rows: list[Row] = [
        [
            name,
            *(
                Cell("✓ holds" if found[n].holds else "✗ fails", style="chosen" * (not found[n].holds))
                for found in checks.values()
            ),
        ]
        for n, name in enumerate(names)
    ]
    table("Metric axioms", ["", *checks], rows, title="In this table")
    return [(label, axiom) for label, found in checks.items() for axiom in found if not axiom.holds]


def counterexamples(failures: Sequence[tuple[str, core.Axiom]]) -> None:
    text.heading("Counterexamples" if failures else "This table has no counterexample")
    examples = (text.tag("p", text.bold(label, ": "), axiom.example) for label, axiom in failures)
    text.write(*examples, style="lines quiet")


def unit_identity(vectors: core.WordVectors, first: str, second: str) -> None:
    found = core.unit_identity_working(vectors, first, second)
    both = text.link(number(found.value), working.offer(lambda: found, "identity"))
    text.note(f"At length 1, L2² = 2 − 2 cos. For {first} and {second} both are ", both, ".")
