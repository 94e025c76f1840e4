"""Map: PCA of W, C and their mean."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

import core
from core.arrays import Array
from core.examples import example_for_each
from core.model import NOTHING_TO_MAP
from core.vectors import KIND_LABELS
from dashboard import pipeline, state
from dashboard.charts.word_map import word_map
from dashboard.formatting import number
from dashboard.options import map as options
from dashboard.options.shared import RATINGS, WORD
from dashboard.panels import map_words
from dashboard.widgets import controls, layout, text, words, working
from dashboard.widgets.chart import chart
from dashboard.widgets.table import Cell, table

LEADS = {
    "overlaid": (
        "A corpus gives each word two vectors: W as a word, C as a context. A line joins them via their mean."
    ),
    "apart": "Each set of vectors with a PCA of its own.",
    "axes": "Axes made of words: how far does each word lean from one end to the other?",
}
AXIS_ENDS = {"Left": "man", "Right": "woman", "Bottom": "cat", "Top": "computer"}


def spearman(kind: str) -> Cell:
    found = pipeline.evaluation(model.vectors(kind), pipeline.ratings(state.get(RATINGS)))
    pick = working.offer(lambda: core.spearman_working(found.correlation), "spearman", kind)
    return Cell(found.spearman, pick, 2, bar=found.spearman)


def coverage() -> str:
    ratings = pipeline.ratings(state.get(RATINGS))
    found = pipeline.evaluation(vectors, ratings)
    return f"Cosine against {ratings.name}: {found.problem or f'{found.used:,} of {found.total:,} pairs'}."


def why_they_differ() -> str:
    eigenvalues = model.embeddings.eigenvalues if model.embeddings else None
    if len(kinds) == 1:
        return (
            "There is one set of vectors here. The mean of W and C needs the same words as rows and columns."
        )
    if eigenvalues is None:
        return "W and C differ throughout: they do not come from the eigenvectors of a symmetric matrix."
    if model.settings.method == "lsq-tied":
        return "W = C is chosen under “More settings”, so W, C and their mean are the same."
    if not (flipped := int((eigenvalues < 0).sum())):
        return "No eigenvalue is negative here, so W, C and their mean are the same."
    return (
        f"C is W with {flipped} of {len(eigenvalues)} columns flipped: those with a negative eigenvalue. "
        "The mean cancels them."
    )


def draw(name: str, shown: Sequence[str], share: float, title: str = "", less: float = 0) -> None:
    sets, fit = [model.vectors(kind) for kind in shown], state.get(options.FITTED_ON)
    fit_on = shown.index(fit) if fit in shown else None
    maps = core.project_together(
        sets, list(group_of), max(components) + 1, normalise=unit_length, fit_on=fit_on
    )
    titles = [f"PC{n + 1}: {maps[0].explained_variance_ratio[n]:.0%} of variance" for n in components]
    points = {kind: found.coordinates[:, components] for kind, found in zip(shown, maps)}
    canvas = layout.canvas(share, less=less)
    chart(
        name,
        word_map(canvas, points, group_of, titles, picks, chosen=state.get(WORD), legend=share > 0.5),
        title=title,
        numbers=partial(coordinates, points, titles),
    )


def coordinates(points: Mapping[str, Array], titles: Sequence[str]) -> list[list[str | float]]:
    rows = (
        [word, KIND_LABELS[kind], *place]
        for kind, places in points.items()
        for word, place in zip(group_of, places.tolist())
    )
    return [["Word", "Vectors", *titles], *rows]


def chosen_word() -> None:
    if state.get(WORD) in group_of:
        text.write("Chosen: ", text.bold(state.get(WORD)))
        controls.button("See its neighbours", {}, page="neighbours", size="small")


def overlaid() -> None:
    picture, beside = st.columns([0.72, 0.28])
    with picture:
        draw("Map", kinds, 0.72, less=-1)
    with beside:
        table(
            "Spearman of each",
            ["", "Spearman ρ"],
            [[KIND_LABELS[kind], spearman(kind)] for kind in kinds],
            title="Which is better?",
            about=coverage(),
        )
        text.write(why_they_differ(), style="quiet")
        fit = state.get(options.FITTED_ON) if len(kinds) > 1 else kinds[0]
        basis = KIND_LABELS.get(fit, "all three, which then meet on most components")
        text.fine_print(f"{coverage()} {prepared}; PCA was fitted on these {len(group_of)} words in {basis}.")
        chosen_word()
        if len(kinds) > 1 and model.settings.method == "lsq":
            text.try_this("switch between PMI and PPMI in the sidebar: does the same one win?")


def side_by_side() -> None:
    for column, kind in zip(st.columns(len(kinds)), kinds):
        rho = spearman(kind)
        title = text.join(
            f"{KIND_LABELS[kind]}: Spearman ρ = ", text.link(number(float(rho.value), 2), rho.pick or {})
        )
        with column:
            draw(f"Map of {kind}", [kind], 1 / len(kinds), title, less=1.2)
    is_mirror = model.embeddings is not None and model.embeddings.eigenvalues is not None
    text.write(
        why_they_differ(), " Flipping keeps distances, so W and C look alike." * is_mirror, style="quiet"
    )
    text.fine_print(f"{coverage()} {prepared}; each PCA was fitted on these {len(group_of)} words.")


def word_axes() -> None:
    picture, beside = st.columns([0.8, 0.2])
    with beside:
        usual = example_for_each(vectors, list(AXIS_ENDS.values()))
        typed = [
            controls.typed(end, option, example=word)
            for end, option, word in zip(AXIS_ENDS, options.AXIS_WORDS, usual)
        ]
        chosen_word()
    with picture:
        ends = [words.known_word(word, vectors, option) for word, option in zip(typed, options.AXIS_WORDS)]
        if None not in ends:
            axes = [(typed[0], typed[1]), (typed[2], typed[3])]
            points = {str(vectors.kind): core.project_on_words(vectors, list(group_of), axes)}
            titles = [f"{start} ← → {end}" for start, end in axes]
            chart(
                "Word axes",
                word_map(
                    layout.canvas(0.8, less=-0.5), points, group_of, titles, picks, chosen=state.get(WORD)
                ),
                numbers=partial(coordinates, points, titles),
            )
            text.fine_print(f"Each word's cosine with the difference of the two ends, in {vectors.label}.")


section = layout.sections(options.SECTION, LEADS)
model = pipeline.model()
if model.default_kind == "ppmi":
    raise core.InputError(NOTHING_TO_MAP)
vectors = model.vectors()
kinds: list[str] = [kind for kind in ("W", "C", "mean") if "mean" in model.kinds] or [vectors.kind]
axis_options = (options.ACROSS, options.UP, options.DEEP)[: 2 + state.get(options.SOLID)]
with layout.row():
    chosen = map_words.controls_row(vectors)
    if section != "axes" and (more := layout.popover("More")).open:
        with more:
            controls.switch("Three dimensions", options.SOLID)
            for label, option in zip(("across", "up", "in depth"), axis_options):
                controls.number(f"Component {label}", option)
            controls.select("Fit the overlay's PCA on", options.FITTED_ON)
            controls.switch("Scale each vector to length 1", options.UNIT_LENGTH)
            controls.built_in_or_own("Ratings", RATINGS, "ratings")
components, unit_length = [state.get(option) - 1 for option in axis_options], state.get(options.UNIT_LENGTH)
prepared = (
    "Vectors were scaled to length 1, then each set centred"
    if unit_length
    else "Each set was centred, not scaled"
)
group_of = map_words.group_of_each(chosen, vectors)
picks = [WORD.to(word) for word in group_of]
if len(group_of) < 2:
    raise core.InputError("A map needs at least two words. Choose or type some.")
{"overlaid": overlaid, "apart": side_by_side, "axes": word_axes}[section]()
