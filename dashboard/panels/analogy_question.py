"""Analogies: one question, and free sums of words."""

from functools import partial
from typing import Any

import streamlit as st

import core
from core.analogies import FEW_TOKENS, RULE_LABELS, Rule
from core.answers import Answers, Asked, analogy_terms, example_question, parallelogram
from core.exploring_workings import analogy_working, sum_working
from core.word_sums import write_sum

from .. import state
from ..charts.parallelogram import parallelogram_chart
from ..options.analogies import COMPETE, EXPECTED, QUESTION, RULE, SECTION, SUM, SUM_MEASURE
from ..options.option import View
from ..widgets import chart, controls, layout, table, text, words, working
from ..widgets.table import Cell, Row
from . import word_lists

_ANSWERS = 5
_NEAR_A_SUM = 8


def to_question(question: core.Question) -> View:
    asked = (question.a, question.a_star, question.b, question.answers[0])
    return SECTION.reset() | {option.name: word for option, word in zip((*QUESTION, EXPECTED), asked)}


def rule_input() -> Rule:
    rule: Any = controls.select("Rule", RULE, width=layout.wide(125))
    return rule


def size_note(model: core.Model, *more: str) -> None:
    if model.corpus and model.corpus.token_count < FEW_TOKENS:
        size = (
            f"{model.corpus.token_count:,} tokens are too few for most analogies, which need many millions. "
        )
        text.note(size, *more)


def draw_question(model: core.Model) -> None:
    example = example_question(model.vectors())
    is_example = not any(map(state.get, QUESTION))
    with layout.row():
        box = partial(controls.typed, width=layout.wide(115))
        usual = (example.a, example.a_star, example.b)
        labels = ("a", r"is to a\*", "as b")
        typed = [box(label, option, example=word) for label, option, word in zip(labels, QUESTION, usual)]
        hoped = box("is to (expected)", EXPECTED, example="".join(example.answers) if is_example else "")
        rule, vectors = rule_input(), words.vectors_input(model)
    a, a_star, b = (words.known_word(word, vectors, option) for word, option in zip(typed, QUESTION))
    expected = words.known_word(hoped, vectors, EXPECTED) if hoped.strip() else None
    if not (a and a_star and b):
        return

    asked, (left, right) = (a, a_star, b), st.columns([0.42, 0.58])
    with left:
        found = core.answer_analogy(
            vectors, *asked, rule, n=_ANSWERS, expected=expected, compete=state.get(COMPETE)
        )
        _answers(vectors, asked, rule, found)
        if expected and not found.expected:
            text.write(f"“{expected}” does not take part.", style="quiet")
        controls.switch("Let the question words compete", COMPETE)
        size_note(model, text.link("See the test set.", SECTION.to("set")))
        text.try_this("let the question words compete. One of them then often wins.")
    with right, text.guarded():
        shown = [answer.word for answer in (*found.best[:1], *filter(None, [found.expected]))]
        drawn = parallelogram(vectors, asked, list(dict.fromkeys(shown)), rule)
        figure = parallelogram_chart(drawn, asked, layout.canvas(0.58, less=2))
        chart.chart(
            "parallelogram", figure, title=f"{write_sum(analogy_terms(asked))} ≈ {shown[0] if shown else '?'}"
        )
        text.write(
            "The four corners lie in this plane. Answers lie off it, and are projected.", style="quiet"
        )


def _answers(vectors: core.WordVectors, asked: Asked, rule: Rule, found: Answers) -> None:
    def on_score(word: str) -> View:
        return working.offer(partial(analogy_working, vectors, asked, word, rule), "analogy", word)

    listed = list(dict.fromkeys([*found.best, *filter(None, [found.expected])]))
    scores = word_lists.score_cells([(answer.word, answer.score) for answer in listed], on_score)
    rows: list[Row] = []
    for answer, score in zip(listed, scores):
        aside, style = ("expected", "chosen") if answer == found.expected else ("", "")
        rows.append(
            [answer.rank, Cell(answer.word, EXPECTED.to(answer.word), aside=aside, style=style), score]
        )
    table.table(
        "answers",
        ["Rank", "Answer", RULE_LABELS[rule]],
        rows,
        title=f"The best of {found.candidates:,} words",
    )


def draw_sum(model: core.Model) -> None:
    example = example_question(model.vectors())
    with layout.row():
        usual = write_sum(analogy_terms((example.a, example.a_star, example.b)))
        typed = controls.typed("Words joined by + and −", SUM, example=usual, width=layout.wide(340))
        measure = controls.select("Measure", SUM_MEASURE, width=layout.wide(125))
        vectors = words.vectors_input(model)
    terms = core.parse_sum(vectors, typed)
    left, right = st.columns([0.55, 0.45])
    with right:
        compete = controls.switch("Let the sum's words compete", COMPETE)
        size_note(model)
        text.try_this("add two words, or weigh one, as in 2*king − man.")
        text.fine_print(
            'For the cosine each word is first scaled to length 1. A word with spaces needs "quotes".'
        )
    with left:
        ranked = core.nearest_to_sum(vectors, terms, _NEAR_A_SUM, measure, compete=compete)
        names = [word for word, _ in ranked]
        scores = word_lists.score_cells(
            ranked,
            lambda word: working.offer(partial(sum_working, vectors, terms, word, measure), "sum", word),
        )
        header = ["Word", word_lists.measure_header(measure, vectors)]
        table.table("sum", header, list(zip(names, scores)), title=f"Nearest to {write_sum(terms)}")
