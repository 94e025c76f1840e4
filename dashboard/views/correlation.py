"""Correlation: Pearson beside Spearman."""

import streamlit as st

import core
from core.phrases import listed
from core.scoreboard import scoreboard
from core.vectors import KIND_LABELS
from dashboard import pipeline, state
from dashboard.options.correlation import ANSCOMBE, CHOSEN, DATA, SECTION, X_COLUMN, Y_COLUMN
from dashboard.options.shared import KIND, MEASURE, RATINGS
from dashboard.panels import point_panels, point_sets, uploads
from dashboard.widgets import controls, layout, text, words
from dashboard.widgets.table import Cell, Row, table

LEADS = {
    "points": "Pearson asks how well the points fit a straight line. Spearman asks the same of their ranks.",
    "anscombe": (
        "Four sets with the same Pearson r and the same line. Only the pictures, and Spearman, differ."
    ),
    "board": (
        "Spearman with the human ratings. The sign of distances is turned, so higher is better everywhere."
    ),
}
ANSCOMBE_FRAME = ((4, 3), (19, 13))
MISPRINTS = (
    "The lecture prints Pearson as −0.3959 for L2 and 0.9987 for the cosine, from cut-off figures; "
    "and Spearman for L2 as +0.5, because it ranks the smallest distance first."
)


def choose_points() -> None:
    data = controls.built_in_or_own("Data", DATA, "ratings", "columns", width=layout.wide(230))
    if data in state.materials("columns"):
        names, *usual = point_sets.chosen_columns(data, state.visitor().view)
        for label, option, name in zip("xy", (X_COLUMN, Y_COLUMN), usual):
            controls.select(label, option, names, usual=name, width=layout.wide(160))
    elif data not in ANSCOMBE:
        vectors = core.samples.cat_table() if data == "lecture" else words.vectors_input(pipeline.model())
        usable = [name for name, measure in core.MEASURES.items() if measure.applies_to(vectors)]
        controls.select("Measure", MEASURE, usable, width=layout.wide(160))


def one_set() -> None:
    with layout.row():
        choose_points()
        if not state.presenting():
            uploads.popover("Add ratings", "ratings")
    view = state.visitor().view
    original = point_sets.of_view(view, lambda _: pipeline.model())
    points, is_editing = original.edited(view), state.get(CHOSEN) in original.ids
    good = " A good distance gives negative values." if points.sign < 0 else ""
    text.write(text.bold(points.coverage), ".", good, point_panels.edits(original, points))
    if points.correlation.problem:
        too_few = points.evaluation and points.evaluation.missing and len(points.ids) < 3
        way_out = " Add text, or ratings in the corpus's language." if too_few else ""
        text.problem(f"Undefined: {points.correlation.problem}.", way_out)
    less = 2.4 + 1.8 * is_editing
    canvas = layout.canvas(0.35, less=less)
    values, ranks, worst = st.columns([0.35, 0.35, 0.3])
    with values:
        point_panels.draw_points("Values", canvas, points, point_panels.coefficient(points, "pearson"))
    with ranks:
        point_panels.draw_points(
            "Ranks", canvas, points, point_panels.coefficient(points, "spearman"), as_ranks=True
        )
    with worst:
        point_panels.disagreement_table(points, layout.canvas(0.3, less=less))
    point_panels.editor(original)
    text.try_this("click a point and type a far-off score. Pearson jumps; Spearman hardly moves.")
    if points.evaluation and points.evaluation.missing:
        text.fine_print(f"Without a vector: {listed(points.evaluation.missing, 150)}.")
    text.fine_print(MISPRINTS if DATA.of(view) == "lecture" else "")


def anscombes_four() -> None:
    canvas, sets = layout.canvas(0.25, less=1), {data: point_sets.anscombe(data) for data in ANSCOMBE}
    for column, (data, original) in zip(st.columns(4), sets.items()):
        points = original.edited(state.visitor().view)
        r, rho = (point_panels.coefficient(points, name, short=True) for name in ("pearson", "spearman"))
        name = text.link(ANSCOMBE[data], DATA.to(data) | SECTION.reset())
        with column:
            point_panels.draw_points(
                ANSCOMBE[data],
                canvas,
                points,
                text.join(name, text.tag("div", r, ", ", rho)),
                frame=ANSCOMBE_FRAME,
            )
    for original in sets.values():
        point_panels.editor(original)
        if changed := point_panels.edits(original, original.edited(state.visitor().view)):
            text.write(changed)
    text.try_this("click the outlier of set III and leave it out.")


def every_measure() -> None:
    name = controls.built_in_or_own("Ratings", RATINGS, "ratings", width=layout.wide(230))
    model, ratings = pipeline.model(), pipeline.ratings(name)
    board = pipeline.slow(
        "Scoring every measure", ratings, lambda progress: scoreboard(model, ratings, progress)
    )
    best = max((found.agreement for found in board.values() if not found.problem), default=None)

    def cell(measure: str, kind: str) -> Cell:
        if (measure, kind) not in board:
            return Cell("as counts" if kind in ("pmi", "ppmi") else "–", style="faint")
        agreement = board[measure, kind].agreement
        pick = SECTION.reset() | DATA.to(name) | MEASURE.to(measure) | KIND.to(kind)
        return Cell(agreement, pick, 2, bar=agreement, style="chosen" * (agreement == best))

    measures = dict.fromkeys(measure for measure, _ in board)
    rows: list[Row] = [
        [core.MEASURES[measure].label, *(cell(measure, kind) for kind in model.kinds)] for measure in measures
    ]
    usual = board["cosine", model.default_kind]
    title = f"{ratings.name}: {usual.used:,} of {usual.total:,} pairs"
    table("Every measure", ["", *(KIND_LABELS[kind] for kind in model.kinds)], rows, title=title)
    if usual.problem:
        text.problem(f"{usual.problem.capitalize()}. Add text, or choose other ratings.")
    text.try_this("click a figure to see the points behind it.")
    text.fine_print(
        "KL and Jensen–Shannon compare each word's counts, divided by their sum; embeddings have none."
    )


{"points": one_set, "anscombe": anscombes_four, "board": every_measure}[layout.sections(SECTION, LEADS)]()
