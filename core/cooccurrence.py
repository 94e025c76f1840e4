"""Count how often each word stands in the window of each other."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import THREADS, in_threads
from .errors import InputError
from .limits import require_memory
from .progress import Progress, silent
from .settings import Settings
from .stream import Stream, distance_weights, subsample
from .vectors import WordVectors
from .vocabulary import Vocabulary


def count(
    stream: Stream, vocabulary: Vocabulary, settings: Settings, progress: Progress = silent
) -> WordVectors:
    """The symmetric table X. A word beside itself adds 2 to the diagonal; words without a pair are dropped."""
    size = len(vocabulary.words)
    passes = settings.subsample_passes if settings.subsample else 1
    weights = distance_weights(settings) / passes
    upper = sparse.csr_array((size, size))
    for draw in range(passes):
        sample = subsample(stream, vocabulary, settings, draw)
        if not draw:
            cells = min(len(sample) * settings.window * passes**0.5 * 0.6, size * size)
            advice = "Narrow the window, raise the minimum count or subsample."
            require_memory(40 * cells + 30 * len(sample), "Counting", advice)
        for first in range(0, settings.window, THREADS):
            progress((draw + first / settings.window) / passes, "Counting pairs")
            distances = range(first + 1, min(first + THREADS, settings.window) + 1)
            for distance, pairs in zip(distances, in_threads(partial(_pairs_at, sample, size), distances)):
                upper = upper + pairs * weights[distance - 1]
    if not upper.nnz:
        way_out = "Subsample less" if settings.subsample else "Let the window cross sentences"
        raise InputError(f"No two words share a window. {way_out}, or add text.")
    words = vocabulary.words
    table = WordVectors(words, upper + upper.T, words, vocabulary=vocabulary)
    return replace(without_empty(table), undefined=frozenset())


def _pairs_at(stream: Stream, size: int, distance: int) -> Any:
    """Counts of the pairs at one distance, with the smaller id as the row."""
    left, right = stream.ids[:-distance], stream.ids[distance:]
    dtype = np.uint32 if size < 2**16 else np.uint64
    keys = np.minimum(left, right).astype(dtype) * dtype(size) + np.maximum(left, right).astype(dtype)
    keys = keys[stream.units[:-distance] == stream.units[distance:]]
    keys, counts = np.unique(keys, return_counts=True)
    row_starts = np.searchsorted(keys, np.arange(size + 1, dtype=dtype) * dtype(size)).astype(np.int32)
    return sparse.csr_array((counts, (keys % dtype(size)).astype(np.int32), row_starts), shape=(size, size))


def without_empty(counts: WordVectors) -> WordVectors:
    """The table without the rows and columns that have no counts, for which PMI is undefined."""
    rows, columns = np.flatnonzero(counts.row_sums), np.flatnonzero(counts.column_sums)
    if (len(rows), len(columns)) == counts.matrix.shape:
        return counts
    words = tuple(counts.words[row] for row in rows.tolist())
    contexts = tuple(counts.column_labels[column] for column in columns.tolist())
    return replace(
        counts,
        words=words,
        matrix=counts.matrix[rows][:, columns],
        contexts=words if contexts == words else contexts,
        undefined=frozenset(counts.words) - frozenset(words),
    )
