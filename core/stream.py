"""The tokens that windows slide over: rare words and stop words are gone, and the gaps have closed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from .arrays import Array, freeze, in_chunks, in_threads
from .corpus import Corpus
from .settings import Settings
from .vocabulary import Vocabulary

# The threshold as a number of occurrences. Below this, a small corpus would be thinned to nearly nothing.
_LOWEST_THRESHOLD = 10
_WORDS_REMEMBERED = 6


@dataclass(frozen=True, eq=False)
class Stream:
    ids: Array
    """Places in the vocabulary."""
    positions: Array
    """Where each token stands in the corpus."""
    boundaries: Array
    """Where each sentence, paragraph or document starts in the corpus, and then the corpus's length."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def unit_sizes(self) -> Array:
        """How many tokens each sentence, paragraph or document has here. No window spans two."""
        return np.diff(np.searchsorted(self.positions, self.boundaries.astype(self.positions.dtype)))

    @cached_property
    def units(self) -> Array:
        """For each token, the number of its unit."""
        return np.repeat(np.arange(len(self.unit_sizes), dtype=np.int32), self.unit_sizes)

    @cached_property
    def places_of(self) -> Callable[[int], Array]:
        """Where a word stands here. From one click to the next, most words stay the same."""
        ids = self.ids

        @lru_cache(_WORDS_REMEMBERED)
        def find(word: int) -> Array:
            freeze(places := np.flatnonzero(ids == word))
            return places

        return find

    def take(self, which: Array) -> "Stream":
        ids, positions = in_threads(lambda values: values[which], (self.ids, self.positions))
        return Stream(ids, positions, self.boundaries)

    def windows(self, centres: Array, window: int) -> tuple[Array, Array]:
        """For each centre, the 2 × window places around it, and which of them are really in its window."""
        offsets = np.concatenate([np.arange(-window, 0), np.arange(1, window + 1)])
        places = centres[:, None] + offsets
        clipped = np.clip(places, 0, len(self) - 1)
        return clipped, (clipped == places) & (self.units[clipped] == self.units[centres, None])


def token_stream(corpus: Corpus, vocabulary: Vocabulary, settings: Settings) -> Stream:
    """Every token of a kept word."""
    ids = vocabulary.id_of_type[vocabulary.types.of_spelling][corpus.tokens]
    return Stream(ids, np.arange(len(ids), dtype=np.int32), corpus.starts[settings.boundary]).take(ids >= 0)


def subsample(stream: Stream, vocabulary: Vocabulary, settings: Settings, draw: int = 0) -> Stream:
    """Keep a token of a word with share f with probability √(t/f) + t/f, as word2vec does."""
    if not settings.subsample:
        return stream
    ratio = (
        subsampling_threshold(vocabulary, settings) * vocabulary.frequencies.sum() / vocabulary.frequencies
    )
    chance = (np.sqrt(ratio) + ratio).astype(np.float32)
    luck = np.random.default_rng([settings.seed, draw]).random(len(stream), dtype=np.float32)
    kept = in_chunks(
        lambda chunk: np.flatnonzero(luck[chunk] < chance.take(stream.ids[chunk])) + chunk.start, len(stream)
    )
    return stream.take(np.concatenate(kept))


def subsampling_threshold(vocabulary: Vocabulary, settings: Settings) -> float:
    """The t that is used: the setting, raised for a small corpus."""
    lowest = min(1.0, _LOWEST_THRESHOLD / int(vocabulary.frequencies.sum()))
    return settings.subsample and max(settings.subsample, lowest)


def subsampling_notes(vocabulary: Vocabulary, settings: Settings) -> tuple[str, ...]:
    used = subsampling_threshold(vocabulary, settings)
    if used == settings.subsample:
        return ()
    return (f"The corpus is small, so the subsampling threshold is {used:.2g}, not {settings.subsample:g}.",)


def distance_weights(settings: Settings) -> Array:
    """What a pair counts at distance 1, 2, … up to the window."""
    distances = np.arange(1, settings.window + 1)
    return {
        "flat": np.ones(settings.window),
        "linear": (settings.window - distances + 1) / settings.window,
        "harmonic": 1 / distances,
    }[settings.window_weighting]
