"""The figures in a lesson's text. `{name arguments}` is computed from the step's own view."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import core
from core.contexts import cells
from core.experiment import CLAIMS
from core.offsets import parallelogram
from core.spectrum import spectrum

from . import pipeline
from .formatting import number
from .options.correlation import DATA
from .options.geometry import CONTEXT_COUNT
from .options.option import View
from .options.shared import KIND, MEASURE
from .panels import experiment, measured_table, point_sets, skipgram, surface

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
    return pipeline.model(pipeline.recipe(view), "lesson", is_shown=False)


@figure
def score(view: View, measure: str, first: str, second: str) -> float:
    """In the table of the Measures page."""
    table = measured_table.from_typed(view)
    return core.compare(
        measured_table.shown(table, view), first, second, measure, smoothing=measured_table.smoothing(view)
    )


@figure
def cell(view: View, kind: str, word: str, context: str) -> str:
    return number(cells(model_of(view), kind, [word], [context])[0, 0], 2)


@figure
def coefficient(view: View, name: str, data: str = "", measure: str = "", kind: str = "") -> float:
    """Pearson or Spearman on the Correlation page, of the step's points or of others."""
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


@figure
def on_surface(view: View, name: str, first: str, second: str) -> float:
    """One of `core.surface.Properties`, for the cat table."""
    return getattr(surface.of_cat_table(CONTEXT_COUNT.of(view)).properties(first, second), name)


@figure
def divergence(view: View, first: str, second: str) -> float:
    """KL in the corpus, in nats."""
    counts = replace(model_of(view).vectors("counts"), log_base=math.e)
    return core.compare(counts, first, second, "kl")


@figure
def analogy_rank(view: View, kind: str, *words: str) -> float:
    return parallelogram(model_of(view).vectors(kind), *words).rank


@figure
def negatives(view: View) -> str:
    found = spectrum(model_of(view))
    return f"{found.negatives()} of {len(found.eigenvalues)}"


@figure
def error(view: View, product: str) -> str:
    return number(spectrum(model_of(view)).typical_errors[product][-1], 2)


@figure
def linearity(view: View, method: Any) -> str:
    return number(skipgram.linear_fit(skipgram.with_method(method, view)).r_squared, 3)


@figure
def verdicts(view: View, claim: str) -> str:
    """On how many tasks the claim with this number holds, is within noise, or is reversed."""
    name, tasks = list(CLAIMS)[int(claim) - 1], experiment.result(view).tasks.values()
    outcomes = Counter(task.differences[name].outcome for task in tasks)
    return ", ".join(f"{outcome} on {times}" for outcome, times in outcomes.items())


@figure
def agreement(view: View, *measure: str) -> str:
    """With WordSim353's similarity half."""
    return number(
        experiment.surveys_of(model_of(view), view)["Similarity"].agreement[" ".join(measure)].value, 2
    )
