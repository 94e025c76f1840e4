"""Numbers as people and spreadsheets write them: 8.5 and 8,5; 1,200 and 1.200 and 1 200."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError
from .notes import quoted

Cell = str | float
"""A float where a workbook holds a true number."""

_MARK_NAMES = {".": "point", ",": "comma"}
_UNITS = "%€$£¥ "
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'", "\u200e": None, "\u200f": None, "\u200b": None})


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(rf"[+-]?(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_POINT_TO_PYTHON = str.maketrans("", "", ", '")
_COMMA_TO_PYTHON = str.maketrans(",", ".", ". '")


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def is_number(cell: Cell) -> bool:
    return _readings(cell) != (None, None)


def read_numbers(
    cells: Iterable[Cell], decimal: str | None, *, separator: str | None, counts: bool = False
) -> tuple[dict[Cell, float], list[str]]:
    """The value of each distinct cell (NaN if it has none), and notes on the decimal mark.

    Cells that can be read in one way only settle the mark for those like 1.200, which can be read in two.
    """
    readings = {cell: _readings(cell) for cell in dict.fromkeys(cells)}
    marks = [decimal] if decimal else _marks_shown(readings.values())
    doubtful = [as_text(cell) for cell, pair in readings.items() if None not in pair and pair[0] != pair[1]]
    notes = []
    if doubtful and (len(marks) == 2 or (not marks and len({"." in cell for cell in doubtful}) == 2)):
        raise InputError(
            f"The table mixes points and commas in its numbers, so {quoted(doubtful[0])} can be read in two "
            "ways. Choose the decimal mark, or write all numbers alike."
        )
    if doubtful and not marks:
        has_hundreds = any(
            point == comma and 100 <= (point or 0) < 1000 for point, comma in readings.values()
        )
        used, other = (".", ",") if "." in doubtful[0] else (",", ".")
        is_decimal = (used == "." and separator == ",") or not (counts or has_hundreds)
        marks = [used if is_decimal else other]
        value = as_text(readings[doubtful[0]][marks == [","]] or 0.0)
        notes.append(f"{quoted(doubtful[0])} is read as {value}. If that is wrong, choose the decimal mark.")
    with_unit = (as_text(cell) for cell in readings if as_text(cell).strip(_UNITS) != as_text(cell))
    if example := next(filter(is_number, with_unit), None):
        notes.append(f"Signs of percent or money, as in {quoted(example)}, are left off.")
    marks = marks or ["."]
    values = {}
    for cell, (point, comma) in readings.items():
        number = point if "." in marks and point is not None else comma if "," in marks else None
        values[cell] = math.nan if number is None else number
    return values, [f"Decimal mark: {' and '.join(_MARK_NAMES[mark] for mark in marks)}.", *notes]


def _marks_shown(readings: Iterable[tuple[float | None, float | None]]) -> list[str]:
    return sorted(
        {"," if point is None else "." for point, comma in readings if (point is None) != (comma is None)}
    )


@lru_cache(maxsize=4096)
def _short_readings(text: str) -> tuple[float | None, float | None]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = text.strip(_UNITS)
    point = float(text.translate(_POINT_TO_PYTHON)) if _WITH_POINT.fullmatch(text) else None
    comma = float(text.translate(_COMMA_TO_PYTHON)) if _WITH_COMMA.fullmatch(text) else None
    return (None, None) if math.isinf(point or comma or 0) else (point, comma)


def _readings(cell: Cell) -> tuple[float | None, float | None]:
    """The value if the decimal mark is a point, and if it is a comma."""
    if not isinstance(cell, str):
        return cell, cell
    return _short_readings(cell) if len(cell) <= 60 else (None, None)
