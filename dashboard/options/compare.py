"""The Compare page."""

from typing import Any

from .option import Option, View, one_of
from .settings import MODEL_OPTIONS

SECTION = one_of(
    "compare", {"word": "One word", "changed": "Most changed", "ratings": "Ratings", "sweep": "Sweep"}
)
ORDER = one_of("changed", {"most": "Changed most", "least": "Changed least"})
SWEPT = one_of("sweep", {"window": "Window", "dimensions": "Dimensions"})


def _is_model(value: Any) -> bool:
    options = {option.name: option for option in MODEL_OPTIONS}
    return value is None or (
        isinstance(value, dict)
        and all(name in options and options[name].accepts(value[name]) for name in value)
    )


PINNED: Option[View | None] = Option("pinned", None, _is_model)
"""Model A: the part of a view that decides a model. None: an example to compare with."""
