"""Analogies: a whole set of questions, by category."""

from functools import partial

import streamlit as st

import core
from core.exploring_workings import accuracy_working
from core.phrases import counted, listed

from .. import pipeline
from ..options.option import View
from ..options.shared import ANALOGIES
from ..widgets import controls, layout, table, text, words, working
from ..widgets.table import Cell, Row
from . import uploads
from .analogy_question import rule_input, size_note, to_question

_ROWS_A_TABLE = 7


def draw(model: core.Model) -> None:
    with layout.row():
        name = controls.built_in_or_own("Questions", ANALOGIES, "analogies", width=layout.wide(200))
        rule, vectors = rule_input(), words.vectors_input(model)
        uploads.popover("Add questions", "analogies")
    analogies = pipeline.analogies(name)
    score = pipeline.slow(
        "Answering analogies",
        (analogies, vectors.kind, rule),
        lambda progress: core.evaluate_analogies(vectors, analogies, rule, progress=progress),
    )
    answerable = f"{score.used:,} of {counted(score.total, 'question')} are answerable"
    if not score.used:
        missing = listed(score.missing, 8)
        text.problem(
            f"{answerable}. These words have no vector: {missing}. Add text, or questions of your own."
        )
        return
    whole = _working(analogies.name, (score.correct, score.used, score.total), "all")
    text.write(text.bold(text.link(f"{score.accuracy:.1%}", whole)), f" right. {answerable}.", style="large")

    first = score.first_answerable(analogies)
    rows = [_row(score, category, first.get(category)) for category in score.categories]
    half = max(_ROWS_A_TABLE, -(-len(rows) // 2))
    for place, column in enumerate(st.columns(2 if len(rows) > half else 1)):
        with column:
            title = "Continued" if place else "By category"
            part = rows[place * half : (place + 1) * half]
            table.table(
                f"categories-{place + 1}",
                ["Category", "Answerable", "Right, %"],
                part,
                title=title,
                scroll=True,
                about=analogies.name,
                exported=partial(_sheet, score),
            )
    size_note(model)
    text.try_this("click a category for one of its questions.")


def _sheet(score: core.AnalogyScore) -> list[list[str | float]]:
    rows: list[list[str | float]] = [
        [category, used, 100 * score.accuracy_in(category), correct, total]
        for category, (correct, used, total) in score.categories.items()
    ]
    return [["Category", "Answerable", "Right, %", "Right", "Questions"], *rows]


def _working(title: str, counts: tuple[int, int, int], *name: str) -> View:
    return working.offer(partial(accuracy_working, title, *counts), "accuracy", *name)


def _row(score: core.AnalogyScore, category: str, example: core.Question | None) -> Row:
    _, used, total = counts = score.categories[category]
    share, label = score.accuracy_in(category), category or "(none)"
    right = Cell(100 * share, _working(label, counts, "of", category), 1, bar=share)
    return [Cell(label, to_question(example) if example else None), Cell(used, aside=f"of {total:,}"), right]
