"""The paper's experiment, and the question that it leaves open."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

import core
from core.experiment import WITHOUT_WORD2VEC, Estimate, Experiment, run_experiment
from core.optional import has_gensim
from core.summed_difference import Survey, survey_measures

from .. import pipeline, state
from ..charts.bar_panels import Panel, bar_panels
from ..formatting import interval, number
from ..options import w_and_c as options
from ..options.option import Option, View
from ..options.shared import ANALOGIES, RATINGS
from ..widgets import controls, layout, text
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table
from .claims import lacks
from .skipgram import least_squares, with_method

_VERDICT_STYLES = {"holds": "best", "reversed": "chosen"}
_CLAIMS_WHEN_PRESENTING = 3
_USUAL_RATINGS = "WordSim353's halves"


def _own_ratings(view: View) -> core.Ratings | None:
    """The paper's sets are used unless the user's own are chosen."""
    return pipeline.ratings(name) if (name := RATINGS.of(view)) in state.materials("ratings") else None


def _as_tasks(own: core.Ratings | None) -> dict[str, core.Ratings] | None:
    return None if own is None else {"Your ratings": own}


def _name_of(option: Option[str], role: str, usual: str) -> str:
    """Of the chosen data, without reading it."""
    own = state.materials(role).get(state.get(option))
    return own.name if own else usual


def _rated_on() -> str:
    return _name_of(RATINGS, "ratings", _USUAL_RATINGS)


def _choose_own(*, with_analogies: bool) -> float:
    """Offers a choice to a user who has brought files. Returns how many lines of text that took."""
    ratings = {name: own.name for name, own in state.materials("ratings").items()}
    has_questions = with_analogies and bool(state.materials("analogies"))
    if not (ratings or has_questions):
        return 0
    with layout.row():
        if ratings:
            offered = {RATINGS.default: _USUAL_RATINGS} | ratings
            controls.select("Ratings", RATINGS, offered, width=layout.wide(230))
        if has_questions:
            controls.built_in_or_own("Questions", ANALOGIES, "analogies", width=layout.wide(230))
    return 3


def result(view: View) -> Experiment:
    recipe, own, questions = (
        with_method("lsq", view),
        _own_ratings(view),
        pipeline.analogies(ANALOGIES.of(view)),
    )
    run = partial(
        run_experiment, pipeline.builder(recipe), recipe.settings, ratings=_as_tasks(own), analogies=questions
    )
    return pipeline.slow(
        "The paper's experiment", (own, questions), lambda progress: run(progress=progress), recipe
    )


def experiment() -> None:
    if lacks(model := least_squares(), sentences=True):
        return
    taken = _choose_own(with_analogies=True)
    questions = _name_of(ANALOGIES, "analogies", ANALOGIES.labels[ANALOGIES.default])
    if not state.get(options.RUN):
        methods = "word2vec, " * has_gensim() + "least squares with W = C, and least squares"
        text.write(
            f"These methods learn {model.settings.dimensions} dimensions from the "
            f"same {model.text()[0].token_count:,} tokens: {methods}. "
            f"Each is scored on {_rated_on()} and on {questions}."
        )
        controls.button("Run the paper's experiment", options.RUN.to(True), type="primary")
        if has_gensim():
            text.fine_print("word2vec takes longest. You can use the other pages meanwhile.")
        else:
            text.note(WITHOUT_WORD2VEC)
        return
    found = result(state.visitor().view)
    claims = found.claims[: _CLAIMS_WHEN_PRESENTING if state.presenting() else None]
    rows = [
        f"{row} · {number(timing.seconds, 1 if timing.seconds < 10 else 0)} s"
        for row, timing in found.timings.items()
    ]
    panels = [_panel(name, task.used, task.total, task.scores.values()) for name, task in found.tasks.items()]
    chart(
        "Scores of the experiment",
        bar_panels(layout.canvas(less=len(claims) * 1.05 - 1 + taken), rows, panels),
    )
    verdicts: list[Row] = [
        [claim, *(_verdict(task.differences[claim]) for task in found.tasks.values())] for claim in claims
    ]
    table("Verdicts", ["Claim", *found.tasks], verdicts)
    text.fine_print(
        f"Spearman of the cosine on {_rated_on()}; accuracy on {questions}; 95% intervals. "
        f"{found.tokens:,} tokens, "
        f"d = {found.settings.dimensions}. "
        "A verdict needs the paired interval of the difference to leave out 0. ",
        " ".join(found.notes),
    )
    if not state.presenting():
        with layout.folded("All figures, with their intervals") as is_open:
            if is_open:
                _all_figures(found)


def _panel(name: str, used: int, total: int, scores: Iterable[Estimate]) -> Panel:
    values, *ends = zip(*((score.value, score.low, score.high) for score in scores))
    return Panel(f"{name}\n{used:,} of {total:,} known", values, intervals=list(zip(*ends)))


def _verdict(difference: Estimate) -> Cell:
    size = (
        ""
        if difference.outcome == "undefined"
        else "+" * (difference.value > 0) + number(difference.value, 3)
    )
    return Cell(difference.outcome, aside=size, style=_VERDICT_STYLES.get(difference.outcome, ""))


def _all_figures(found: Experiment) -> None:
    rows: list[Row] = [
        [
            task_name,
            name,
            *(Cell(figure, decimals=3) for figure in (each.value, each.low, each.high)),
            task.used,
        ]
        for task_name, task in found.tasks.items()
        for name, each in (task.scores | task.differences).items()
    ]
    table(
        "The experiment", ["Task", "Vectors, or claim", "Score, or difference", "From", "To", "Known"], rows
    )


def surveys_of(model: core.Model, view: View) -> dict[str, Survey]:
    own = _own_ratings(view)
    return pipeline.slow(
        "Scoring the measures", own, lambda _: survey_measures(model, _as_tasks(own)), pipeline.recipe(view)
    )


def summed_difference() -> None:
    taken = _choose_own(with_analogies=False)
    surveys = surveys_of(model := pipeline.model(), state.visitor().view)
    panels = [_panel(name, half.used, half.total, half.agreement.values()) for name, half in surveys.items()]
    *_, (task, last) = surveys.items()
    source = "the imported vectors" if "imported" in model.kinds else "W"
    picture, beside = st.columns([0.66, 0.34])
    with picture:
        chart(
            "Measures against ratings",
            bar_panels(layout.canvas(0.66, less=taken - 2), list(last.agreement), panels, same_scale=True),
        )
    with beside:
        _answer(f"On {task.lower()}, in {source},", last)
        text.fine_print(
            f"Spearman with {_rated_on()} and its 95% interval, with the sign of distances turned: "
            "higher is better. The summed difference is | Σ (wᵢ − wⱼ) |."
        )
        if "imported" not in model.kinds and model.settings.method != "word2vec":
            text.try_this("switch to PPMI in the sidebar: the cosine gains. Does the summed difference?")


def _answer(where: str, survey: Survey) -> None:
    lead = survey.against_cosine
    if lead.outcome == "undefined":
        text.problem(
            f"Undefined: {survey.used} rated pairs are too few, or all score alike. "
            "Add text, or ratings in the corpus's language."
        )
        return
    verdict = {"holds": "beats the cosine", "reversed": "is worse than the cosine"}.get(
        lead.outcome, "is within noise of the cosine"
    )
    text.write(
        f"{where} it ",
        text.bold(verdict),
        f": {number(lead.value, 2)} ({interval((lead.low, lead.high))}).",
    )
    text.write(
        "The sign of each column is arbitrary, and the sum depends on it. With random signs it scores ",
        text.bold(interval(survey.over_signs)),
        ", while no other measure moves.",
    )
