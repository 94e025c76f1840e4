"""Lessons: start one of the two that come with PMI Lab, or arrange your own."""

from functools import partial

import streamlit as st

from core.optional import HOW_TO_GET_GENSIM, has_gensim
from dashboard import lessons, state
from dashboard.navigation import TITLES
from dashboard.options.classroom import LESSON, OWN_LESSON
from dashboard.panels import step_form
from dashboard.panels.toolbar import project_button
from dashboard.widgets import layout, text


def move(place: int, by: int) -> None:
    steps = state.visitor().own_lesson
    steps.insert(place + by, steps.pop(place))


def remove(place: int) -> None:
    del state.visitor().own_lesson[place]
    if not state.visitor().own_lesson and state.get(LESSON) == OWN_LESSON:
        lessons.leave()


layout.header(
    "Each step sets up a real page, which stays live. Arrow keys or a clicker go on; B shows the answer."
)
for column, name in zip(st.columns(2), lessons.built_in()):
    lesson = lessons.lesson(name)
    with column, st.container(border=True, height="stretch"):
        text.heading(lesson.title)
        text.write(lesson.summary)
        st.button(
            f"Start: {len(lesson.steps)} steps",
            key=f"start-{name}",
            on_click=lessons.go_to_step,
            args=(name, 1),
            type="primary",
        )
        with st.container(horizontal=True, gap="xxsmall", key=f"steps-{name}"):
            for number, step in enumerate(lesson.steps if not state.presenting() else (), 1):
                start = partial(lessons.go_to_step, name, number)
                st.button(f"{number} {step.title}", on_click=start, size="small")

if not has_gensim():
    text.note(f"The steps on word2vec need gensim, as does the larger built-in corpus. {HOW_TO_GET_GENSIM}")

own = lessons.lesson(OWN_LESSON)
with st.container(border=True):
    text.heading(own.title)
    if not own.steps:
        text.write("Set up any page, then choose “Add this view to my lesson” in the sidebar.")
    for place, step in enumerate(own.steps):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.write(
                text.bold(f"{place + 1}. {step.title} "), step.text, text.tag("small", TITLES[step.page])
            )
            step_form.popover("Edit", f"edit-{place}", step.as_dict(), "Save", partial(lessons.reword, place))
            st.button(
                "Up", key=f"up-{place}", on_click=move, args=(place, -1), disabled=place == 0, size="small"
            )
            st.button(
                "Down",
                key=f"down-{place}",
                on_click=move,
                args=(place, 1),
                disabled=step is own.steps[-1],
                size="small",
            )
            st.button(
                "Remove",
                key=f"drop-{place}",
                on_click=remove,
                args=(place,),
                size="small",
            )
    if own.steps:
        with layout.row():
            st.button(
                "Start", key="start-own", on_click=lessons.go_to_step, args=(OWN_LESSON, 1), type="primary"
            )
            project_button("project-for-lesson")
