"""Pearson's r and Spearman's ρ, with intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from .arrays import Array, largest
from .errors import InputError

FEWEST_POINTS = 3

_ROUNDING = 1e-11
Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, eq=False)
class Correlation:
    """Undefined figures are NaN, and `problem` says why."""

    x: Array
    y: Array
    x_ranks: Array
    y_ranks: Array
    pearson: float
    spearman: float
    problem: str = ""

    @property
    def pearson_interval(self) -> tuple[float, float]:
        """95%, by Fisher's z."""
        return _fisher_interval(self.pearson, len(self.x), 1)

    @property
    def spearman_interval(self) -> tuple[float, float]:
        """95%, by Fisher's z with the variance (1 + ρ²/2) / (n − 3) of Bonett and Wright (2000)."""
        return _fisher_interval(self.spearman, len(self.x), 1 + self.spearman**2 / 2)

    @property
    def rank_gaps(self) -> Array:
        return np.abs(self.x_ranks - self.y_ranks)

    def disagreements(self, n: int, sign: int = 1) -> list[int]:
        """The n points whose ranks agree worst, worst first. With sign −1, opposite ranks agree."""
        return largest((self if sign > 0 else correlate(self.x, -self.y)).rank_gaps, n).tolist()


def ranks(values: Sequence[float] | Array) -> Array:
    """Rank 1 is the largest. Ties, also those broken by rounding error alone, share their mean rank."""
    values = np.asarray(values, np.float64)
    order = np.argsort(-values, kind="stable")
    above, below = values[order][:-1], values[order][1:]
    finite = np.abs(values[np.isfinite(values)])
    floor = 1e-3 * _ROUNDING * finite.max(initial=0)
    is_new = np.concatenate([[True], ~np.isclose(above, below, rtol=_ROUNDING, atol=floor)])[: len(values)]
    firsts = np.flatnonzero(is_new)
    sizes = np.diff(firsts, append=len(values))
    result = np.empty(len(values))
    result[order] = np.repeat(firsts + (sizes + 1) / 2, sizes)
    return np.where(np.isnan(values), np.nan, result)


def deviation_products(x: Array, y: Array) -> tuple[Array, Array, Array]:
    """The terms of Pearson's three sums: (x − x̄)(y − ȳ), (x − x̄)² and (y − ȳ)²."""
    dx, dy = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
    return dx * dy, dx * dx, dy * dy


def pearson(x: Array, y: Array) -> Array:
    """r along the last axis."""
    xy, xx, yy = (terms.sum(axis=-1) for terms in deviation_products(x, y))
    return np.clip(xy / np.sqrt(xx * yy), -1, 1)


def fitted_line(x: Array, y: Array) -> tuple[float, float]:
    """Slope and intercept of the least-squares line of y on x."""
    xy, xx, _ = deviation_products(x, y)
    slope = float(xy.sum() / xx.sum())
    return slope, float(y.mean() - slope * x.mean())


def correlate(
    x: Sequence[float] | Array, y: Sequence[float] | Array, names: tuple[str, str] = ("x values", "y values")
) -> Correlation:
    """Both coefficients. `names` are what a problem calls the two columns."""
    x, y = np.asarray(x, np.float64), np.asarray(y, np.float64)
    if len(x) != len(y):
        raise InputError(f"There are {len(x)} {names[0]} and {len(y)} {names[1]}. Give as many of each.")
    x_ranks, y_ranks = ranks(x), ranks(y)
    r = rho = math.nan
    constant = [name for name, ranked in zip(names, (x_ranks, y_ranks)) if len(set(ranked.tolist())) == 1]
    if len(x) < FEWEST_POINTS:
        problem = "too few for a correlation"
    elif constant:
        problem = f"all {constant[0]} are equal"
    elif not np.isfinite([x, y]).all():
        rho, problem = float(pearson(x_ranks, y_ranks)), "a value is infinite or undefined"
    else:
        r, rho, problem = float(pearson(x, y)), float(pearson(x_ranks, y_ranks)), ""
    return Correlation(x, y, x_ranks, y_ranks, r, rho, problem)


def _fisher_interval(r: float, n: int, variance_factor: float) -> tuple[float, float]:
    if n <= 3 or math.isnan(r):
        return math.nan, math.nan
    if abs(r) == 1:
        return r, r
    margin = Z_95 * math.sqrt(variance_factor / (n - 3))
    return math.tanh(math.atanh(r) - margin), math.tanh(math.atanh(r) + margin)
