"""A number with the way to it, and the typesetting that all such workings share."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, largest
from .phrases import listed

LINE_WIDTH = 70
"""Characters that read on a projector."""
SHORT_SUM = 6
"""Sums of up to this many terms are written out."""

_TERMS_SHOWN, _WHOLE_TABLE = 8, 12
_INDENT = r"\quad {}"
_FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")

Row = tuple[str | float, ...]


@dataclass(frozen=True)
class Working:
    """Enough to redo a number with a calculator. Users' words stand in the plain text, never in LaTeX."""

    title: str
    formula: str
    """LaTeX, in symbols."""
    steps: tuple[str, ...]
    """LaTeX lines with the numbers put in. The last ends in the value and its unit."""
    value: float
    unit: str = ""
    notes: tuple[str, ...] = ()
    terms_header: tuple[str, ...] = ()
    terms: tuple[Row, ...] = ()
    """The largest terms of a long sum. The last row adds up all the others."""


def plain(value: float) -> str:
    """A number for plain text: four decimals, and more where it takes more to show four digits."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value and not 1e-9 <= abs(value) < 1e15:
        return f"{value:.4g}".replace("-", "−")
    decimals = max(4, 3 - math.floor(math.log10(abs(value)))) if value else 1
    return f"{value + 0.0:.{decimals}f}".rstrip("0").rstrip(".").replace("-", "−")


def number(value: float) -> str:
    """A number in LaTeX."""
    if math.isnan(value):
        return r"\text{undefined}"
    digits = plain(value).replace("−", "-").replace("∞", r"\infty")
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", digits)


def operand(value: float) -> str:
    """A number that can stand beside any operator."""
    latex = number(value)
    return f"({latex})" if value < 0 or "^" in latex else latex


def result(value: float, unit: str = "") -> str:
    return number(value) + (rf"\ \text{{{unit}}}" if unit and math.isfinite(value) else "")


def logarithm(base: float) -> str:
    return r"\ln" if base == math.e else r"\log_2"


def base_note(base: float) -> str:
    if base == math.e:
        return "Logarithms are natural ones, so the unit is nats."
    return "Logarithms are to base 2, so the unit is bits. On a calculator, log₂ a = ln a / ln 2."


def width(latex: str) -> int:
    """About how many characters wide a line is when typeset."""
    latex = re.sub(r"[_^]\{([^{}]*)\}", r"\1", latex)
    latex = _FRACTION.sub(lambda parts: max(parts.groups(), key=width), latex)
    latex = re.sub(r"\\(?:text|mathrm|bar)\b|[{}_^]", "", re.sub(r"\\(log|ln|cos|max)", r"\1", latex))
    return len(re.sub(r"\\[a-zA-Z]+|\\.", "#", latex))


def _lines(parts: Sequence[str]) -> list[str]:
    """The parts in order, on as few lines as they fit."""
    filled = [parts[0]]
    for part in parts[1:]:
        if _fits(filled[-1], part):
            filled[-1] += f" {part}"
        else:
            filled.append(_INDENT + part)
    return filled


def _fits(*parts: str) -> bool:
    return width(" ".join(parts)) <= LINE_WIDTH


def chain(start: str, *sides: str | Sequence[str]) -> list[str]:
    """start = side = side …, where a list is a sum. A side that repeats the one before it is left out."""
    filled, before = [start], [start]
    for side in sides:
        terms = [side] if isinstance(side, str) else list(side)
        if terms == before:
            continue
        parts = [f"= {terms[0]}", *(f"+ {term}" for term in terms[1:])]
        # A line that ended in the first term of a new sum would read as a false equation.
        if before == [start] or _fits(filled[-1], *parts):
            filled[-1:] = _lines([filled[-1], *parts])
        else:
            filled += _lines([_INDENT + parts[0], *parts[1:]])
        before = terms
    return filled


def listing(start: str, *vectors: Array) -> list[str]:
    """start (a, b, …) = (c, d, …), for short vectors."""
    parts = [start]
    for place, values in enumerate(vectors):
        entries = [f"{number(value)}," for value in values]
        entries[-1] = entries[-1][:-1] + ")"
        entries[0] = ("= (" if place else "(") + entries[0]
        whole = " ".join(entries)
        parts += [whole] if width(whole) <= LINE_WIDTH - 10 else entries
    return _lines(parts)


def shown_terms(sizes: Array) -> Array:
    """Which terms of a sum are shown: all of a short one in their order, else the largest."""
    if len(sizes) <= SHORT_SUM:
        return np.arange(len(sizes))
    return largest(np.abs(sizes), len(sizes) if len(sizes) <= _WHOLE_TABLE else _TERMS_SHOWN)


def sum_steps(symbol: str, written: Sequence[str], values: Array, total: str) -> list[str]:
    """A sum of `values`. `written` has the `shown_terms` with their numbers put in."""
    if len(values) <= SHORT_SUM:
        return chain(symbol, written, [operand(value) for value in values], total)
    return chain(symbol, [*written[:2], r"\cdots"], total)


def term_rows(
    labels: Sequence[str], inputs: Sequence[Array], sums: Sequence[Array], shown: Array
) -> tuple[Row, ...]:
    """The table of a long sum. `labels` name the terms at `shown`."""
    others = len(sums[0]) - len(shown)
    if len(sums[0]) <= SHORT_SUM:
        return ()
    rows: list[Row] = [
        (label, *(float(column[n]) for column in (*inputs, *sums))) for label, n in zip(labels, shown)
    ]
    rest = (float(np.delete(values, shown).sum()) for values in sums)
    if others:
        rows.append((f"the other {others:,}", *[""] * len(inputs), *rest))
    return tuple(rows)


def long_sum_note(shown: Array, size: int) -> list[str]:
    note = (
        f"Of {size:,} terms, the table has the {len(shown)} largest. Each sum is those plus all the others."
    )
    return [note] if len(shown) < size else []


def some(names: Sequence[str], most: int = 5) -> str:
    """A few names in quotes, and how many more there are."""
    return listed((f"“{name}”" for name in names), most)
