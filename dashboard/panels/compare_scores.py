"""Compare: agreement with ratings, of A against B and along one setting."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

import core
from core.comparing import SWEEPS, ScoreComparison, sweep_change
from core.exploring_workings import difference_working

from .. import pipeline, state
from ..charts.comparison import difference_chart, sweep_chart
from ..formatting import interval
from ..options.compare import SWEPT
from ..options.option import View
from ..options.shared import RATINGS
from ..widgets import chart, controls, layout, table, text, words, working
from ..widgets.table import Cell, Row
from . import pinning, word_lists

_PAIRS_LISTED = 8


def _ratings_input() -> core.Ratings:
    return pipeline.ratings(controls.built_in_or_own("Ratings", RATINGS, "ratings", width=layout.wide(200)))


def _spearman(found: core.Evaluation, *name: object) -> View:
    labels = [" – ".join(pair) for pair in found.pairs]
    return working.offer(partial(core.spearman_working, found.correlation, labels), "spearman", *name)


def _is_defined(*evaluations: core.Evaluation) -> bool:
    undefined = [found for found in evaluations if math.isnan(found.spearman)]
    if undefined:
        text.problem(
            f"Spearman: {undefined[0].problem}. Choose other ratings, or add your own under Your files."
        )
    return not undefined


def _sign_note(measure: str) -> None:
    if not core.MEASURES[measure].larger_is_closer:
        text.write("This is a distance, so a more negative Spearman is better.", style="quiet")


def draw_ratings() -> None:
    pair = pinning.models()
    with layout.row():
        ratings = _ratings_input()
        a, b = pair.vectors_input()
        measure = word_lists.measure_input([a, b])
        pinning.buttons(pair)
    pinning.describe(pair)
    key = (pair.of_a.key, a.kind, b.kind, ratings, measure)
    scores = pipeline.slow("Scoring", key, lambda progress: core.compare_scores(a, b, ratings, measure))
    if not _is_defined(scores.a, scores.b):
        return
    left, right = st.columns(2)
    with left:
        pick = working.offer(partial(difference_working, scores), "difference")
        row = [
            Cell(scores.a.spearman, _spearman(scores.a, "A"), 3),
            Cell(scores.b.spearman, _spearman(scores.b, "B"), 3),
            Cell(scores.difference, pick, 3, style="best"),
            *(Cell(end, pick, 3) for end in (scores.low, scores.high)),
        ]
        title = f"Spearman on the same {scores.a.used:,} of {scores.a.total:,} pairs"
        table.table("scores", ["A", "B", "B's lead", "95%: from", "to"], [row], title=title)
        _sign_note(measure)
        if math.isnan(scores.low):
            text.note("There are too few pairs for an interval.")
        else:
            verdict = (
                f"{scores.winner} agrees better." if scores.winner else "These pairs cannot tell A from B."
            )
            canvas = layout.canvas(0.5, less=8)
            chart.chart(
                "difference", difference_chart(scores, [pick], replace(canvas, height=210)), title=verdict
            )
    with right:
        _disagreements((a, b), scores)
    if state.get(RATINGS) in state.materials("ratings"):
        text.try_this("give B another window. A lead counts only if its interval leaves out 0.")
    else:
        text.try_this(
            "WordSim353's similarity half, then its relatedness half. They may favour different windows."
        )


def _disagreements(sides: tuple[core.WordVectors, core.WordVectors], scores: ScoreComparison) -> None:
    rows: list[Row] = []
    for place in scores.disagreements(_PAIRS_LISTED):
        first, second = scores.a.pairs[place]
        cells = [
            Cell(found.correlation.y[place], working.of_score(vectors, first, second, found.measure, name), 3)
            for name, vectors, found in zip("AB", sides, (scores.a, scores.b))
        ]
        rows.append([f"{first} – {second}", Cell(scores.a.correlation.x[place], decimals=2), *cells])
    table.table(
        "disagreements", ["Pair", "Rating", "A", "B"], rows, title="Pairs that they rank most differently"
    )


def draw_sweep() -> None:
    model, recipe = pipeline.model(), pipeline.recipe()
    with layout.row():
        name = controls.segments("Vary", SWEPT)
        ratings = _ratings_input()
        vectors = words.vectors_input(model)
        measure = word_lists.measure_input([vectors])
    if not _is_defined(pipeline.evaluation(vectors, ratings, measure)):
        return
    build, now = pipeline.builder(recipe), getattr(model.settings, name)
    values = tuple(filter(None, {*SWEEPS[name], now}))
    found = pipeline.slow(
        "Sweeping",
        (name, ratings, vectors.kind, measure),
        lambda progress: core.sweep(
            build,
            recipe.settings,
            name,
            ratings,
            values=values,
            kind=vectors.kind,
            measure=measure,
            progress=progress,
        ),
    )
    picks = [_spearman(evaluation, name, value) for value, evaluation in found.items()]
    left, right = st.columns([0.6, 0.4])
    with left:
        one = next(iter(found.values()))
        figure = sweep_chart(SWEPT.labels[name], found, picks, layout.canvas(0.6, less=1))
        pairs = f"{ratings.name}: the same {one.used:,} of {one.total:,} pairs"
        chart.chart("sweep", figure, title=pairs)
    with right:
        rows: list[Row] = [
            [
                Cell(
                    value,
                    sweep_change(recipe.settings, name, value, max(values)),
                    style="chosen" if value == now else "",
                ),
                Cell(evaluation.spearman, pick, 3),
                interval(evaluation.correlation.spearman_interval),
            ]
            for (value, evaluation), pick in zip(found.items(), picks)
        ]
        table.table(
            "sweep-scores",
            [SWEPT.labels[name], "Spearman", "95% interval"],
            rows,
            title="Click a value to use it",
            about=pairs,
        )
        _sign_note(measure)
        text.write("The best of several tries flatters itself. Check it on other ratings.", style="quiet")
