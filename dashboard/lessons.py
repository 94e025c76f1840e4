"""Lessons: steps that each hold a few sentences, a question, and a view of a real page."""

import tomllib
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from core import InputError, samples
from core.optional import has_gensim

from . import navigation, state
from .options import checked, without_defaults
from .options.classroom import ANSWER_SHOWN, LESSON, OWN_LESSON, STEP
from .options.option import View, is_text
from .options.shared import PRESENTING, WORKING

_NOT_OF_A_STEP = {option.name for option in (LESSON, STEP, ANSWER_SHOWN, PRESENTING)}


@dataclass(frozen=True)
class Step:
    title: str
    page: str
    text: str = ""
    question: str = ""
    answer: str = ""
    view: View = field(default_factory=dict)

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Step":
        texts = {name: values.get(name, "") for name in ("title", "page", "text", "question", "answer")}
        view = values.get("view", {})
        is_sound = all(map(is_text, texts.values())) and isinstance(view, dict) and not checked(view)[1]
        if not is_sound or texts["page"] not in navigation.TITLES:
            raise InputError(f"The lesson step “{str(texts['title'])[:40]}” is damaged.")
        return cls(**texts, view=_of_a_step(view))

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]


def built_in() -> list[str]:
    return [name for name in LESSON.labels if name not in ("", OWN_LESSON)]


def lesson(name: str) -> Lesson:
    if name == OWN_LESSON:
        return Lesson("Your lesson", "", tuple(Step(**step) for step in state.visitor().own_lesson))
    return read_lesson(name)


@cache
def read_lesson(name: str) -> Lesson:
    data = tomllib.loads((samples.ASSETS / "lessons" / f"{name}.toml").read_text("utf-8"))
    steps = (step if has_gensim() else step | step.get("without_gensim", {}) for step in data["steps"])
    return Lesson(data["title"], data["summary"], tuple(map(Step.from_dict, steps)))


def go_to_step(name: str, number: int) -> None:
    """Show a step as it was written. What was on screen before the lesson is kept for `leave`."""
    visitor, steps = state.visitor(), lesson(name).steps
    if not state.get(LESSON):
        visitor.view_before_lesson = visitor.view
    number = min(max(number, 1), len(steps))
    place = LESSON.to(name) | STEP.to(number) | PRESENTING.to(state.presenting())
    state.show(steps[number - 1].view | place, steps[number - 1].page)


def leave() -> None:
    visitor = state.visitor()
    before, visitor.view_before_lesson = visitor.view_before_lesson, None
    outside = LESSON.reset() | STEP.reset() | ANSWER_SHOWN.reset() | PRESENTING.to(state.presenting())
    state.show((visitor.view if before is None else before) | outside)


def add_current_view(words: dict[str, str]) -> None:
    visitor = state.visitor()
    visitor.own_lesson.append(_worded({"page": visitor.page, "view": visitor.view}, words))


def reword(place: int, words: dict[str, str]) -> None:
    steps = state.visitor().own_lesson
    steps[place] = _worded(steps[place], words)


def _worded(step: dict[str, Any], words: dict[str, str]) -> dict[str, Any]:
    title = words["title"] or navigation.TITLES[step["page"]]
    return Step.from_dict(step | words | {"title": title}).as_dict()


def to_answer(name: str) -> View:
    """The built-in answers point at the page, which a step's working covers."""
    return ANSWER_SHOWN.to(True) | ({} if name == OWN_LESSON else WORKING.reset())


def is_on_screen(step: Step) -> bool:
    """Whether nothing has been changed since the step was shown, but for showing its answer."""
    expected = step.view | (to_answer(state.get(LESSON)) if state.get(ANSWER_SHOWN) else {})
    return (step.page, _of_a_step(expected)) == (state.visitor().page, _of_a_step(state.visitor().view))


def _of_a_step(view: View) -> View:
    return {name: value for name, value in without_defaults(view).items() if name not in _NOT_OF_A_STEP}
