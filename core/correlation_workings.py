"""The working of a rank, of Pearson's r and of Spearman's ρ."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .arrays import Array
from .correlation import Correlation, deviation_products, ranks
from .working import (
    SHORT_SUM,
    Working,
    chain,
    listing,
    long_sum_note,
    number,
    operand,
    plain,
    shown_terms,
    sum_steps,
    term_rows,
)

_RANKING = "Rank 1 is the largest value. Tied values share the mean of their ranks."
_SUMS = (r"\sum_i (x_i - \bar x)(y_i - \bar y)", r"\sum_i (x_i - \bar x)^2", r"\sum_i (y_i - \bar y)^2")
_PRODUCTS = ("(x − x̄)(y − ȳ)", "(x − x̄)²", "(y − ȳ)²")


def rank_working(values: Sequence[float] | Array, index: int) -> Working:
    """The rank of `values[index]`."""
    ranked = ranks(values)
    rank, title = float(ranked[index]), f"Rank of {plain(values[index])} among {len(values):,} values"
    name, formula = r"\mathrm{rank}", r"\mathrm{rank} = a + \frac{t + 1}{2}"
    if math.isnan(rank):
        note = "An undefined value has no rank."
        return Working(title, formula, tuple(chain(name, number(rank))), rank, notes=(note,))
    above, tied = np.count_nonzero(ranked < rank), np.count_nonzero(ranked == rank)
    steps = (
        rf"a = {above}, \quad t = {tied}",
        *chain(name, rf"{above} + \frac{{{tied} + 1}}{{2}}", number(rank)),
    )
    notes = ["a values are larger, and t are equal to this one, itself included.", _RANKING]
    if tied > 1:
        notes.append(f"Here {tied} values share the places {above + 1} to {above + tied}.")
    return Working(title, formula, steps, rank, notes=tuple(notes))


def pearson_working(correlation: Correlation, labels: Sequence[str] = ()) -> Working:
    """`labels` name the points in the table of a long sum."""
    x, y = correlation.x, correlation.y
    return _coefficient("Pearson's r", "r", x, y, correlation.pearson, correlation.problem, labels)


def spearman_working(correlation: Correlation, labels: Sequence[str] = ()) -> Working:
    """Pearson's working, on the ranks."""
    x, y = correlation.x_ranks, correlation.y_ranks
    working = _coefficient("Spearman's ρ", r"\rho", x, y, correlation.spearman, correlation.problem, labels)
    return replace(working, notes=(f"x and y are the ranks of the values. {_RANKING}", *working.notes))


def _coefficient(
    name: str, symbol: str, x: Array, y: Array, value: float, problem: str, labels: Sequence[str]
) -> Working:
    title, formula = f"{name} of {len(x):,} points", f"{symbol} = {_quotient(*_SUMS)}"
    if math.isnan(value):
        note = f"The value is undefined: {problem}."
        return Working(title, formula, tuple(chain(symbol, number(value))), value, notes=(note,))

    steps = [*listing("x =", x), *listing("y =", y)] if len(x) <= SHORT_SUM else []
    for letter, column in (("x", x), ("y", y)):
        steps += chain(
            rf"\bar {letter}", rf"\frac{{{number(column.sum())}}}{{{len(x)}}}", number(column.mean())
        )
    sums = deviation_products(x, y)
    shown = shown_terms(sums[0])
    dx, dy = ([f"({number(column[n])} - {operand(column.mean())})" for n in shown] for column in (x, y))
    written = [a + b for a, b in zip(dx, dy)], [f"{a}^2" for a in dx], [f"{b}^2" for b in dy]
    totals = [number(terms.sum()) for terms in sums]
    for left, texts, terms, total in zip(_SUMS, written, sums, totals):
        steps += sum_steps(rf"\textstyle{left}", texts, terms, total)
    steps += chain(symbol, _quotient(*totals), number(value))

    table = term_rows([labels[n] if len(labels) else f"point {n + 1}" for n in shown], (x, y), sums, shown)
    notes = (
        "x̄ and ȳ are the means. The divisor equals (n − 1) times the two standard deviations.",
        *long_sum_note(shown, len(x)),
    )
    header = ("point", "x", "y", *_PRODUCTS) if table else ()
    return Working(title, formula, tuple(steps), value, "", notes, header, table)


def _quotient(xy: str, xx: str, yy: str) -> str:
    return rf"\frac{{{xy}}}{{\sqrt{{{xx}}} \; \sqrt{{{yy}}}}}"
