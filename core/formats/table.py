"""Find the table among the cells: its header, its rows, and the titles and comments around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..limits import require_table_size, within_memory
from ..phrases import listed
from .cells import WORK_IT_OUT, Cells, Layout, Row, load, read_cells
from .notes import quoted, unused_notes
from .numbers import Cell, as_text, is_number
from .sources import Source

WORD_HEADING = re.compile(
    r"(word|wort|term|item|token|target|lemma|begriff|mot|palabra|単語)s?[ _.-]?[1-4a-d]?|w[1-4]",
    re.IGNORECASE,
)
_OTHER_HEADING = re.compile(r"[a-d][*'′]?|[ab][ _]star|text|sentence|satz|answer|category|section", re.I)
_MONTH = r"(jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_FAILED_NUMBER = re.compile(
    rf"[^\w]*|[^\w]*\d[\W\d]*|n/?a|n\.a\.|nan|null|none|undefined|-?inf|#.*[!?]|#n/?[av]|\d{{4}}-\d\d-.*"
    rf"|\d+\W*{_MONTH}[\W\d]*|{_MONTH}\W+\d+",
    re.IGNORECASE,
)
_RULE = re.compile(r"[:+]?[-=][-=+:| ]*")
_MOST_TITLE_ROWS = 50


@dataclass(frozen=True, eq=False)
class Table:
    source: Cells
    header: Row | None
    names: tuple[str, ...]
    """One for each column, no two alike."""
    rows: list[Row]
    """The rows below the header, each with a cell for every column."""
    width: int
    """How many cells a row usually has."""
    numeric: list[int]
    """The columns that hold mostly numbers."""
    unused: dict[int, str]
    """Why, for each row number."""

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def separator(self) -> str | None:
        return self.source.separator

    def column(self, name: str) -> int:
        if name not in self.names:
            raise InputError(
                f"“{self.name}” has no column {quoted(name)}. Choose one of: {listed(self.names)}."
            )
        return self.names.index(name)

    def notes(self, *understood: str, unused: dict[int, str] | None = None) -> tuple[str, ...]:
        header = f"Header: row {self.header.number}." if self.header else "No header."
        return (*self.source.notes, header, *understood, *unused_notes(self.unused | (unused or {})))

    def in_named_order(self, columns: list[int]) -> list[int]:
        """Columns headed like "word 2" and "word 1", or "b", "a" and "answer", in the order meant."""
        headings = {column: self.names[column].lower() for column in columns}
        if all(re.fullmatch(r"w(or[dt])?\W?\d|[a-d]\W?|answer", heading) for heading in headings.values()):
            return sorted(columns, key=lambda n: (headings[n] == "answer", headings[n]))
        return columns

    def is_misaligned(self, row: Row) -> bool:
        """Between spaces, an empty cell or a word with a space shifts all that follows it."""
        return self.separator == " " and length(row) != self.width

    def refuse_split_numbers(self) -> None:
        """With commas between cells, an unquoted 8,5 is two cells, and reading the 8 would be wrong."""
        if self.separator != ",":
            return
        lengths = [length(row) for row in self.rows if any(map(is_number, row.cells[1:50]))]
        expected = length(self.header) if self.header else min(lengths, default=0)
        for row in self.rows:
            if length(row) > expected > 0:
                last, extra = map(as_text, row.cells[expected - 1 : expected + 1])
                if last.lstrip("-").isdecimal() and extra.isdecimal():
                    raise InputError(
                        f"Row {row.number} of “{self.name}” has too many cells, perhaps because commas stand "
                        f"both between cells and inside numbers (“{last},{extra}”). Use semicolons between "
                        "the cells, or give every column a heading."
                    )


def column_names(source: Source, layout: Layout = WORK_IT_OUT, *, prose: bool = False) -> list[str]:
    """The names by which `Layout.column` can choose a column; with `prose`, as `read_documents` has them."""
    return list(find_table(read_cells(load(source), layout, prose=prose), layout).names)


@within_memory()
def read_table(source: Source, layout: Layout) -> Table:
    return find_table(read_cells(load(source), layout), layout)


def find_table(source: Cells, layout: Layout) -> Table:
    comments = {row.number: "a comment" for row in source.rows if _is_comment(row, source.separator)}
    plain = [row for row in source.rows if row.number not in comments]
    sample = [row for row in plain[:500] if len(row.cells) > 1] or plain[:500]
    lengths = Counter(len(row.cells) for row in sample)
    width = max(lengths, key=lambda size: (lengths[size], size), default=1)
    numeric = _numeric_columns([row for row in sample if source.separator != " " or len(row.cells) >= width])
    header = None if layout.header is False else _find_header(source, width, numeric, bool(layout.header))

    start = header.number if header else 0
    rows = [row for row in plain if row.number > start]
    unused = {row.number: "above the header" for row in plain if row.number < start} | comments
    unused.pop(start, None)
    if header:
        unused |= {row.number: "the header again" for row in rows if _repeats(row, header)}
        rows = [row for row in rows if row.number not in unused]
    if not rows:
        raise InputError(f"“{source.name}” has no rows of data, only a header or comments.")

    numeric = _numeric_columns([row for row in rows[:500] if len(row.cells) > 1] or rows[:500])
    headings = _headings(header, source.separator, width, numeric) if header else []
    header = header and Row(header.number, list(headings))
    columns = max(len(headings), *(len(row.cells) for row in rows))
    require_table_size(columns * len(rows), source.name)
    for row in rows:
        row.cells.extend([""] * (columns - len(row.cells)))
    return Table(source, header, _distinct_names(headings, columns), rows, width, numeric, unused)


def length(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    return next((n for n in range(len(row.cells), 0, -1) if row.cells[n - 1] != ""), 0)


def _repeats(row: Row, header: Row) -> bool:
    return row.cells == header.cells and not any(map(is_number, row.cells))


def _is_comment(row: Row, separator: str | None) -> bool:
    """Markdown's fences and rules count as comments. A row like "#metoo, feminism, 7" is data."""
    first = row.cells[0]
    if not isinstance(first, str) or first[:1].isalnum():
        return False
    if first.startswith("```") or _RULE.fullmatch(first):
        return all(_RULE.fullmatch(as_text(cell)) for cell in row.cells[1:])
    if not first.startswith(("#", "//", "% ")):
        return False
    if first[1:2] in (" ", "#", "/") or (first == "#" and separator == " "):
        return True
    return not any(map(is_number, row.cells[1:]))


