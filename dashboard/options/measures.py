"""Options of the Measures page."""

from typing import Any

from core import samples
from core.vectors import KIND_LABELS

from .option import Option, flag, is_list, is_text, one_of, some_of, text
from .shared import MEASURE_LABELS

MOST_CELLS = (41, 21)
"""Rows and columns of the typed table, with its labels."""


def _lecture_cells() -> list[list[str]]:
    table = samples.cat_table()
    return [["", *table.column_labels], *([word, *(f"{n:g}" for n in table[word])] for word in table.words)]


def _is_table(value: Any) -> bool:
    if not is_list(value, lambda row: is_list(row, is_text)) or len({len(row) for row in value}) != 1:
        return False
    return 2 <= len(value) <= MOST_CELLS[0] and 2 <= len(value[0]) <= MOST_CELLS[1]


SECTION = one_of("measures", {"picture": "Compare", "axioms": "Is it a metric?"})
TABLE = Option("table", _lecture_cells(), _is_table)
FROM_CORPUS = flag("measures.corpus")
WORDS = text("measures.words")
KIND = one_of("measures.vectors", KIND_LABELS, "counts")
FIRST, SECOND = text("measures.first"), text("measures.second")
ACROSS, UP = text("measures.across"), text("measures.up")
FACTOR = one_of(
    "measures.scale", {n: f"× {n:g}" for n in (0.01, 0.1, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000)}, 1
)
UNIT_LENGTH = flag("measures.unit")
SMOOTHING = one_of("measures.smoothing", {"auto": "Usual", "0": "Nothing", "0.01": "0.01", "1": "1"})
USUAL_MEASURES = ("l1", "l2", "cosine", "kl")
MORE_MEASURES = some_of("measures.more", {name: MEASURE_LABELS[name] for name in ("dot", "reverse-kl", "js")})
