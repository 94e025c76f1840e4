"""The points that the Correlation page can show, and the user's edits to them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

import core
from core import samples
from core.arrays import Array
from core.measures import Operands

from .. import pipeline, state
from ..options.correlation import ANSCOMBE, DATA, LEFT_OUT, MOVED, X_COLUMN, Y_COLUMN
from ..options.option import View
from ..options.shared import KIND, MEASURE


@dataclass(frozen=True, eq=False)
class PointSet:
    source: str
    """What exports say that the points are."""
    ids: tuple[str, ...]
    """They outlast a change of model, so a point stays left out."""
    labels: tuple[str, ...]
    x: Array
    y: Array
    titles: tuple[str, str]
    total: int
    sign: int = 1
    """−1 where y is a distance."""
    evaluation: core.Evaluation | None = None
    vectors: core.WordVectors | None = None

    @cached_property
    def correlation(self) -> core.Correlation:
        names = ("ratings", "scores") if self.evaluation else ("x values", "y values")
        return core.correlate(self.x, self.y, names)

    @cached_property
    def disagreements(self) -> list[int]:
        return self.correlation.disagreements(50, self.sign)

    @property
    def coverage(self) -> str:
        return f"{len(self.ids):,} of {self.total:,} {'pairs' if self.evaluation else 'points'}"

    def move_key(self, point: str, axis: int) -> str:
        """A typed value belongs to one column, or to one measure and one kind of vectors.

        Project files and links hold these keys.
        """
        if axis == 1 and self.evaluation and self.vectors:
            return f"{point} {core.MEASURES[self.evaluation.measure].label}, {self.vectors.label}"
        return f"{point} {self.titles[axis]}"

    def moved(self, view: View) -> "PointSet":
        moves = MOVED.of(view)
        if not moves or not self.ids:
            return self
        x, y = (
            np.array(
                [moves.get(self.move_key(point, axis), value) for point, value in zip(self.ids, values)],
                float,
            )
            for axis, values in enumerate((self.x, self.y))
        )
        if np.array_equal([x, y], [self.x, self.y], equal_nan=True):
            return self
        return replace(self, x=x, y=y, source=f"{self.source}; some values typed in")

    def edited(self, view: View) -> "PointSet":
        """This very set if no edit touches it."""
        points, out = self.moved(view), set(LEFT_OUT.of(view))
        kept = [n for n, point in enumerate(self.ids) if point not in out]
        if len(kept) == len(self.ids):
            return points
        ids, labels = (tuple(values[n] for n in kept) for values in (self.ids, self.labels))
        source = f"{points.source}; {len(self.ids) - len(kept):,} left out"
        return replace(points, source=source, ids=ids, labels=labels, x=points.x[kept], y=points.y[kept])


def of_view(view: View, model_of: Callable[[View], core.Model]) -> PointSet:
    data, measure = DATA.of(view), MEASURE.of(view)
    if data in ANSCOMBE:
        return anscombe(data)
    if data in state.materials("columns"):
        return _columns(data, view)
    if data == "lecture":
        found = core.evaluate(samples.cat_table(), samples.cat_ratings(), measure)
        return _rated(data, DATA.labels[data], samples.cat_table(), found)
    model, ratings = model_of(view), pipeline.ratings(data)
    vectors = model.vectors_or_default(KIND.of(view))
    measure = measure if core.MEASURES[measure].applies_to(vectors) else "cosine"
    return _rated(
        data, ratings.name, vectors, pipeline.evaluation(vectors, ratings, measure, pipeline.recipe(view))
    )


def anscombe(data: str) -> PointSet:
    x, y = np.array(samples.anscombe()[data.removeprefix("anscombe-")]).T
    numbers = range(1, len(x) + 1)
    ids, labels = tuple(f"{data}:{n}" for n in numbers), tuple(f"#{n}" for n in numbers)
    return PointSet(ANSCOMBE[data], ids, labels, x, y, ("x", "y"), len(x))


def chosen_columns(data: str, view: View) -> tuple[list[str], str, str]:
    """All columns of numbers in one of the user's tables, and the two that are chosen."""
    names = list(pipeline.contents(state.materials("columns")[data]).numbers)
    if len(names) < 2:
        raise core.InputError(
            "A correlation needs two columns of numbers. See how the file was read, under Files."
        )
    x, y = (
        option.of(view) if option.of(view) in names else usual
        for option, usual in zip((X_COLUMN, Y_COLUMN), names)
    )
    return names, x, y


def _columns(data: str, view: View) -> PointSet:
    material = state.materials("columns")[data]
    columns, (_, *titles) = pipeline.contents(material), chosen_columns(data, view)
    x, y = (columns.numbers[name] for name in titles)
    rows = np.flatnonzero(np.isfinite(x) & np.isfinite(y)).tolist()
    ids, labels = tuple(f"{data}:{row}" for row in rows), tuple(columns.labels[row] for row in rows)
    return PointSet(material.name, ids, labels, x[rows], y[rows], (titles[0], titles[1]), len(x))


def _rated(data: str, source: str, vectors: core.WordVectors, evaluation: core.Evaluation) -> PointSet:
    measure, found = core.MEASURES[evaluation.measure], evaluation.correlation
    ids = tuple(f"{data}:{row}" for row in evaluation.rows)
    labels = tuple(f"{first}–{second}" for first, second in evaluation.pairs)
    compared = Operands.of(vectors, measure).vectors
    titles = (
        "Invented rating" if data == "lecture" else "Human rating",
        f"{measure.label}, {compared.label}",
    )
    return PointSet(
        source, ids, labels, found.x, found.y, titles, evaluation.total, measure.sign, evaluation, vectors
    )
