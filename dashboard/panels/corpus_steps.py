"""The steps of the Corpus to PMI page."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

import core
from core import contexts
from core.examples import split_words
from core.phrases import counted

from .. import pipeline, state
from ..charts.heatmap import heatmap
from ..formatting import number
from ..options.corpus import CONTEXTS, DOCUMENT, OCCURRENCE, SECTION, SEEN, WORDS
from ..options.settings import LINES
from ..options.shared import WORD
from ..widgets import controls, layout, text, words, working
from ..widgets.chart import chart
from ..widgets.table import Cell, Row, table

_WORDS = ("cat", "carnivore", "feline", "dog", "computer", "airport", "king")
_CONTEXTS = ("the", "species", "animal", "prey", "program", "flight", "throne")
_MOST_IN_HEATMAP, _SHOWN_WHOLE = 40, 10


def tokens(model: core.Model) -> None:
    corpus, vocabulary = model.text()
    sizes = [counted(len(corpus.names), "document"), counted(corpus.sentence_count, "sentence")]
    sizes += [counted(corpus.token_count, "token"), counted(len(vocabulary.types.forms), "distinct word")]
    text.heading(" · ".join(sizes), f" · {len(model.vectors()):,} with a vector")
    left, right = st.columns([0.72, 0.28])
    with left:
        with layout.row():
            # A list of thousands of names would slow every click.
            names = dict(enumerate(corpus.names[:500], 1))
            document = controls.select("Document", DOCUMENT, names) - 1
            controls.select("A line end is", LINES, width=layout.wide(180))
        sentences = contexts.first_sentences(model, document, 3 if state.presenting() else 6)
        text.write(*(text.tag("p", _spaced(sentence)) for sentence in sentences), style="lines")
        reading = "only wrapping: sentences run on" if corpus.wrapped[document] else "the end of a sentence"
        text.note(f"One sentence a row; dropped words are struck out. Here a line end is read as {reading}.")
        text.fine_print(" ".join(corpus.notes[:8]))
        text.try_this("raise the minimum count, and see more words drop out.")
    with right:
        top = zip(vocabulary.words[:10], vocabulary.frequencies.tolist())
        rows = [
            [Cell(word, WORD.to(word) | SECTION.to("window")), Cell(n, bar=n / vocabulary.frequencies[0])]
            for word, n in top
        ]
        table("Frequent words", ["Word", "Tokens"], rows, title="Most frequent")


def window(model: core.Model) -> None:
    model.text()
    counts = model.vectors("counts")
    with layout.row():
        typed = words.word_input("Word", counts)
        occurrence = controls.number("Occurrence", OCCURRENCE, width=layout.wide(140))
    if (word := words.known_word(typed, counts)) is None:
        return
    found = pipeline.slow(
        "Finding the window", (word, occurrence), lambda _: contexts.window_of(model, word, occurrence - 1)
    )
    left, right = st.columns([0.6, 0.4])
    with left:
        place = (occurrence - 1) % found.occurrences + 1
        settings = model.settings
        text.note(
            f"Occurrence {place:,} of {found.occurrences:,}, in {found.document}. ",
            f"Up to {settings.window} tokens on each side, within the {settings.boundary}. ",
            _about_subsampling(settings),
        )
        text.write(_spaced(found.tokens), style="large")
        text.try_this("move the window slider, or step to the next occurrence.")
    with right:
        rows: list[Row] = [
            [
                context,
                distance,
                weight,
                Cell(
                    float(counts[word][counts.column(context)]),
                    working.of_cell(model, "counts", word, context),
                ),
            ]
            for context, distance, weight in found.pairs
        ]
        table(
            "Window",
            ["Context", "Distance", "Adds", "Count"],
            rows,
            title="What this window adds",
            scroll=True,
        )


def _about_subsampling(settings: core.Settings) -> str:
    if not settings.subsample:
        return ""
    passes = settings.samples
    of_several = f" This is the first of {passes} subsamples, so each pair adds 1/{passes} of its weight."
    return f"Subsampling has dropped many tokens of frequent words.{of_several * (passes > 1)}"


def cell_table(model: core.Model, kind: str) -> None:
    counts = model.vectors("counts")
    vectors = model.vectors(kind) if kind in model.kinds else counts
    left, right = st.columns([0.68, 0.32])
    with left:
        boxes = layout.row()
        with boxes:
            usual = vectors.words if len(vectors) <= _SHOWN_WHOLE else _WORDS
            typed = words.words_input("Words", vectors, WORDS, usual)
        rows = words.known_words(typed, vectors, _MOST_IN_HEATMAP)
        with boxes:
            typed_contexts = controls.typed(
                "Contexts", CONTEXTS, example=", ".join(_usual_contexts(vectors, rows))
            )
        with text.guarded():
            _heatmap(model, kind, rows, _known_contexts(typed_contexts, vectors))
    with right:
        with layout.row():
            typed_word = words.word_input("Contexts of", vectors, width="stretch")
            seen = controls.number("Count at least", SEEN, width=layout.wide(125))
        if (word := words.known_word(typed_word, vectors)) is not None:
            _strongest(model, kind, word, seen)
        text.try_this("click a cell for its formula and its sentences.")


def _heatmap(model: core.Model, kind: str, rows: list[str], columns: list[str]) -> None:
    if not rows or not columns:
        raise core.InputError("Type at least one word and one context that the corpus has.")
    values = contexts.cells(model, kind, rows, columns)
    picks = [[working.of_cell(model, kind, word, context) for context in columns] for word in rows]
    is_log, settings = kind in ("pmi", "ppmi"), model.settings
    title = {"counts": "Counts", "probabilities": "p(word, context)"}.get(
        kind
    ) or f"{kind.upper()} in {model.vectors(kind).unit}"
    title += f"; a pair that was never seen gets {number(settings.fill)}" if kind == "pmi" else ""
    title += "" if is_log else f"; the whole table has N = {number(model.vectors('counts').row_sums.sum())}"
    # Counts span orders of magnitude, so their shades follow the logarithm.
    shades = values if is_log else np.log1p(contexts.cells(model, "counts", rows, columns))
    figure = heatmap(
        layout.canvas(0.68), values, rows, columns, decimals=2 if is_log else None, picks=picks, shades=shades
    )
    numbers = [["", *columns], *([word, *row] for word, row in zip(rows, values.tolist()))]
    chart("Heatmap", figure, title=title, numbers=lambda: numbers)


def _strongest(model: core.Model, kind: str, word: str, seen: int) -> None:
    found = contexts.strongest_contexts(model, kind, word, 9 if state.presenting() else 10, seen=seen)
    if not found:
        text.problem(f"No context was counted {seen:,} times with “{word}”. Ask for fewer.")
        return
    kinds = list(dict.fromkeys([kind, "counts"]))
    values = {name: contexts.cells(model, name, [word], found)[0].tolist() for name in kinds}
    rows: list[Row] = [
        [
            context,
            *(
                Cell(
                    values[name][n], working.of_cell(model, name, word, context), 2 if "pmi" in name else None
                )
                for name in kinds
            ),
        ]
        for n, context in enumerate(found)
    ]
    labels = {"counts": "Count", "probabilities": "p", "pmi": "PMI", "ppmi": "PPMI"}
    table(
        "Strongest contexts", ["Context", *map(labels.__getitem__, kinds)], rows, title="Strongest contexts"
    )


def _usual_contexts(vectors: core.WordVectors, rows: list[str]) -> list[str]:
    if state.get(CONTEXTS) or not rows:
        return []
    if vectors.dimensions <= _SHOWN_WHOLE:
        return list(vectors.column_labels)
    if not state.get(WORDS) and all(context in vectors.column_of for context in _CONTEXTS):
        return list(_CONTEXTS)
    return contexts.telling_columns(vectors, rows, len(_WORDS))


def _known_contexts(typed: str, vectors: core.WordVectors) -> list[str]:
    """Looked up as words are, in a table that has the contexts as its rows."""
    labels = vectors.column_labels
    columns = vectors if labels is vectors.words else core.WordVectors(labels, np.zeros((len(labels), 0)))
    return words.known_words(split_words(typed, columns), columns, _MOST_IN_HEATMAP)


def _spaced(tokens: Sequence[tuple[str, str]]) -> text.Html:
    return text.marked(part for token in tokens for part in (token, (" ", "")))
