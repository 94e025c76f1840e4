"""What the sections of the paper's two pages share."""

from collections.abc import Mapping, Sequence

import core
from core.examples import example_for_each

from ..charts.canvas import Canvas
from ..options.option import Option, View
from ..options.settings import SETTINGS, SOURCES
from ..widgets import controls, layout, text, words

USUAL_WORDS = ("cat", "dog", "king", "queen", "computer", "water")
LEAST_SQUARES = SETTINGS["method"].to("lsq")


def offer(reason: str, label: str, change: View) -> None:
    """Say why a claim does not apply, and offer the setting that makes it apply."""
    text.problem(reason)
    controls.button(label, change, type="primary")


def lacks(model: core.Model, *, sentences: bool = False) -> bool:
    """Whether the source lacks counts, or sentences where those are needed. If so, a corpus is offered."""
    try:
        _ = model.text() if sentences else model.vectors("counts")
    except core.InputError as error:
        offer(str(error), "Use the built-in corpus", SOURCES.reset())
        return True
    return False


def word_boxes(
    vectors: core.WordVectors, usual: Mapping[str, str], options: Sequence[Option[str]]
) -> list[str]:
    """What is typed in a box for each label of `usual`, which also has the word that the box opens on."""
    return [
        controls.typed(label, option, example=example, width=layout.wide(150))
        for label, option, example in zip(usual, options, example_for_each(vectors, list(usual.values())))
    ]


def all_known(typed: Sequence[str], vectors: core.WordVectors, options: Sequence[Option[str]]) -> list[str]:
    """The words as the vectors spell them; or none, with a message for each that is missing."""
    found = [words.known_word(word, vectors, option) for word, option in zip(typed, options)]
    return [] if None in found else [word for word in found if word is not None]


def rows_that_fit(canvas: Canvas, beside: int = 0) -> int:
    """For `bar_panels` with a title of two lines and so many rows `beside`."""
    return max(3, min(12, int(canvas.height / (canvas.font * 1.75)) - 2 - beside))
