"""Options of the Map page."""

from core import samples
from core.vectors import KIND_LABELS

from .option import flag, number, one_of, some_of, text

SECTION = one_of("map", {"overlaid": "Overlaid", "apart": "Side by side", "axes": "Word axes"})
WORDS_FROM = one_of(
    "map.from", {"groups": "Ready groups", "neighbours": "Neighbours of", "typed": "A typed list"}
)
GROUPS = some_of(
    "map.groups",
    {name: name for name in samples.word_groups()},
    ["animals", "computers", "verbs"],
)
WORDS = text("map.words")
NEIGHBOURS = number("map.neighbours", 15, 2, 300)
FITTED_ON = one_of("map.fit", {kind: KIND_LABELS[kind] for kind in ("W", "C", "mean")} | {"all": "All three"})
ACROSS, UP, DEEP = (number(f"map.{axis}", n + 1, 1, 10) for n, axis in enumerate("xyz"))
SOLID = flag("map.3d")
UNIT_LENGTH = flag("map.unit", True)
AXIS_WORDS = tuple(text(f"map.{end}") for end in ("left", "right", "bottom", "top"))
