"""Any table as columns of numbers, for correlating two of them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, freeze
from ..errors import InputError
from .cells import WORK_IT_OUT, Layout
from .notes import quoted, row_list
from .numbers import as_text, is_number, read_numbers
from .sources import Source
from .table import read_table
from .totals import count_totals


@dataclass(frozen=True, eq=False)
class Columns:
    numbers: dict[str, Array]
    """The numeric columns by name, with NaN for a cell that holds no number."""
    labels: tuple[str, ...]
    """One for each row: its words, or else its number."""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        freeze(*self.numbers.values())


def read_columns(source: Source, layout: Layout = WORK_IT_OUT) -> Columns:
    table = read_table(source, layout)
    table.refuse_split_numbers()
    unused = {row.number: "not as many cells as the others" for row in table.rows if table.is_misaligned(row)}
    for row in table.rows:
        if not any(is_number(row.cells[column]) for column in table.numeric):
            unused[row.number] = "no numbers"
    rows = [row for row in table.rows if row.number not in unused]
    if not rows:
        raise InputError(f"“{table.name}” has no column of numbers. Check the separator.")

    cells = (row.cells[column] for column in table.numeric for row in rows)
    value_of, notes = read_numbers(cells, layout.decimal, separator=table.separator)
    values = np.array([[value_of[row.cells[column]] for column in table.numeric] for row in rows])
    textual = [column for column in range(len(table.names)) if column not in table.numeric][:2]
    words = [" – ".join(filter(None, (as_text(row.cells[n]) for n in textual))) for row in rows]
    if totals := count_totals(words, values):
        unused |= {row.number: "the totals" for row in rows[-totals:]}
        rows, values = rows[:-totals], values[:-totals]
    numbers = {table.names[column]: values[:, n].copy() for n, column in enumerate(table.numeric)}
    for name, column_values in numbers.items():
        if gaps := [rows[n].number for n in np.flatnonzero(np.isnan(column_values))]:
            notes.append(f"{row_list(gaps)}: no number in {quoted(name)}.")
    labels = tuple(label or f"row {row.number}" for label, row in zip(words, rows))
    return Columns(numbers, labels, table.notes(*notes, unused=unused))
