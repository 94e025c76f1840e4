"""Controls for typing words. A missing word says why, and offers close spellings."""

from collections.abc import Sequence
from typing import Any

import core
from core.examples import example_words, split_words
from core.phrases import listed

from .. import state
from ..options.option import Option
from ..options.shared import KIND, WORD
from . import controls, layout, text

MOST_WORDS = 300


def word_input(
    label: str, vectors: core.WordVectors, option: Option[str] = WORD, *, usual: str = "cat", **more: Any
) -> str:
    """What is typed; while nothing is, the usual word, or another where the vectors lack that."""
    example = "" if state.get(option) else example_words(vectors, [usual])[0]
    return controls.typed(label, option, example=example, **{"width": layout.wide(150)} | more)


def known_word(typed: str, vectors: core.WordVectors, option: Option[str] = WORD) -> str | None:
    """The word as the vectors spell it. For a missing one, a message is shown here."""
    try:
        return vectors.words[vectors.index(typed)]
    except core.UnknownWordError as error:
        offers = text.chips((word, option.to(word)) for word in error.suggestions)
        text.problem(f"“{error.word}” {error.reason}. ", offers)
        return None


def words_input(
    label: str, vectors: core.WordVectors, option: Option[str], usual: Sequence[str], **more: Any
) -> list[str]:
    """Words with spaces or commas between them."""
    example = "" if state.get(option) else ", ".join(example_words(vectors, usual))
    return split_words(controls.typed(label, option, example=example, **more), vectors)


def known_words(typed: Sequence[str], vectors: core.WordVectors, most: int = MOST_WORDS) -> list[str]:
    """Those that have a vector, each once. The others get a message here."""
    rows = {word: vectors.find(word) for word in typed}
    known = list(dict.fromkeys(vectors.words[row] for row in rows.values() if row is not None))
    missing = [word for word, row in rows.items() if row is None]
    if missing:
        reasons = [f"“{word}” {vectors.why_missing(word)}. " for word in missing[:3]]
        text.problem(*reasons, f"Also missing: {listed(missing[3:], 10)}." if missing[3:] else "")
    if len(known) > most:
        text.note(f"The first {most} of {len(known):,} words are shown.")
    return known[:most]


def vectors_input(
    model: core.Model, option: Option[str] = KIND, among: Sequence[str] | None = None, label: str = "Vectors"
) -> core.WordVectors:
    """A choice of counts, PMI, PPMI, W, C and their mean, as far as the model has them."""
    kinds = [kind for kind in model.kinds if among is None or kind in among] or list(model.kinds)
    return model.vectors(
        controls.select(label, option, kinds, usual=model.default_kind, width=layout.wide(130))
    )
