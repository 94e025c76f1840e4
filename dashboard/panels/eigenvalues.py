"""Why W ≠ C: the signs of the eigenvalues, the flipped columns, and the three errors."""

import numpy as np
import streamlit as st

import core
from core.arrays import Array
from core.examples import example_for_each
from core.spectrum import FREQUENT_WORDS, Spectrum, factorised, reconstruct, spectrum

from .. import pipeline
from ..charts.claims import errors_chart, products_chart, spectrum_chart
from ..charts.heatmap import heatmap
from ..formatting import number
from ..options import w_and_c as options
from ..options.settings import SETTINGS, SOURCES
from ..widgets import controls, layout, text, words, working
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table
from .claims import LEAST_SQUARES, USUAL_WORDS, lacks, offer

ERROR_NAMES = {"w·c": "E", "a·a": "E − F", "w·w": "E − 2F"}
_MOST_WORDS = 10


def _spectrum(model: core.Model) -> Spectrum | None:
    """Or None, with an offer of what makes the theorem apply."""
    if lacks(model):
        return None
    if factorised(model)[1].eigenvalues is not None:
        return pipeline.quick("spectrum", lambda: spectrum(model))
    symmetric = SETTINGS["context_smoothing"].reset()
    if model.settings.method == "word2vec":
        offer(
            "word2vec finds W and C without eigenvalues, and they differ throughout.",
            "Use least squares",
            LEAST_SQUARES | symmetric,
        )
    elif model.settings.context_smoothing != 1:
        offer(
            "Context smoothing makes the matrix asymmetric, and this needs a symmetric one.",
            "Set context smoothing to 1",
            symmetric,
        )
    else:
        offer(
            "This table is not symmetric. The counts of a corpus always are.",
            "Use the built-in corpus",
            SOURCES.reset(),
        )
    return None


def _offer_to_untie(model: core.Model) -> float:
    """How many lines of text that took."""
    if model.settings.method != "lsq-tied":
        return 0
    with layout.row():
        offer("W = C is chosen, which keeps positive eigenvalues only.", "Untie W and C", LEAST_SQUARES)
    return 2


def signs() -> None:
    if not (found := _spectrum(model := pipeline.model())):
        return
    taken = _offer_to_untie(model)
    picture, beside = st.columns([0.66, 0.34])
    with picture:
        chart("Eigenvalues", spectrum_chart(layout.canvas(0.66, less=taken - 2), found))
    with beside:
        matrix = factorised(model)[0]
        first, second = example_for_each(matrix, USUAL_WORDS[:2])
        distances: list[Row] = [
            [
                f"in {side.label}",
                Cell(core.compare(side, first, second, "l2"), working.of_score(side, first, second, "l2"), 3),
            ]
            for side in map(model.vectors, ("W", "C"))
        ]
        text.write(
            text.bold(f"{found.negatives()} of {len(found.eigenvalues)}"), " are negative.", style="large"
        )
        text.write("Each turns the sign of one column of C, which leaves every distance as it is.")
        table("Distances in W and C", [f"From {first} to {second}", "L2"], distances)
        fill = f" The fill of {number(matrix.fill)} for unseen pairs makes one very negative." * bool(
            matrix.fill and len(matrix) > 100
        )
        which = "largest" if model.settings.method == "lsq-tied" else "largest in size"
        text.fine_print(f"The {matrix.label} matrix's eigenvalues that are {which}, in {matrix.unit}.{fill}")
        text.try_this("switch between PMI and PPMI in the sidebar and watch the first bar.")


def flips() -> None:
    if not (found := _spectrum(model := pipeline.model())):
        return
    taken, sides = _offer_to_untie(model), [model.vectors(kind) for kind in ("W", "C", "mean")]
    with layout.row():
        typed = words.words_input("Words", sides[0], options.WORDS, USUAL_WORDS)
    chosen = words.known_words(typed, sides[0], _MOST_WORDS)
    if not chosen:
        return
    canvas = layout.canvas(1 / 3, less=3.4 + taken)
    columns = _telling_columns(found.eigenvalues, max(4, int((canvas.width / canvas.font - 6) / 2.4)))
    flipped = found.eigenvalues[columns] < 0
    values = [side.rows(list(map(side.index, chosen)), columns) for side in sides]
    largest = np.abs(values[0]).max(axis=0)
    for place, side, cells in zip(st.columns(3), sides, values):
        shades = cells / np.where(largest > 0, largest, 1)
        figure = heatmap(
            canvas,
            cells,
            chosen,
            [str(n + 1) for n in columns],
            decimals=1,
            shades=shades,
            framed=np.flatnonzero(flipped).tolist(),
        )
        with place:
            chart(f"Columns of {side.kind}", figure, title=side.label)
    text.write(
        f"Framed: flipped columns, of which there are {found.negatives()} among {len(found.eigenvalues)}. "
        "All others are the same in W, C and the mean. Each column has its own scale of colour.",
        style="quiet",
    )
    text.fine_print("The first columns of each sign are shown. Blue is positive.")


def _telling_columns(eigenvalues: Array, n: int) -> Array:
    """The first n, but with up to half of them flipped where later ones are."""
    flipped = np.flatnonzero(eigenvalues < 0)[: n // 2].tolist()
    return np.sort(list(dict.fromkeys([*flipped, *range(len(eigenvalues))]))[:n])


def errors() -> None:
    if not (found := _spectrum(model := pipeline.model())):
        return
    taken, matrix, most = _offer_to_untie(model), factorised(model)[0], len(found.eigenvalues)
    kept = controls.slider_within("Dimensions kept, d", options.KEPT, most) if most > 1 else 1
    cells, less = reconstruct(model, kept), 2.6 + taken
    picks = [working.of_cell(model, matrix.kind, *pair) for pair in cells.pairs]
    captions = {
        name: f"size of {ERROR_NAMES[name]}: {number(typical[kept - 1], 2)}"
        for name, typical in found.typical_errors.items()
    }
    left, right = st.columns([0.75, 0.25])
    with left:
        across = f"True {matrix.label}, {matrix.unit}"
        figure = products_chart(layout.canvas(0.75, less=less), cells, across, captions, picks)
        chart("Products", figure, title="Three products, and the error of each")
    with right:
        figure = errors_chart(layout.canvas(0.25, less=less), found, kept)
        chart("Errors by dimensions", figure, title="The errors as d grows")
    drawn = (
        f"{len(cells.pairs)} pairs among the first {FREQUENT_WORDS} words"
        if len(cells.pairs) < found.cells
        else "all pairs"
    )
    text.fine_print(
        f"An error's size is its root mean square over all {found.cells:,} cells; the points are {drawn}. "
        f"F is made of the {found.negatives(kept)} negative eigenvalues among these {kept}."
    )
