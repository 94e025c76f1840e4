"""Word pairs with their scores."""

import math
import re

from ..errors import InputError
from ..judgements import Ratings
from ..phrases import listed
from .cells import WORK_IT_OUT, Layout
from .notes import quoted
from .numbers import as_text, is_number, read_numbers
from .sources import Source
from .table import WORD_HEADING, Table, read_table

_SCORE_HEADING = re.compile(
    r"(?!.*\b(sd|std|stdev|var|variance)\b).*\b(score|rating|mean|average|avg|sim|similarity|relatedness"
    r"|simlex\d*|value|gold|wert|bewertung|mittelwert|durchschnitt|ähnlichkeit)\b(?!\W*\d)",
    re.IGNORECASE,
)
_EXAMPLE = "Each row needs two words and a score, such as: cat, dog, 7.5. Check the separator."


def read_ratings(source: Source, layout: Layout = WORK_IT_OUT) -> Ratings:
    """Two columns of words and one of scores, which `layout.column` can name."""
    table = read_table(source, layout)
    table.refuse_split_numbers()
    named = None if layout.column is None else table.column(layout.column)
    first, second = _word_columns(table, named)
    score = _score_column(table, first, second) if named is None else named
    if named is None and _may_be_split(table, score):
        raise InputError(
            f"Each row of “{table.name}” ends in two whole numbers, perhaps because commas stand both "
            "between cells and inside numbers. Use semicolons between the cells, or choose the score "
            "column."
        )
    cells = (row.cells[score] for row in table.rows)
    value_of, number_notes = read_numbers(cells, layout.decimal, separator=table.separator)

    pairs, scores, unused, repeats = [], [], {}, []
    first_row: dict[frozenset[str], int] = {}
    for row in table.rows:
        pair, cell = (as_text(row.cells[first]), as_text(row.cells[second])), row.cells[score]
        if not all(pair):
            unused[row.number] = "not two words"
        elif math.isnan(value_of[cell]):
            unused[row.number] = f"{quoted(as_text(cell))} is not a number" if cell else "no score"
        elif table.is_misaligned(row) and any(map(is_number, row.cells[table.width :])):
            unused[row.number] = "more cells than the other rows"
        else:
            pairs.append(pair)
            scores.append(value_of[cell])
            if (earlier := first_row.setdefault(frozenset(pair), row.number)) != row.number:
                repeats.append(f"{pair[0]} – {pair[1]} (rows {earlier} and {row.number})")
    if not pairs:
        raise InputError(f"Column {quoted(table.names[score])} of “{table.name}” has no scores. {_EXAMPLE}")

    notes = [*number_notes, f"Score column: {quoted(table.names[score])}."]
    if len(table.names) > 3:
        notes.append(f"Word columns: {quoted(table.names[first])} and {quoted(table.names[second])}.")
    if repeats:
        notes.append(f"Pairs that are rated more than once, and used each time: {listed(repeats)}.")
    return Ratings(table.name, tuple(pairs), tuple(scores), table.notes(*notes, unused=unused))


def _may_be_split(table: Table, score: int) -> bool:
    """Whether "8,5" in every row could be one score as well as two columns."""
    if table.header or table.separator != "," or len(table.names) != score + 2:
        return False
    return all(re.fullmatch(r"-?\d+,\d+", ",".join(map(as_text, row.cells[score:]))) for row in table.rows)


def _word_columns(table: Table, score: int | None) -> list[int]:
    filled = [
        column
        for column in range(len(table.names))
        if column != score and any(row.cells[column] != "" for row in table.rows)
    ]
    named = [column for column in filled if WORD_HEADING.fullmatch(table.names[column])]
    textual = [column for column in filled if column not in table.numeric]
    if len(filled) < 2 + (score is None):
        raise InputError(f"“{table.name}” has too few columns. {_EXAMPLE}")
    return table.in_named_order(next(found[:2] for found in (named, textual, filled) if len(found) >= 2))


def _score_column(table: Table, first: int, second: int) -> int:
    """The column that is called a score, or else the first numbers after the words."""
    numeric = sorted(set(table.numeric) - {first, second}, key=lambda column: (column < second, column))
    named = [column for column in numeric if _SCORE_HEADING.match(table.names[column].replace("_", " "))]
    if not numeric:
        raise InputError(f"“{table.name}” has no column of numbers. {_EXAMPLE}")
    return (named or numeric)[0]
