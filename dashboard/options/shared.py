"""Options that follow the user from page to page."""

from collections.abc import Mapping
from typing import Any

from core import MEASURES, samples
from core.vectors import KIND_LABELS

from .option import Option, flag, is_text, one_of, text

OWN = "own-"
"""How the id of a user's own file begins."""

MEASURE_LABELS = {name: measure.label for name, measure in MEASURES.items()}


def built_in_or_own(name: str, labels: Mapping[str, str], default: str) -> Option[str]:
    return Option(name, default, lambda value: is_built_in_or_own(value, labels), labels)


def is_built_in_or_own(value: Any, built_in: Mapping[str, str]) -> bool:
    return is_text(value) and (value in built_in or value.startswith(OWN))


PRESENTING = flag("present")
WORD = text("word")
"""Empty: an example that the current corpus has."""
KIND = one_of("vectors", {"": "The model's default"} | KIND_LABELS)
MEASURE = one_of("measure", MEASURE_LABELS, "cosine")
RATINGS = built_in_or_own("ratings", samples.RATINGS, "wordsim353")
ANALOGIES = built_in_or_own("questions", {"google": "Google analogies"}, "google")
WORKING = text("working")
"""Which number's working is open."""
