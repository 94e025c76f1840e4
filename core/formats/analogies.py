"""Analogy questions: four words a row, in sections or with a column of categories."""

from collections import Counter
from functools import cache

from ..errors import InputError
from ..judgements import Analogies, Question
from ..phrases import counted
from .cells import WORK_IT_OUT, Layout, Row
from .notes import quoted
from .numbers import as_text
from .sources import Source
from .table import Table, read_table

_FILLERS = ("", ":", "::")
_CATEGORY_HEADINGS = ("category", "section", "relation", "type", "group", "kategorie")


def read_analogies(source: Source, layout: Layout = WORK_IT_OUT) -> Analogies:
    """A row ": name" starts a section. Several accepted answers are joined by "/"."""
    table = read_table(source, layout)
    words_of = list(map(_words, table.rows))
    sections = [_section(row, words, table) for row, words in zip(table.rows, words_of)]
    sizes = Counter(
        len(words) for words, section in zip(words_of, sections) if len(words) >= 4 and section is None
    )
    if not sizes:
        raise InputError(
            f"No analogy questions were found in “{table.name}”. Each row needs four words, such as: "
            "man woman king queen. Check the separator."
        )
    size = max(sizes, key=lambda size: (sizes[size], -size))
    full = [row for row, words in zip(table.rows, words_of) if len(words) == size]
    columns, category_column = _columns(table, full) if size > 4 or table.header else (None, None)

    columns = columns and table.in_named_order(columns)

    questions, unused, category, answers_in = [], {}, "", cache(_answers)
    for row, words, section in zip(table.rows, words_of, sections):
        if section is not None:
            category = section
            continue
        if columns:
            words = tuple(as_text(row.cells[column]) for column in columns if row.cells[column] != "")
        elif table.separator not in (" ", ":") and len(words) > 4:
            words = words[:4]
        if len(words) != 4 or (columns and table.is_misaligned(row)):
            unused[row.number] = f"{counted(len(_words(row)), 'word')} in place of {size}"
            continue
        a, a_star, b, answer = words
        own = "" if category_column is None else as_text(row.cells[category_column])
        questions.append(Question(a, a_star, b, answers_in(answer), own or category))
    notes = [f"Word columns: {', '.join(quoted(table.names[n]) for n in columns)}."] if columns else []
    return Analogies(table.name, tuple(questions), table.notes(*notes, unused=unused))


def _words(row: Row) -> tuple[str, ...]:
    """The filled cells, without the colons of "man : woman :: king : queen"."""
    return tuple([as_text(cell) for cell in row.cells if cell not in _FILLERS])


def _answers(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("/")))) or (cell,)


def _section(row: Row, words: tuple[str, ...], table: Table) -> str | None:
    if table.separator == ":":
        return words[0] if row.cells[0] == "" and len(words) == 1 else None
    first = as_text(row.cells[0] or next(cell for cell in row.cells if cell != ""))
    is_section = first.startswith(":") and (table.separator == " " or len(words) < 4)
    return " ".join(words).lstrip(": ") if is_section else None


def _columns(table: Table, rows: list[Row]) -> tuple[list[int], int | None]:
    """The four columns of words, and that of the categories."""
    category = next((n for n, name in enumerate(table.names) if name.lower() in _CATEGORY_HEADINGS), None)
    filled = [n for n, cell in enumerate(rows[0].cells) if cell not in _FILLERS and n != category]
    textual = [n for n in filled if n not in table.numeric]
    if len(filled) < 4:
        raise InputError(
            f"Beside its categories, “{table.name}” has only three columns of words. A question needs four, "
            "such as: man woman king queen."
        )
    if len(textual) <= 4:
        return (textual if len(textual) == 4 else filled[:4]), category
    if category is None and not table.header:
        first, last = (len({row.cells[n] for row in rows}) for n in (textual[0], textual[4]))
        if first == last:
            raise InputError(
                f"“{table.name}” has more than four columns of words, and it is not clear which are the "
                "question. Add a header that calls the other one “category”, or remove it."
            )
        category = textual[0] if first < last else textual[4]
    return [n for n in textual if n != category][:4], category
