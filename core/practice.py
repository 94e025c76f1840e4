"""Seeded exercises for a calculator, and the marking of a typed answer."""

import math
import re
from dataclasses import dataclass

import numpy as np

from .errors import InputError
from .exercises import DRAFTS, Exercise
from .working import plain

KINDS: dict[str, str] = {kind: label for kind, (label, _) in DRAFTS.items()}

TOLERANCE = 0.01
"""One in the second decimal, which forgives a cut-off answer and rounded steps on the way."""
CLEAR_GAP = 0.06
"""Every slip is this far from the answer, so that even an answer rounded to one decimal is no slip."""

_DECIMAL = r"(?:\d{1,15}(?:\.\d{0,20})?|\.\d{1,20})"
_ANSWER = re.compile(
    rf"[=≈]? ?(?P<sign>[+-]?) ?(?:(?P<whole>\d{{1,15}}) (?=\d+ ?/))?(?P<above>{_DECIMAL})"
    rf"(?: ?/ ?(?P<below>{_DECIMAL}))? ?(?:bits?)?",
    re.IGNORECASE,
)
_SPELLINGS = str.maketrans({"−": "-", "–": "-", ",": ".", "⁄": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})


@dataclass(frozen=True)
class Verdict:
    correct: bool
    message: str


def exercise(kind: str, seed: int) -> Exercise:
    """The same kind and seed give the same exercise. No usual slip comes near its answer."""
    if kind not in DRAFTS:
        raise InputError(f"There is no exercise “{kind}”. Choose one of: {', '.join(KINDS)}.")
    if seed < 0:
        raise InputError("The number of an exercise must be 0 or more.")
    random = np.random.default_rng([seed, *kind.encode()])
    while True:
        # A draft may divide by zero. Its undefined figures then fail the test below.
        with np.errstate(divide="ignore", invalid="ignore"):
            draft = DRAFTS[kind][1](random)
        if all(CLEAR_GAP <= abs(slip.value - draft.working.value) < math.inf for slip in draft.slips):
            return draft


def mark(exercise: Exercise, typed: str) -> Verdict:
    """Whether the answer is right, or which slip gives it. Only a right answer is told the value."""
    answer, value = _read_number(typed), exercise.working.value
    if abs(answer - value) <= (0 if exercise.is_exact else TOLERANCE) + 1e-9:
        return Verdict(True, f"Right: {plain(value)} {exercise.working.unit}".strip() + ".")
    slips = sorted(exercise.slips, key=lambda slip: abs(answer - slip.value))
    messages = dict.fromkeys(slip.message for slip in slips if abs(answer - slip.value) <= TOLERANCE + 1e-9)
    if messages:
        return Verdict(False, " Or: ".join(messages))
    if not exercise.is_exact and abs(answer - value) <= 5 * TOLERANCE + 1e-9:
        return Verdict(
            False, "Close. Keep four digits on the way, and round to two decimals only at the end."
        )
    return Verdict(False, "That is not it, and it is none of the usual slips. Compare your steps.")


def _read_number(typed: str) -> float:
    parts = _ANSWER.fullmatch(" ".join(typed.translate(_SPELLINGS).split()))
    if not parts or not (below := float(parts["below"] or 1)):
        raise InputError("Type one number, such as 3, −0.25, 0,75 or 5/2.")
    size = float(parts["whole"] or 0) + float(parts["above"]) / below
    return -size if parts["sign"] == "-" else size
