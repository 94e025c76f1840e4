"""The strip under the page while a lesson runs. The page above it stays live."""

from typing import Any

import streamlit as st

from core import InputError

from .. import lesson_figures, lessons, state
from ..options.classroom import ANSWER_SHOWN, LESSON, OWN_LESSON, STEP
from ..widgets import controls, text


def draw() -> None:
    name = state.get(LESSON)
    if not name:
        return
    steps = lessons.lesson(name).steps
    if not steps:
        lessons.leave()
        state.visitor().notices.append(
            "A lesson of your own is kept only in a project file, not in a link or over a reload."
        )
        st.rerun()
    number = min(state.get(STEP), len(steps))
    step, shown = steps[number - 1], state.get(ANSWER_SHOWN)

    def worded(words: str) -> str:
        try:
            return words if name == OWN_LESSON else lesson_figures.filled(words, step.view)
        except InputError as error:
            return str(error)

    def go(label: str, key: str, to: int, **more: Any) -> None:
        disabled = not 1 <= to <= len(steps)
        st.button(
            label,
            key=key,
            on_click=lessons.go_to_step,
            args=(name, to),
            disabled=disabled,
            size="small",
            **more,
        )

    with st.container(key="lesson"):
        story, asking, moving = st.columns([9, 8, 2.9])
        with moving:
            with st.container(horizontal=True, gap="xsmall", wrap=False):
                go(":material/arrow_back:", "lesson-back", number - 1, width="stretch")
                go(":material/arrow_forward:", "lesson-next", number + 1, width="stretch", type="primary")
            with st.container(horizontal=True, gap="xsmall", wrap=False, horizontal_alignment="distribute"):
                text.write(f"{number}/{len(steps)}")
                st.button("Leave", key="lesson-leave", on_click=lessons.leave, type="tertiary", size="small")
            if not lessons.is_on_screen(step):
                go("Resume step", "lesson-resume", number, type="tertiary")
        with story:
            text.write(text.bold(step.title, ". " if step.title[-1:].isalnum() else " "), worded(step.text))
        with asking:
            if step.question:
                text.write(text.bold(worded(step.question)), " ", worded(step.answer) if shown else "")
            if step.answer and not shown:
                controls.button("Show the answer", lessons.to_answer(name), key="lesson-answer", size="small")
