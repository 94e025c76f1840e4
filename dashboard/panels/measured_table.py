"""The small table that the Measures page works on, as a view describes it."""

from dataclasses import replace

import numpy as np

import core
from core.formats import counts_from_cells
from core.formats.cells import clean
from core.pmi import weigh
from core.spelling import normalise

from ..formatting import number
from ..options.measures import FACTOR, FIRST, KIND, SECOND, SMOOTHING, TABLE, UNIT_LENGTH
from ..options.option import View
from ..options.settings import settings_of

TYPED_KINDS = ("counts", "pmi", "ppmi")


def from_typed(view: View) -> core.WordVectors:
    """The typed counts, or their PMI or PPMI under the sidebar's settings."""
    settings, kind = settings_of(view), KIND.of(view)
    counts = replace(counts_from_cells(TABLE.of(view)), log_base=settings.log_base)
    return weigh(counts, settings, "pmi" if kind == "pmi" else "ppmi") if kind in TYPED_KINDS[1:] else counts


def pair(table: core.WordVectors, view: View) -> tuple[str, str]:
    """The word that all others are compared with, and the one that the picture sets against it."""
    if len(table) < 2:
        raise core.InputError("Measures compare words, so the table needs two or more. Add one.")
    first = next(word for word in (FIRST.of(view), *table.words) if word in table.words)
    second = next(
        word for word in (SECOND.of(view), "feline", *table.words) if word in table.words and word != first
    )
    return first, second


def shown(table: core.WordVectors, view: View) -> core.WordVectors:
    """After the what-ifs: one row scaled, or all rows at length 1."""
    factors = {pair(table, view)[1]: FACTOR.of(view)}
    return core.rescaled(table, factors, unit_length=UNIT_LENGTH.of(view))


def what_cells_become(view: View) -> list[list[str]]:
    """For each typed count, the number that the measures get in its place. Unchanged rows are empty."""
    try:
        counts, used = counts_from_cells(TABLE.of(view)), shown(from_typed(view), view)
    except core.InputError:  # The page names the fault under the table.
        return []
    (_, *contexts), *rows = ([*map(clean, row)] for row in TABLE.of(view))
    columns = [used.column_of.get(normalise(context)) for context in contexts]

    def row(word: str) -> list[str]:
        if word not in used.row_of or np.array_equal(values := used[word], counts[word]):
            return []
        return ["" if column is None else f"→ {number(values[column])}" for column in columns]

    return [row(normalise(word)) for word, *_ in rows]


def smoothing(view: View) -> float | None:
    return None if SMOOTHING.of(view) == "auto" else float(SMOOTHING.of(view))
