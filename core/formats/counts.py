"""Tables of co-occurrence counts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..errors import InputError
from ..limits import require_table_size
from ..phrases import counted, listed
from ..spelling import normalise
from ..vectors import WordVectors
from .cells import WORK_IT_OUT, Layout, Row, clean
from .notes import quoted
from .numbers import Cell, as_text, is_number, read_numbers
from .sources import Source
from .table import WORD_HEADING, Table, length, read_table
from .totals import count_totals

_EMPTY = ("", "-", "–", "—")
_EXAMPLE = "A count table has the contexts in its first row, then a word and its counts in each row."


def read_counts(source: Source, layout: Layout = WORK_IT_OUT) -> WordVectors:
    """A table of words by contexts, or a list of word, context and count."""
    table = read_table(source, layout)
    table.refuse_split_numbers()
    label = _label_column(table)
    rows, unused = _rows_with_counts(table, label)
    columns, notes = _count_columns(table, rows, label)
    words = [as_text(row.cells[label]) for row in rows]
    cells = [[row.cells[column] for column in columns] for row in rows]

    if columns == [label + 2] and all(row.cells[label + 1] != "" for row in rows):
        contexts = [as_text(row.cells[label + 1]) for row in rows]
        values, number_notes = _values(
            cells, words, [table.names[label + 2]], layout.decimal, table.separator
        )
        notes = [*number_notes, "Read as a list of word, context and count."]
        return _from_list(words, contexts, values[:, 0], table.notes(*notes, unused=unused))

    headings = (
        table.header.cells if table.header else [f"context {n - label}" for n in range(len(table.names))]
    )
    contexts = [as_text(headings[column]) for column in columns]
    values, number_notes = _values(cells, words, contexts, layout.decimal, table.separator)
    if totals := count_totals(words, values):
        unused |= {row.number: "the totals" for row in rows[-totals:]}
        words, values = words[:-totals], values[:-totals]
    if totals := count_totals(contexts, values.T):
        notes = [*notes, f"Columns of totals, not used: {listed(map(quoted, contexts[-totals:]))}."]
        contexts, values = contexts[:-totals], values[:, :-totals]
    return _from_table(words, contexts, values, table.notes(*number_notes, *notes, unused=unused))


def counts_from_cells(rows: Sequence[Sequence[str]]) -> WordVectors:
    """A table as it was typed: a corner cell and the contexts, then a word and its counts in each row."""
    width = max(map(len, rows), default=0)
    require_table_size(width * len(rows), "The table")
    header, *body = [[*map(clean, row), *[""] * (width - len(row))] for row in rows] or [[]]
    for number, row in enumerate(body, 1):
        if any(row) and not row[0]:
            raise InputError(f"Row {number} has counts but no word. Type a word, or empty the row.")
    body = [row for row in body if any(row)]
    columns = [n for n in range(1, width) if header[n] or any(row[n] for row in body)]
    if not body or not columns:
        raise InputError("The table is empty. It needs at least one word and one context.")
    if unnamed := [n for n in columns if not header[n]]:
        raise InputError(f"Column {unnamed[0] + 1} has counts but no context. Name it, or empty it.")
    words, contexts = [row[0] for row in body], [header[n] for n in columns]
    # As in a comma-separated file, a point is a decimal point: the editor itself writes 1.125 so.
    values, notes = _values([[row[n] for n in columns] for row in body], words, contexts, None, ",")
    return _from_table(words, contexts, values, [note for note in notes if note != "Decimal mark: point."])


def _label_column(table: Table) -> int:
    """The first column, unless it is empty or only numbers the rows."""
    filled = [n for n in range(len(table.names)) if any(row.cells[n] != "" for row in table.rows)]
    first = filled[0]
    is_index = first in table.numeric and len(filled) > 2 and filled[1] not in table.numeric
    if is_index and any(column > filled[1] for column in table.numeric):
        return filled[1]
    if first in table.numeric and not table.header:
        raise InputError(f"“{table.name}” has numbers where the words should be. {_EXAMPLE}")
    if (
        first in table.numeric
        and filled[-1] not in table.numeric
        and WORD_HEADING.fullmatch(table.names[filled[-1]])
    ):
        raise InputError(f"“{table.name}” has its words in the last column. Move them to the first.")
    return first


def _rows_with_counts(table: Table, label: int) -> tuple[list[Row], dict[int, str]]:
    rows, unused = [], {}
    for row in table.rows:
        word, rest = as_text(row.cells[label]), row.cells[label + 1 :]
        has_counts = any(map(is_number, rest))
        is_all_empty = (
            table.header and re.fullmatch(r"[^\s:]+", word) and all(cell in _EMPTY for cell in rest)
        )
        if not has_counts and not is_all_empty:
            unused[row.number] = "no counts"
        elif not word:
            unused[row.number] = "no word"
        elif table.is_misaligned(row):
            raise InputError(
                f"Row {row.number} of “{table.name}” has {counted(length(row), 'cell')} and most have "
                f"{table.width}. Between spaces no cell can be empty or hold a space: write 0, or use commas."
            )
        else:
            rows.append(row)
    if not rows:
        raise InputError(f"No counts were found in “{table.name}”. {_EXAMPLE} Check the separator.")
    return rows, unused


def _count_columns(table: Table, rows: list[Row], label: int) -> tuple[list[int], list[str]]:
    columns, texts = [], []
    headings = table.header.cells if table.header else []
    for column in range(label + 1, len(table.names)):
        filled = {row.cells[column] for row in rows}.difference(_EMPTY)
        is_named = column < len(headings) and headings[column] != ""
        if filled and column not in table.numeric and sum(map(is_number, filled)) * 2 < len(filled):
            texts.append(quoted(table.names[column]))
        elif filled and headings and not is_named:
            row = next(row for row in rows if row.cells[column] in filled)
            raise InputError(
                f"Row {row.number} of “{table.name}” has a count in column {column + 1}, which has no "
                "context in the header. Name the column, or remove the cell."
            )
        elif filled or is_named:
            columns.append(column)
    if not columns:
        raise InputError(f"No counts were found in “{table.name}”. {_EXAMPLE} Check the separator.")
    return columns, [f"Columns of text, not used: {listed(texts)}."] if texts else []


def _values(
    cells: Sequence[Sequence[Cell]],
    words: list[str],
    contexts: list[str],
    decimal: str | None,
    separator: str | None,
) -> tuple[Array, list[str]]:
    flat = list(chain.from_iterable(cells))
    value_of, notes = read_numbers(flat, decimal, separator=separator, counts=True)
    empty = sum(flat.count(mark) for mark in _EMPTY if mark in value_of)
    value_of.update(dict.fromkeys(_EMPTY, 0.0))
    values = np.fromiter(map(value_of.__getitem__, flat), float, len(flat)).reshape(len(words), -1)
    for row, column in np.argwhere(~(values >= 0))[:1]:
        fault = "negative" if values[row, column] < 0 else "not a number"
        raise InputError(
            f"The count of {quoted(words[row])} with {quoted(contexts[column])} is "
            f"{quoted(as_text(cells[row][column]))}, which is {fault}. Write a number that is 0 or more."
        )
    return values, [*notes, f"{counted(empty, 'empty cell')} read as 0."] if empty else notes


def _number(labels: list[str]) -> tuple[tuple[str, ...], Array]:
    """The distinct labels, spelt as in a corpus, and the place of each label among them."""
    places: dict[str, int] = {}
    numbers = [places.setdefault(normalise(label), len(places)) for label in labels]
    return tuple(places), np.array(numbers)


def _from_table(words: list[str], contexts: list[str], values: Array, notes: Sequence[str]) -> WordVectors:
    (distinct_words, rows), (distinct_contexts, columns) = _number(words), _number(contexts)
    summed = np.zeros((len(distinct_words), len(distinct_contexts)))
    np.add.at(summed, (rows[:, None], columns), values)
    for noun, labels in (("words", words), ("contexts", contexts)):
        if repeated := [label for label, count in Counter(map(normalise, labels)).items() if count > 1]:
            notes = [*notes, f"Repeated {noun}, whose counts were summed: {listed(repeated)}."]
    return WordVectors(distinct_words, summed, distinct_contexts, notes=tuple(notes))


def _from_list(words: list[str], contexts: list[str], values: Array, notes: Sequence[str]) -> WordVectors:
    (distinct_words, rows), (distinct_contexts, columns) = _number(words), _number(contexts)
    summed = sparse.coo_array((values, (rows, columns))).tocsr()
    if repeats := len(values) - summed.nnz:
        notes = [*notes, f"{counted(repeats, 'repeated pair')} summed."]
    summed.eliminate_zeros()
    return WordVectors(distinct_words, summed, distinct_contexts, notes=tuple(notes))
