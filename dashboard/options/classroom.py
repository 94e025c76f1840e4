"""Options of lessons and practice."""

from core.practice import KINDS

from .option import flag, number, one_of, text

OWN_LESSON = "own"

LESSON = one_of("lesson", {name: name for name in ("", "distances", "what-the-vec", OWN_LESSON)})
STEP = number("step", 1, 1, 1_000)
ANSWER_SHOWN = flag("answer")

EXERCISE = one_of("practice.kind", KINDS)
EXERCISE_NUMBER = number("practice.number", 1, 1, 1_000_000)
TYPED_ANSWER = text("practice.answer")
SOLUTION_SHOWN = flag("practice.solution")
