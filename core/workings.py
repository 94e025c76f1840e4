"""The working of a distance or similarity, from the terms that the measure itself adds up."""

import math
import re

import numpy as np

from .arrays import Array
from .measures import Measure, Operands, Sum, Terms, get_measure
from .vectors import WordVectors
from .working import (
    SHORT_SUM,
    Working,
    base_note,
    chain,
    listing,
    logarithm,
    long_sum_note,
    number,
    operand,
    plain,
    result,
    shown_terms,
    some,
    sum_steps,
    term_rows,
)


def measure_working(
    vectors: WordVectors, first: str, second: str, measure: str, *, smoothing: float | None = None
) -> Working:
    """How `compare` comes to its score."""
    definition = get_measure(measure)
    operands = Operands.of(vectors, definition, smoothing)
    title = f"{definition.label} of {first} and {second}"
    unit = vectors.unit if definition.on_distributions else ""
    symbols = [rf"\sum_i {_term(part, 'x_i', 'y_i', vectors)}" for part in definition.sums]
    formula = f"{definition.symbol} = {_finish(definition, symbols)}"
    notes = [f"x is “{first}” and y is “{second}”. {_conventions(vectors, definition, operands)}"]
    if empty := _without_counts(vectors, operands, (first, second)):
        notes.append(f"“{empty[0]}” has no counts, so the value is undefined.")
        undefined = chain(definition.symbol, number(math.nan))
        return Working(title, formula, tuple(undefined), math.nan, unit, tuple(notes))

    rows = operands.vectors.index(first), operands.vectors.index(second)
    terms = operands.terms_by_column(definition, *rows)
    value = float(terms.scores[0])
    # The lengths in a cosine only scale it; the other measures add all their sums.
    shown = shown_terms(terms.values[0] if measure == "cosine" else np.abs(terms.values).sum(axis=0))
    is_bare_sum = definition.latex == "#0"
    steps = _distribution_steps(operands, rows, terms) if definition.on_distributions else []
    for part, symbol, values, total in zip(definition.sums, symbols, terms.values, terms.totals):
        written = [_term(part, operand(terms.x[n]), operand(terms.y[n]), vectors) for n in shown]
        if is_bare_sum:
            steps += sum_steps(definition.symbol, written, values, result(value, unit))
        else:
            steps += sum_steps(rf"\textstyle{symbol}", written, values, number(total[0]))
    if not is_bare_sum:
        filled = _finish(definition, [number(total[0]) for total in terms.totals])
        steps += chain(definition.symbol, filled, result(value, unit))

    labels = operands.vectors.column_labels
    notes += _special_cases(definition, terms, labels, first, second) + long_sum_note(shown, len(labels))
    table = term_rows([labels[n] for n in shown], (terms.x, terms.y), terms.values, shown)
    column = "context" if operands.vectors.contexts else "dimension"
    header = (column, "x", "y", *(part.label for part in definition.sums)) if table else ()
    return Working(title, formula, tuple(steps), value, unit, tuple(notes), header, table)


def blocking_zeros(vectors: WordVectors, first: str, second: str) -> tuple[str, ...]:
    """The contexts that `first` has and `second` lacks: each makes unsmoothed KL(first ‖ second) infinite."""
    kl = get_measure("kl")
    operands = Operands.of(vectors, kl, 0)
    if _without_counts(vectors, operands, (first, second)):
        return ()
    counts = operands.vectors
    terms = operands.terms_by_column(kl, counts.index(first), counts.index(second))
    return _infinite(terms, counts.column_labels)


def _infinite(terms: Terms, labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(labels[n] for n in np.flatnonzero(np.isinf(terms.values[0])))


def _without_counts(vectors: WordVectors, operands: Operands, words: tuple[str, str]) -> list[str]:
    return [
        word
        for word in words
        if word in vectors.undefined or np.isnan(operands.divisors[operands.vectors.index(word)])
    ]


def _term(part: Sum, x: str, y: str, vectors: WordVectors) -> str:
    return part.latex.replace("#x", x).replace("#y", y).replace(r"\log", logarithm(vectors.log_base))


def _finish(measure: Measure, sums: list[str]) -> str:
    return re.sub(r"#(\d)", lambda place: sums[int(place[1])], measure.latex)


def _conventions(vectors: WordVectors, measure: Measure, operands: Operands) -> str:
    direction = "Larger is closer." if measure.larger_is_closer else "Smaller is closer."
    if measure.on_distributions:
        added = f", with {plain(operands.added)} added to every count," if operands.added else ""
        rows = f"Each is the word's row of counts n{added} divided by its sum."
        return f"{rows} {base_note(vectors.log_base)} {direction}"
    in_unit = f", in {vectors.unit}" if vectors.kind in ("pmi", "ppmi") else ""
    return f"The vectors are rows of {vectors.label}{in_unit}. {direction}"


def _distribution_steps(operands: Operands, rows: tuple[int, int], terms: Terms) -> list[str]:
    """From counts to probabilities."""
    counts, steps = operands.vectors, []
    added = f" + {number(operands.added)}" if operands.added else ""
    for name, row, shares in zip("xy", rows, (terms.x, terms.y)):
        divisor = number(operands.divisors[row])
        if counts.dimensions <= SHORT_SUM:
            cells: Array = counts.rows([row])[0] + operands.added
            steps += listing(rf"{name} = \frac{{1}}{{{divisor}}}", cells, shares)
        else:
            total = number(counts.row_sums[row]) + (added and rf"{added} \cdot {counts.dimensions}")
            steps += chain(f"{name}_i", *(rf"\frac{{n_i{added}}}{{{below}}}" for below in (total, divisor)))
    return steps


def _special_cases(
    measure: Measure, terms: Terms, labels: tuple[str, ...], first: str, second: str
) -> list[str]:
    if not measure.on_distributions:
        zero = [word for word, row in ((first, terms.x), (second, terms.y)) if not row.any()]
        is_undefined = zero and np.isnan(terms.scores[0])
        return [f"The vector of “{zero[0]}” has length 0, so the value is undefined."] if is_undefined else []
    notes = [] if terms.x.all() and terms.y.all() else ["A term that begins with 0 counts as 0."]
    if zeros := _infinite(terms, labels):
        has, lacks = (second, first) if measure.name == "reverse-kl" else (first, second)
        notes.append(
            f"“{has}” occurs with {some(zeros)}, and “{lacks}” never does. "
            "Dividing by that zero makes the value infinite; smoothing removes it."
        )
    return notes
