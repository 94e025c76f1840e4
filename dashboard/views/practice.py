"""Practice: small exercises, marked at once."""

import streamlit as st

from core import practice
from dashboard import state
from dashboard.options.classroom import EXERCISE, EXERCISE_NUMBER, SOLUTION_SHOWN, TYPED_ANSWER
from dashboard.widgets import controls, layout, text, working
from dashboard.widgets.table import table

FRESH = TYPED_ANSWER.reset() | SOLUTION_SHOWN.reset()

layout.header(
    "Work it out by hand, type your answer, and see the working. The same number gives the same exercise."
)
with layout.row():
    kind = controls.select("Exercise", EXERCISE, width=layout.wide(220), also=FRESH)
    number = controls.number("Number", EXERCISE_NUMBER, width=layout.wide(130), also=FRESH)
    controls.button("Another one", EXERCISE_NUMBER.to(number + 1) | FRESH)
exercise = practice.exercise(kind, number)

task, solution = st.columns([0.42, 0.58], gap="medium")
with task:
    text.heading(exercise.question)
    if exercise.text:
        text.write(exercise.text, style="large")
    if exercise.rows:
        table("Exercise", exercise.header, exercise.rows, title="Given")
    with layout.row():
        typed = controls.typed("Your answer", TYPED_ANSWER, placeholder="then Enter", width=layout.wide(150))
        controls.button("Show the working", SOLUTION_SHOWN.to(True))
    is_marked = False
    with text.guarded():
        if typed.strip():
            verdict, is_marked = practice.mark(exercise, typed), True
            (text.note if verdict.correct else text.problem)(
                text.bold("✓ " if verdict.correct else "✗ "), verdict.message
            )
with solution:
    if is_marked or state.get(SOLUTION_SHOWN):
        working.show(exercise.working)
    else:
        text.try_this(
            "give a wrong answer on purpose, such as L2 without its root. The usual slips are named."
        )
