"""Which words of a corpus get a vector, and why the others do not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array
from .corpus import Corpus, WordTypes
from .errors import InputError
from .settings import Settings
from .spelling import lower, normalise

# Up to so many tokens, this minimum count.
_MIN_COUNTS = ((2_000, 1), (20_000, 2), (100_000, 3))
_USUAL_MIN_COUNT = 5


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """The kept words, most frequent first."""

    words: tuple[str, ...]
    frequencies: Array
    min_count: int
    lowercase: bool
    types: WordTypes
    is_stop_word: Array
    id_of_type: Array
    """For each of `types`, its place in `words`, or -1."""
    notes: tuple[str, ...]

    @cached_property
    def _type_of(self) -> dict[str, int]:
        return dict(zip(self.types.words, range(len(self.types.words))))

    def _find_type(self, word: str) -> int | None:
        return self._type_of.get(_as_in_corpus(word, self.lowercase))

    def frequency(self, word: str) -> int:
        """How often the word occurs in the corpus, whether it was kept or not."""
        number = self._find_type(word)
        return 0 if number is None else int(self.types.counts[number])

    def id_of(self, word: str) -> int:
        """The number that the word has in a token stream, or -1."""
        number = self._find_type(word)
        return -1 if number is None else int(self.id_of_type[number])

    def why_missing(self, word: str) -> str:
        """The rest of a sentence that begins with the word, with the way out."""
        number = self._find_type(word)
        if number is None:
            return "never occurs in the corpus"
        if self.is_stop_word[number]:
            return "is a stop word; take it off the stop words"
        count = self.frequency(word)
        occurs = "occurs " + {1: "once", 2: "twice"}.get(count, f"{count:,} times")
        if count < self.min_count:
            return f"{occurs}; lower the minimum count from {self.min_count} to {count}"
        if self.id_of_type[number] < 0:
            return f"{occurs}, but only the {len(self.words):,} most frequent words are kept; raise the cap"
        return f"{occurs}, but never with another word in its window; let the window cross sentences"


def choose_vocabulary(corpus: Corpus, settings: Settings) -> Vocabulary:
    """Drop stop words and rare words, and keep the most frequent of the rest."""
    types = corpus.types(lowercase=settings.lowercase)
    is_stop_word = np.arange(len(types.forms)) < settings.stop_top
    if settings.stop_words:
        typed = {_as_in_corpus(word, lowercase=True) for word in settings.stop_words}
        is_stop_word |= np.array([lower(word) in typed for word in types.words])
    min_count = settings.min_count or _automatic_min_count(corpus.token_count, types.counts[~is_stop_word])
    frequent = np.flatnonzero(~is_stop_word & (types.counts >= min_count))
    kept = frequent[: settings.max_vocabulary]
    if len(types.forms) < 2:
        raise InputError("The corpus has only one distinct word. Add some sentences.")
    if len(kept) < 2:
        few_left = np.count_nonzero(~is_stop_word) < 2
        cause = "are not stop words. Use fewer stop words" if few_left else None
        cause = cause or f"occur at least {min_count} times. Lower the minimum count"
        raise InputError(f"Fewer than two words {cause}, or add text.")

    notes = []
    if settings.min_count is None and min_count < _USUAL_MIN_COUNT:
        notes.append(f"The corpus is small, so the minimum count is {min_count}.")
    if len(frequent) > len(kept):
        notes.append(f"The vocabulary cap keeps {len(kept):,} of {len(frequent):,} words.")
    id_of_type = np.full(len(types.forms), -1, np.int32)
    id_of_type[kept] = np.arange(len(kept))
    words = tuple(types.forms.take(kept).to_pylist())
    return Vocabulary(
        words,
        types.counts[kept],
        min_count,
        settings.lowercase,
        types,
        is_stop_word,
        id_of_type,
        tuple(notes),
    )


def _as_in_corpus(word: str, lowercase: bool) -> str:
    word = normalise(word).strip()
    return lower(word) if lowercase else word


def _automatic_min_count(tokens: int, counts: Array) -> int:
    count = next((count for most, count in _MIN_COUNTS if tokens <= most), _USUAL_MIN_COUNT)
    return count if np.count_nonzero(counts >= count) >= 2 else 1
