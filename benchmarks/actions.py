"""A typical click in each section of the dashboard, with changing values so that no cache has the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

WORDS = (
    "water",
    "city",
    "king",
    "music",
    "war",
    "river",
    "school",
    "animal",
    "language",
    "book",
    "church",
    "sea",
)
_MEASURES = ("l1", "l2", "dot", "cosine")


@dataclass(frozen=True)
class Action:
    name: str
    page: str
    option: str
    values: Sequence[Any] = WORDS
    view: dict[str, Any] = field(default_factory=dict)

    def change(self, number: int) -> dict[str, Any]:
        return self.view | {self.option: self.values[number % len(self.values)]}


ACTIONS = (
    Action("Measures: scale a row", "measures", "measures.scale", (2, 5, 10, 50, 100)),
    Action(
        "Measures: a working",
        "measures",
        "working",
        [f"{name} counts cat feline" for name in ("l2", "cosine")],
    ),
    Action("Corpus: a word's contexts", "corpus", "word"),
    Action(
        "Corpus: a cell's sentences",
        "corpus",
        "working",
        [f"pmi {word} the" for word in ("cat", "dog", "king")],
    ),
    Action("Correlation: another measure", "correlation", "measure", _MEASURES),
    Action("Map: choose a point", "map", "word", ("dog", "cat", "she", "he")),
    Action("Map: a word's neighbours", "map", "word", view={"map.from": "neighbours"}),
    Action("Neighbours: another word", "neighbours", "word"),
    Action("Neighbours: why these two", "neighbours", "word", view={"neighbours": "why"}),
    Action(
        "Analogies: another question", "analogies", "analogy_b", [word for word in WORDS if word != "king"]
    ),
    Action("Compare: another word", "compare", "word"),
    Action("Geometry: a property", "geometry", "surface.property", (1, 2, 4, 5)),
    Action("Geometry: similarity", "geometry", "similarity.second", view={"geometry": "similarity"}),
    Action(
        "Geometry: paraphrase",
        "geometry",
        "paraphrase.second",
        view={"geometry": "paraphrase", "paraphrase.first": "first"},
    ),
    Action("Geometry: analogy", "geometry", "parallel.b2", view={"geometry": "analogy"}),
    Action("W and C: flips", "w_and_c", "wc.words", [f"cat, dog, {word}" for word in WORDS], {"wc": "flips"}),
    Action("W and C: errors", "w_and_c", "wc.kept", range(10, 100, 8), {"wc": "errors"}),
    Action("Practice: another one", "practice", "practice.number", range(2, 50)),
)
