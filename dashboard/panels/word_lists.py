"""Ranked words with bars, frequencies and marks, as the exploring pages show them."""

import math
from collections.abc import Callable, Sequence

import core
from core.stability import RARE_BELOW, Evidence

from ..formatting import number
from ..options.option import View
from ..options.shared import MEASURE
from ..widgets import controls, layout, text
from ..widgets.table import Cell

Ranked = Sequence[tuple[str, float]]


def score_cells(ranked: Ranked, pick: Callable[[str], View]) -> list[Cell]:
    """Each bar is the score's share of the largest finite one."""
    longest = max((score for _, score in ranked if math.isfinite(score)), default=0)
    return [Cell(score, pick(word), bar=score / longest if longest > 0 else None) for word, score in ranked]


def measure_header(measure: str, vectors: core.WordVectors) -> str:
    definition = core.MEASURES[measure]
    return f"{definition.label}, {vectors.unit}" if definition.on_distributions else definition.label


def seen_cell(found: Evidence) -> Cell:
    marks = "*" * found.is_rare + "†" * bool(found.only_in)
    return Cell("") if found.frequency is None else Cell(found.frequency, aside=marks)


def explain_marks(model: core.Model, found: Sequence[Evidence], before: str = "") -> None:
    part = "document" if model.corpus and len(model.corpus.names) > 1 else "paragraph"
    rare = f"* Rare: seen fewer than {RARE_BELOW} times. " * any(one.is_rare for one in found)
    alone = f"† From a single {part}." * any(one.only_in for one in found)
    if before or rare or alone:
        text.write(before, " ", rare, alone, style="quiet")


def about(word: str, found: Evidence) -> str:
    if found.frequency is None:
        return ""
    times = "once" if found.frequency == 1 else f"{number(found.frequency)} times"
    where = f", only in {found.only_in}" * bool(found.only_in)
    return f"“{word}” is {'rare: ' * found.is_rare}seen {times}{where}."


def measures_for(tables: Sequence[core.WordVectors]) -> list[str]:
    return [name for name, measure in core.MEASURES.items() if all(map(measure.applies_to, tables))]


def measure_input(tables: Sequence[core.WordVectors]) -> str:
    return controls.select("Measure", MEASURE, measures_for(tables), width=layout.wide(140))
