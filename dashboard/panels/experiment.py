"""The paper's experiment, and the question that it leaves open."""

from collections.abc import Iterable

import streamlit as st

import core
from core.experiment import Estimate, Experiment, run_experiment
from core.summed_difference import Survey, survey_measures

from .. import pipeline, state
from ..charts.bar_panels import Panel, bar_panels
from ..formatting import interval, number
from ..options import w_and_c as options
from ..options.option import View
from ..widgets import controls, layout, text
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table
from .claims import lacks
from .skipgram import least_squares, with_method

_VERDICT_STYLES = {"holds": "best", "reversed": "chosen"}
_CLAIMS_WHEN_PRESENTING = 3


def result(view: View | None = None) -> Experiment:
    recipe = with_method("lsq", view)
    build = pipeline.builder(recipe)
    return pipeline.slow(
        "The paper's experiment",
        None,
        lambda progress: run_experiment(build, recipe.settings, progress=progress),
        recipe,
    )


def experiment() -> None:
    if lacks(model := least_squares(), sentences=True):
        return
    if not state.get(options.RUN):
        text.write(
            f"Three methods learn {model.settings.dimensions} dimensions from the "
            f"same {model.text()[0].token_count:,} tokens: "
            "word2vec, least squares with W = C, and least squares. "
            "Each is scored on relatedness, similarity and analogies."
        )
        controls.button("Run the paper's experiment", options.RUN.to(True), type="primary")
        text.fine_print("word2vec takes longest. You can use the other pages meanwhile.")
        return
    found = result()
    claims = found.claims[: _CLAIMS_WHEN_PRESENTING if state.presenting() else None]
    rows = [
        f"{row} · {number(timing.seconds, 1 if timing.seconds < 10 else 0)} s"
        for row, timing in found.timings.items()
    ]
    panels = [_panel(name, task.used, task.total, task.scores.values()) for name, task in found.tasks.items()]
    chart("Scores of the experiment", bar_panels(layout.canvas(less=len(claims) * 1.05 - 1), rows, panels))
    verdicts: list[Row] = [
        [claim, *(_verdict(task.differences[claim]) for task in found.tasks.values())] for claim in claims
    ]
    table("Verdicts", ["Claim", *found.tasks], verdicts)
    text.fine_print(
        "Spearman of the cosine on WordSim353's halves; accuracy on the Google analogies; 95% intervals. "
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


def surveys_of(model: core.Model, view: View | None = None) -> dict[str, Survey]:
    return pipeline.slow(
        "Scoring the measures", None, lambda _: survey_measures(model), pipeline.recipe(view)
    )


def summed_difference() -> None:
    surveys = surveys_of(model := pipeline.model())
    panels = [_panel(name, half.used, half.total, half.agreement.values()) for name, half in surveys.items()]
    similarity = surveys["Similarity"]
    picture, beside = st.columns([0.66, 0.34])
    with picture:
        chart(
            "Measures on WordSim353",
            bar_panels(layout.canvas(0.66, less=-2), list(similarity.agreement), panels, same_scale=True),
        )
    with beside:
        _answer(similarity)
        text.fine_print(
            "Spearman with WordSim353's halves and its 95% interval, with the sign of distances turned: "
            "higher is better. "
            "The summed difference is | Σ (wᵢ − wⱼ) |, in "
            f"{'the imported vectors' if 'imported' in model.kinds else 'W'}."
        )
        text.try_this("switch to PPMI in the sidebar: the cosine gains. Does the summed difference?")


def _answer(similarity: Survey) -> None:
    lead = similarity.against_cosine
    if lead.outcome == "undefined":
        text.problem(
            f"Undefined: {similarity.used} rated pairs are too few, or all score alike. "
            "Use a larger English corpus."
        )
        return
    verdict = {"holds": "beats the cosine", "reversed": "is worse than the cosine"}.get(
        lead.outcome, "is within noise of the cosine"
    )
    text.write(
        "On similarity it ",
        text.bold(verdict),
        f": {number(lead.value, 2)} ({interval((lead.low, lead.high))}).",
    )
    text.write(
        "The sign of each column is arbitrary, and the sum depends on it. With random signs it scores ",
        text.bold(interval(similarity.over_signs)),
        ", while no other measure moves.",
    )
