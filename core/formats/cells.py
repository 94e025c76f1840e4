"""Delimited text and workbooks as rows of cells."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..errors import InputError
from ..limits import MAX_TEXT_BYTES, require_table_size
from .decoding import decode
from .numbers import Cell
from .sources import File, Source, office_kind, only_entry
from .workbook import list_sheets, read_sheet

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", ":": "colon", " ": "space"}
FORMULA_START = r"'*[=+\-@]"
"""Text that a spreadsheet would run, unless an apostrophe stands before it."""

_GUARDED = re.compile("'" + FORMULA_START)
_EXCEL_HINT = re.compile(r'"?sep=([\t;,:])"?[\t;,]*(?=\n)')
_MARKUP = re.compile(r"\s*<(\?xml |!doctype |html[ >]|table[ >])", re.IGNORECASE)
_PAIR_THEN_TAB = re.compile(r"[^\s,;]+ [^\s,;]+\t\S+\s*")
_SELDOM_QUOTED = "\t :|"
_SAMPLE_SIZE = 300_000


@dataclass(frozen=True)
class Layout:
    """How to read a table. What is None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    column: str | None = None
    """The column of scores or of text, by a name that `column_names` gives."""

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS):
            raise InputError(f"The separator must be one of: {', '.join(SEPARATORS.values())}.")
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")


WORK_IT_OUT = Layout()


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: list[Cell]


@dataclass(frozen=True, eq=False)
class Cells:
    name: str
    rows: list[Row]
    """Without empty rows, and without empty cells at the end of a row."""
    separator: str | None
    notes: list[str]


def load(source: Source) -> File:
    entry = only_entry(source)
    return File(entry.name, entry.read())


def sheet_names(source: Source) -> list[str]:
    """The sheets of a workbook; none for any other file."""
    file = load(source)
    return list_sheets(file) if office_kind(file.data, file.name) == "workbook" else []


def read_cells(file: File, layout: Layout, *, prose: bool = False) -> Cells:
    """`prose` says that cells hold running text, whose spaces and colons separate nothing."""
    kind = office_kind(file.data, file.name)
    if kind == "workbook":
        cells = _workbook_cells(file, layout.sheet)
    elif kind or file.data.startswith((b"%PDF-", b"{\\rtf")):
        raise InputError(f"“{file.name}” is a document, not a table. Paste the table, or save it as CSV.")
    else:
        cells = _text_cells(file, layout, prose)
    if not cells.rows:
        raise InputError(f"“{file.name}” is empty.")
    return cells


def clean(text: str) -> str:
    text = text.strip().strip("\0")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).strip("\ufeff\u200b")
    return text


def _unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _GUARDED.match(text) else text


def _filled(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        while row.cells and row.cells[-1] == "":
            row.cells.pop()
        if row.cells:
            kept.append(row)
    return kept


def _text_cells(file: File, layout: Layout, prose: bool) -> Cells:
    text, notes = decode(file.data, file.name, layout.encoding)
    if _MARKUP.match(text):
        raise InputError(f"“{file.name}” is HTML or XML. Paste the table, or save it as CSV, .xlsx or .ods.")
    text, separator = text.removesuffix("\x1a"), layout.separator
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    separator = separator or _find_separator(text, prose)
    if separator != " " and not prose:
        require_table_size(text.count(separator) + text.count("\n"), file.name)
    rows = _split(text, separator, file.name)
    return Cells(file.name, _filled(rows), separator, [*notes, f"Separator: {SEPARATORS[separator]}."])


def _find_separator(text: str, prose: bool) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    lines = text[:_SAMPLE_SIZE].split("\n")[:300]
    sample = [line for line in lines if line.strip() and line.lstrip('" ')[:1] not in ("#", ":")] or lines
    if not prose and all(_PAIR_THEN_TAB.fullmatch(line) for line in sample):
        return " "
    scores = {}
    for separator in "\t;," if prose else SEPARATORS:
        rows = list(_reader("\n".join(sample), separator))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        # Spaces are also found in titles and phrases, and marks between digits in numbers and times.
        weight = 0.75 if separator == " " else 1.0
        if separator in ",:" and all(_cut_between_digits(row) for row in rows if len(row) == width):
            weight = 0.5
        is_single_column = prose and (
            count < 0.6 * len(rows) or (len(rows[0]) == 1 and count < len(rows) - 3)
        )
        scores[separator] = 0 if is_single_column else weight * count
    return max(scores, key=scores.__getitem__)


def _cut_between_digits(cells: list[str]) -> bool:
    return all(left[-1:].isdigit() and right[:1].isdigit() for left, right in pairwise(cells))


def _reader(text: str, separator: str, **options: Any) -> Any:
    csv.field_size_limit(MAX_TEXT_BYTES)
    lines: Iterable[str] = (line + "\n" for line in text.split("\n"))
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    if separator == "|":  # A Markdown table also has bars at both edges.
        lines = (line.strip().removeprefix("|").removesuffix("|") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _split(text: str, separator: str, name: str, quoting: int = csv.QUOTE_MINIMAL) -> list[Row]:
    reader = _reader(text, separator, quoting=quoting)
    rows: list[Row] = []
    number, size, checked = 1, 0, 0
    # Words and small counts repeat. The cache is this file's own, so that it keeps nobody's text.
    tidy = lru_cache(4096)(lambda cell: _unguarded(clean(cell)))
    for cells in reader:
        if reader.line_num > number and _has_swallowed_rows(cells, separator, len(rows and rows[-1].cells)):
            # Such files are often written without quoting, so the mark is a word.
            if separator in _SELDOM_QUOTED:
                return _split(text, separator, name, csv.QUOTE_NONE)
            raise InputError(f"Row {number} of “{name}” opens a quotation mark that it does not close.")
        if cells:
            rows.append(Row(number, list(map(tidy, cells))))
        number, size = reader.line_num + 1, size + len(cells)
        if size > checked + 100_000:
            require_table_size(checked := size, name)
    return rows


def _has_swallowed_rows(cells: list[str], separator: str, width_before: int) -> bool:
    """Whether a cell of several lines comes from a stray quotation mark, and is not a real one."""
    if separator in _SELDOM_QUOTED:
        return any("\n" in cell and separator in cell for cell in cells)
    return (
        cells[-1].endswith("\n")
        and separator in cells[-1]
        and (len(cells) != width_before or cells[-1].endswith("\n\n"))
    )


def _workbook_cells(file: File, wanted: str | None) -> Cells:
    first, stored, note = read_sheet(file, wanted)
    rows = (Row(number, [_from_workbook(cell) for cell in row]) for number, row in enumerate(stored, first))
    return Cells(file.name, _filled(rows), None, [note])


def _from_workbook(value: Any) -> Cell:
    if isinstance(value, bool):  # A spreadsheet turns the words "true" and "false" into these.
        return str(value).lower()
    if isinstance(value, int | float):
        return float(value)
    return clean(str(getattr(value, "value", value)))
