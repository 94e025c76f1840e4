"""word2vec beside least squares: linear or not, what it aims at, and how it gets there."""

from dataclasses import replace

import streamlit as st

import core
from core.linearity import MOST_WORDS, Linearity, measure_linearity
from core.optional import has_gensim, require_gensim
from core.progress import Progress
from core.settings import Method
from core.skipgram import shifted_fit, word_loss
from core.spectrum import FREQUENT_WORDS, factorised

from .. import pipeline, state
from ..charts.bar_panels import Panel, bar_panels
from ..charts.canvas import BLUE, PINK
from ..charts.claims import agreement_chart
from ..formatting import number
from ..options import w_and_c as options
from ..options.option import View
from ..options.settings import SETTINGS
from ..recipe import Recipe
from ..widgets import layout, text, words, working
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table
from .claims import lacks, offer, rows_that_fit

_MOST_TOKENS_UNASKED = 1_500_000


def with_method(method: Method, view: View | None = None) -> Recipe:
    """The sources and settings of a view, or the current ones, with another method."""
    recipe = pipeline.recipe(view)
    return replace(recipe, settings=replace(recipe.settings, method=method))


def least_squares() -> core.Model:
    return pipeline.model(with_method("lsq"), "Least squares")


def _trained(counted: core.Model) -> core.Model | None:
    """word2vec on the same counts; or None, with the way to get it."""
    if lacks(counted, sentences=True):
        return None
    require_gensim("word2vec")
    tokens, is_chosen = counted.text()[0].token_count, state.get(SETTINGS["method"]) == "word2vec"
    if tokens > _MOST_TOKENS_UNASKED and not (is_chosen or state.get(options.TRAIN)):
        offer(f"On {tokens:,} tokens, word2vec trains for minutes.", "Train word2vec", options.TRAIN.to(True))
        return None
    return pipeline.model(with_method("word2vec"), "word2vec")


def linearity() -> None:
    if lacks(model := least_squares()):
        return
    first, second, beside = st.columns([0.36, 0.36, 0.28])
    with first:
        found = _draw_fit("Least squares", model, BLUE)
    with beside:
        text.write(
            f"A linear map from PMI vectors to W is fitted on {found.fitted:,} words, "
            f"then tried on {len(found.held_out):,} others."
        )
        text.write("R² is the share of their variance that it explains: 1 if W is linear in PMI.")
        text.fine_print(
            f"Up to {MOST_WORDS:,} of the most frequent words take part; "
            "each point is one coordinate of a held-out word. "
            "Both methods get the same fit: least squares on PMI · C, then ridge regression on all contexts."
        )
        if has_gensim():
            text.try_this(
                "train word2vec for more epochs, in the sidebar: does it become more linear, or less?"
            )
        else:
            text.try_this("switch to PPMI in the sidebar: least squares stays linear in what it factorises.")
    with second:
        if trained := _trained(model):
            _draw_fit("word2vec", trained, PINK)


def linear_fit(recipe: Recipe) -> Linearity:
    name = SETTINGS["method"].labels[recipe.settings.method]
    matrix, embeddings = factorised(pipeline.model(recipe, name))

    def fit(progress: Progress) -> Linearity:
        return measure_linearity(matrix, {name: embeddings}, progress=progress)[name]

    return pipeline.slow(f"{name}: fitting a linear map", None, fit, recipe)


def _draw_fit(name: str, model: core.Model, colour: str) -> Linearity:
    found = linear_fit(with_method(model.settings.method))
    figure = agreement_chart(
        layout.canvas(0.36, less=-0.8), *found.some_points(), ("Linear map of PMI", "W"), colour=colour
    )
    chart(f"Linearity of {name}", figure, title=f"{name}: R² = {number(found.r_squared, 3)}")
    return found


def shifted_pmi() -> None:
    if not (model := _trained(least_squares())):
        return
    found, settings = pipeline.quick("shifted PMI", lambda: shifted_fit(model)), model.settings
    picks = [working.of_cell(model, "counts", *pair) for pair in found.pairs]
    fit, titles = found.correlation, (f"PMI − log {settings.negatives}, nats", "word2vec's w·c")
    picture, beside = st.columns([0.6, 0.4])
    with picture:
        figure = agreement_chart(
            layout.canvas(0.6, less=-2), fit.x, fit.y, titles, colour=PINK, pairs=found.pairs, picks=picks
        )
        chart("word2vec against shifted PMI", figure)
    with beside:
        rows: list[Row] = [
            [
                "Pearson's r",
                Cell(fit.pearson, working.offer(lambda: core.pearson_working(fit), "shifted"), 2),
            ],
            ["Typical error, nats", Cell(found.typical_error, decimals=2)],
        ]
        table("Fit of word2vec", [f"{len(found.pairs)} pairs", ""], rows)
        text.write(
            "word2vec rewards a large w·c for each pair that it sees, and a small one for "
            f"k = {settings.negatives} pairs drawn at random. "
            f"The two balance on the dashed line, which {settings.dimensions} dimensions can only approach."
        )
        text.fine_print(
            f"Seen pairs among the {FREQUENT_WORDS} most frequent words, after {settings.epochs} epochs. ",
            " ".join(model.vectors("W").notes),
        )
        text.try_this("change the negative samples k in the sidebar: the cloud follows the line.")


def gradient() -> None:
    if not (model := _trained(least_squares())):
        return
    with layout.row():
        typed = words.word_input("Word", model.vectors("W"))
    if not (word := words.known_word(typed, model.vectors("W"))):
        return
    found, canvas = word_loss(model, word), layout.canvas(0.66)
    shown, whole = found.strongest(rows_that_fit(canvas)), float(found.weights.sum())
    panels = [
        Panel("σ(w·c)\nas it is", found.predicted[shown]),
        Panel("− the aim\nσ(PMI − log k)", found.wanted[shown]),
        Panel("× weight\nin %", 100 * found.weights[shown] / whole),
        Panel("= gradient\nalong c", 100 * found.pulls[shown] / whole),
    ]
    contexts = [found.C.words[n] for n in shown]
    picture, beside = st.columns([0.66, 0.34])
    with picture:
        picks = [working.of_cell(model, "counts", word, context) for context in contexts]
        chart("Gradient of word2vec", bar_panels(canvas, contexts, panels, picks=picks))
    with beside:
        losses = {"As trained": found.loss, "At w·c = PMI − log k": found.least_loss}
        table(
            "Loss of word2vec",
            ["Loss for a pair", "nats"],
            [[name, Cell(loss / whole, decimals=3)] for name, loss in losses.items()],
        )
        text.write(
            f"Training moves {word} towards the contexts with a negative gradient and away from the others. "
            "Frequent contexts weigh most; least squares weighs all alike."
        )
        text.fine_print(
            "Loss = −Σ [ p(w,c) log σ(w·c) + k p(w) p(c) log σ(−w·c) ]. "
            "A context's weight is p(w,c) + k p(w) p(c); "
            "here all is divided by the word's total weight. The contexts that pull hardest are shown."
        )
