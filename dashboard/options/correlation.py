"""Options of the Correlation page."""

from typing import Any

from core import samples

from .option import Option, is_list, is_number, is_text, one_of, text
from .shared import built_in_or_own

ANSCOMBE = {f"anscombe-{name}": f"Anscombe {name}" for name in samples.anscombe()}


def _are_moves(value: Any) -> bool:
    return isinstance(value, dict) and all(is_text(key) and is_number(to) for key, to in value.items())


SECTION = one_of(
    "correlation", {"points": "One set", "anscombe": "Anscombe's four", "board": "Every measure"}
)
DATA = built_in_or_own(
    "correlation.data", {"lecture": "The lecture's three pairs"} | samples.RATINGS | ANSCOMBE, "wordsim353"
)
X_COLUMN, Y_COLUMN = text("correlation.x"), text("correlation.y")
CHOSEN = text("correlation.point")
LEFT_OUT = Option[list[str]]("correlation.out", [], lambda value: is_list(value, is_text))
MOVED = Option[dict[str, float]]("correlation.moved", {}, _are_moves)