def _numeric_columns(rows: Sequence[Row]) -> list[int]:
    numbers: Counter[int] = Counter()
    words: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if is_number(cell):
                numbers[column] += 1
            elif _is_name(cell):
                words[column] += 1
    return sorted(column for column, count in numbers.items() if count >= words[column])


def _is_name(cell: Cell) -> bool:
    """Whether a cell is text that is neither a number, nor a date or mark that stands in for one."""
    return cell != "" and not is_number(cell) and not _FAILED_NUMBER.fullmatch(as_text(cell)[:100])


def _find_header(source: Cells, width: int, numeric: list[int], required: bool) -> Row | None:
    """The row that names the columns: it is as wide as the data, and stands before it."""
    found: Row | None = None
    first_wide: Row | None = None
    for row in source.rows[:_MOST_TITLE_ROWS]:
        is_comment = _is_comment(row, source.separator)
        headings = _headings(row, source.separator, width, numeric)
        filled = sum(heading != "" for heading in headings)
        if filled < max(min(2, width - 1), width / 2) or len(headings) < width - (source.separator == ","):
            continue
        if (source.separator == " " and len(headings) != width) or headings[0].startswith(":"):
            continue
        over_numbers = [headings[column] for column in numeric if column < len(headings)]
        numbers, names = sum(map(is_number, over_numbers)), sum(map(_is_name, over_numbers))
        if is_comment:
            found = row if names and not numbers else found
            continue
        first_wide = first_wide or row
        if not (numbers and found) and _has_known_headings(headings, numeric, names):
            return row
        if not numeric:
            found = row if _heads_prose(row, source.rows) else None
            break
        if names and not (numbers and found and not _is_comment(found, source.separator)):
            found = row
        if numbers or not names:
            break
    return found or (first_wide if required else None)


def _has_known_headings(headings: list[str], numeric: list[int], names: int) -> bool:
    """Whether the cells over the words are the likes of "word 1", or the empty corner of a table."""
    over_words = [heading for column, heading in enumerate(headings) if column not in numeric]
    known = [bool(WORD_HEADING.fullmatch(text) or _OTHER_HEADING.fullmatch(text)) for text in over_words]
    if not numeric:
        return sum(known) >= min(3, len(known))
    if names:
        return any(known) or over_words == [""]
    over_numbers = [heading for column, heading in enumerate(headings) if column in numeric]
    if len(over_numbers) < 2 or len(set(over_numbers)) < len(over_numbers):
        return False
    are_years = all(re.fullmatch(r"(1[5-9]|20)\d\d", heading) for heading in over_numbers)
    return are_years or (
        bool(over_words) and all(not text or WORD_HEADING.fullmatch(text) for text in over_words)
    )


def _heads_prose(row: Row, rows: list[Row]) -> bool:
    """Whether a row of short labels stands above rows of sentences."""

    def most_words(row: Row) -> int:
        return max(len(as_text(cell)[:200].split()) for cell in row.cells)

    below = sorted(most_words(other) for other in rows[:100] if other.number > row.number)
    is_label = most_words(row) <= 2 and not as_text(row.cells[-1]).endswith((".", "!", "?", "。"))
    return is_label and bool(below) and below[len(below) // 2] > 3


def _headings(row: Row, separator: str | None, width: int, numeric: list[int]) -> list[str]:
    headings = [as_text(cell) for cell in row.cells]
    if _is_comment(row, separator):
        headings[0] = headings[0].lstrip("#/% ")
        headings = headings[1:] if separator == " " and not headings[0] else headings
    # R, and people who type a table, leave out the corner above the row labels.
    are_rows_named = numeric == list(range(1, width)) and not WORD_HEADING.fullmatch("".join(headings[:1]))
    are_rows_numbered = 0 in numeric and len(numeric) < width and width > 2
    if len(headings) == width - 1 > 0 and headings[0] and (are_rows_named or are_rows_numbered):
        return ["", *headings]
    return headings or [""]


def _distinct_names(headings: list[str], columns: int) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for column in range(columns):
        name = " ".join(headings[column].split()) if column < len(headings) else ""
        name = name or f"column {column + 1}"
        while name in names:
            name += f" ({column + 1})"
        names[name] = None
    return tuple(names)
