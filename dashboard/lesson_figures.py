"""The figures in a lesson's text. `{name arguments}` is computed from the step's own view."""

import re
from collections.abc import Callable

import core
from core.contexts import cells

from . import pipeline
from .formatting import number
from .options.correlation import DATA
from .options.option import View
from .options.shared import KIND, MEASURE
from .panels import measured_table, point_sets

Figure = Callable[..., float | str]
FIGURES: dict[str, Figure] = {}


def figure(compute: Figure) -> Figure:
    """Make a function of the view and of words a figure, under its own name."""
    FIGURES[compute.__name__] = compute
    return compute


def filled(text: str, view: View) -> str:
    def value(placeholder: re.Match[str]) -> str:
        name, *arguments = placeholder[1].split()
        result = FIGURES[name](view, *arguments)
        return result if isinstance(result, str) else number(result)

    return re.sub(r"\{([^{}]+)\}", value, text)


def model_of(view: View) -> core.Model:
    return pipeline.model(pipeline.recipe(view), "lesson")


@figure
def score(view: View, measure: str, first: str, second: str) -> float:
    """In the table of the Measures page."""
    table = measured_table.from_typed(view)
    return core.compare(
        measured_table.shown(table, view), first, second, measure, smoothing=measured_table.smoothing(view)
    )


@figure
def cell(view: View, kind: str, word: str, context: str) -> float:
    return float(cells(model_of(view), kind, [word], [context])[0, 0])


@figure
def coefficient(view: View, name: str, data: str = "", measure: str = "", kind: str = "") -> float:
    """ "pearson" or "spearman" on the Correlation page, of the step's points or of others."""
    view = (
        view
        | DATA.to(data or DATA.of(view))
        | MEASURE.to(measure or MEASURE.of(view))
        | KIND.to(kind or KIND.of(view))
    )
    return getattr(point_sets.of_view(view, model_of).edited(view).correlation, name)


@figure
def pairs_used(view: View) -> str:
    return point_sets.of_view(view, model_of).coverage
