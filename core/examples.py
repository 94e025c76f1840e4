"""Words to open a page on, in any corpus; and lists of words as people type them."""

import re
from collections.abc import Sequence

import numpy as np

from .vectors import WordVectors

_SEPARATORS = re.compile(r"[,;\n、，]")


def example_words(vectors: WordVectors, usual: Sequence[str], *, skip: int = 0) -> list[str]:
    """The usual words if the vectors have most of them. Otherwise they are filled up with frequent words.

    `skip` passes over so many of those, for several examples that must differ.
    """
    known = list(
        dict.fromkeys(vectors.words[row] for word in usual if (row := vectors.find(word)) is not None)
    )
    if 2 * len(known) > len(usual):
        return known
    # The very most frequent words are function words, which make dull examples.
    skipped = min(150, len(vectors) // 12)
    frequent = [word for word in vectors.words[skipped : skipped + 300 + len(usual)] if word not in known]
    frequent.sort(key=lambda word: not (word.isalpha() and (len(word) > 4 or not word.isascii())))
    return [*known, *frequent[skip:], *frequent[:skip]][: len(usual)]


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
