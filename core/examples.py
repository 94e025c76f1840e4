"""Words to open a page on, in any corpus; and lists of words as people type them."""

import re
from collections.abc import Sequence

import numpy as np

from .vectors import WordVectors

_SEPARATORS = re.compile(r"[,;\n、，]")
_GERMAN = {
    "cat": "Katze",
    "dog": "Hund",
    "carnivore": "Raubtier",
    "feline": "Löwe",
    "airport": "Flughafen",
    "man": "Mann",
    "woman": "Frau",
    "king": "König",
    "queen": "Königin",
    "water": "Wasser",
}


def example_words(vectors: WordVectors, usual: Sequence[str]) -> list[str]:
    """The usual words if the vectors have most of them. Otherwise they are filled up with frequent words."""
    rows = map(vectors.find, _in_own_language(vectors, usual))
    known = list(dict.fromkeys(vectors.words[row] for row in rows if row is not None))
    if 2 * len(known) > len(usual):
        return known
    # The very most frequent words are function words, which make dull examples.
    skipped = min(150, len(vectors) // 12)
    frequent = [word for word in vectors.words[skipped : skipped + 300 + len(usual)] if word not in known]
    frequent.sort(key=lambda word: not (word.isalpha() and (len(word) > 4 or not word.isascii())))
    return [*known, *frequent][: len(usual)]


def example_for_each(vectors: WordVectors, usual: Sequence[str]) -> list[str]:
    """Each usual word, or a frequent one in its place. No word repeats while there are others."""
    found: list[str] = []
    frequent = example_words(vectors, [""] * len(usual))
    for word in usual:
        found.append(min([*example_words(vectors, [word]), *frequent], key=found.count))
    return found


def _in_own_language(vectors: WordVectors, words: Sequence[str]) -> Sequence[str]:
    """A German text has some of the English words too, such as "man", but means others by them."""
    if words == vectors.words:  # A tiny corpus is shown whole.
        return words
    lead = sum((german in vectors) - (english in vectors) for english, german in _GERMAN.items())
    return [_GERMAN.get(word, word) for word in words] if lead > 0 else words


def example_pair(counts: WordVectors, usual: Sequence[tuple[str, str]]) -> tuple[str, str]:
    """The first usual pair that shares a window in this corpus; or a frequent word and a companion of it."""
    for first, second in usual:
        if first in counts and second in counts and counts[first][counts.index(second)]:
            return first, second
    word = example_words(counts, [usual[0][0]])[0]
    closeness = counts[word] / np.sqrt(counts.row_sums)
    closeness[counts.index(word)] = 0
    return word, counts.words[int(np.argmax(closeness))]


def split_words(typed: str, vectors: WordVectors) -> list[str]:
    """Split at commas and spaces, but keep whole what the vectors have as one word, such as "1,000"."""
    words = []
    for stretch in re.split(r"[,;]\s+|\n", typed):
        pieces = [stretch.strip()] if stretch in vectors else stretch.split()
        for piece in pieces:
            words += [piece] if piece in vectors else _SEPARATORS.split(piece)
    return [word for word in words if word]
