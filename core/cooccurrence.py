"""Count how often each word stands in the window of each other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import THREADS, Array, even_slices, in_threads, tally
from .errors import InputError
from .limits import require_memory
from .progress import Progress, part, silent
from .settings import Settings
from .stream import Stream, distance_weights, subsample, subsampling_notes
from .vectors import WordVectors
from .vocabulary import Vocabulary

_PAIRS_A_TASK = 250_000
_TASKS_A_REPORT = 8 * THREADS
_ADVICE = "Narrow the window, raise the minimum count or subsample."


def count(
    stream: Stream, vocabulary: Vocabulary, settings: Settings, progress: Progress = silent
) -> WordVectors:
    """The symmetric table X, without words that have no pair. A word beside itself adds 2 to its cell."""
    words, passes = vocabulary.words, settings.samples
    samples = []
    for draw in range(passes):
        progress(0.1 * draw / passes, "Counting pairs")
        sample = subsample(stream, vocabulary, settings, draw)
        if not draw:
            cells, places = _likely_sizes(sample, len(words), settings.window, passes)
            require_memory(20 * cells + 16 * places, "Counting", _ADVICE)
        samples.append(_with_gaps(sample, settings.window, len(words)))
    tokens = np.concatenate([np.full(settings.window, len(words), np.int32), *samples])
    del samples, sample
    bands = _count_rows(tokens, len(words), distance_weights(settings), part(progress, 0.1, 1))
    matrix = _stacked(bands, len(words), cells)
    if not matrix.nnz:
        way_out = "Subsample less" if settings.subsample else "Let the window cross sentences"
        raise InputError(f"No two words share a window. {way_out}, or add text.")
    if passes > 1:
        matrix.data /= passes
    table = WordVectors(
        words, matrix, words, vocabulary=vocabulary, notes=subsampling_notes(vocabulary, settings)
    )
    used = without_empty(table)
    return table if used is table else replace(used, undefined=frozenset())


def _likely_sizes(sample: Stream, size: int, window: int, passes: int) -> tuple[int, int]:
    """The cells, were every token's contexts drawn by their frequency alone; and the tokens with gaps."""
    ranks = np.unique(np.geomspace(1, size + 1, 60).astype(int)) - 1
    words = np.diff(ranks)
    shares = np.add.reduceat(tally(sample.ids, size), ranks[:-1]) / words / max(len(sample), 1)
    unit_sizes = sample.unit_sizes[sample.unit_sizes > 0]
    reach = np.minimum(window, unit_sizes - 1)
    # Several subsamples of one text share most of their pairs.
    pairs = np.sum(reach * (2 * unit_sizes - reach - 1)) * passes**0.4
    cells = words @ -np.expm1(-pairs * np.outer(shares, shares)) @ words
    return int(cells), passes * (len(sample) + window * len(unit_sizes))


def _with_gaps(stream: Stream, window: int, blank: int) -> Array:
    """The ids, with a window's width of blanks after each unit."""
    lengths = np.column_stack([stream.unit_sizes, window * (stream.unit_sizes > 0)])
    is_token = np.repeat(np.tile([True, False], len(lengths)), lengths.ravel())
    tokens = np.full(len(is_token), blank, np.int32)
    tokens[is_token] = stream.ids
    return tokens


def _count_rows(tokens: Array, size: int, weights: Array, progress: Progress) -> Iterator[list[Any]]:
    """Count one band of rows at a time, so few that their pairs can be sorted in the processor's cache.

    A pair is one 32-bit key: its row in the band, its column and, where it matters, its distance less one.
    """
    window, is_flat = len(weights), bool(np.all(weights == 1))
    distance_bits, column_bits = 0 if is_flat else (window - 1).bit_length(), size.bit_length()
    row_shift, tokens_a_task = distance_bits + column_bits, _PAIRS_A_TASK // (2 * window)
    starts = np.concatenate([[0], np.cumsum(tally(tokens, size + 1)[:size])])
    most_rows = 2 ** (31 - row_shift) - 1
    bands = [
        range(first, min(first + most_rows, run.stop))
        for run in even_slices(starts, tokens_a_task)
        for first in range(run.start, run.stop, most_rows)
    ]
    band_of = np.repeat(
        np.arange(len(bands) + 1, dtype=np.min_scalar_type(len(bands))), [*map(len, bands), 1]
    )
    by_band = np.argsort(band_of[tokens[window:]], kind="stable")
    shifted, blank = tokens << distance_bits, size
    offsets = np.array([*range(-window, 0), *range(1, window + 1)], np.int32)

    def count_tokens(places: Array, band: range) -> Any:
        """`places` are counted from the end of the leading blanks."""
        by_offset = np.empty((len(offsets), len(places)), np.int32)
        for offset, contexts in zip(offsets, by_offset):
            shifted[window + offset :].take(places, out=contexts, mode="wrap")  # "wrap" spares a buffer.
        by_offset |= (tokens[window:].take(places) - band.start) << row_shift
        if not is_flat:
            by_offset |= np.abs(offsets)[:, None] - 1
        cells, sums = _add_up(by_offset.ravel(), distance_bits, weights)
        is_word = cells & (2**column_bits - 1) != blank
        sums, cells = sums[is_word], cells[is_word]
        row_starts = np.searchsorted(cells, np.arange(len(band) + 1, dtype=np.int32) << column_bits)
        parts = sums, cells & (2**column_bits - 1), row_starts.astype(np.int32)
        return sparse.csr_array(parts, shape=(len(band), size))

    def count_band(band: range) -> Any:
        places = by_band[starts[band.start] : starts[band.stop]]
        # A single word may have more tokens than a task should.
        tasks = np.array_split(places, len(places) // (2 * tokens_a_task) + 1)
        return reduce(add, (count_tokens(task, band) for task in tasks))

    for first in range(0, len(bands), _TASKS_A_REPORT):
        progress(first / len(bands), "Counting pairs")
        yield in_threads(count_band, bands[first : first + _TASKS_A_REPORT])


def _add_up(keys: Array, distance_bits: int, weights: Array) -> tuple[Array, Array]:
    """The distinct cells among the keys, in order, and the sum of each one's weights. It spoils `keys`."""
    keys.sort()
    cells = keys >> distance_bits
    is_first = np.ones(len(keys), bool)
    np.not_equal(cells[1:], cells[:-1], out=is_first[1:])
    firsts = np.flatnonzero(is_first)
    if not distance_bits:
        return cells.take(firsts), np.diff(firsts, append=len(keys)).astype(np.float64)
    keys &= 2**distance_bits - 1
    return cells.take(firsts), np.add.reduceat(weights.take(keys, mode="wrap"), firsts)


def _stacked(batches: Iterable[list[Any]], size: int, likely_cells: int) -> Any:
    """The bands as one matrix. It is filled in place, where `sparse.vstack` would hold every cell twice."""
    cells, columns = np.empty(likely_cells), np.empty(likely_cells, np.int32)
    lengths, filled = [np.zeros(1, np.int32)], 0

    def put(band_and_end: tuple[Any, int]) -> None:
        band, end = band_and_end
        cells[end - band.nnz : end], columns[end - band.nnz : end] = band.data, band.indices

    def resize() -> None:
        for array in cells, columns:
            array.resize(filled, refcheck=False)

    for bands in batches:
        ends = (filled + np.cumsum([band.nnz for band in bands])).tolist()
        if (filled := ends[-1]) > len(cells):
            resize()
        in_threads(put, zip(bands, ends))
        lengths += [np.diff(band.indptr) for band in bands]
    resize()
    starts = np.cumsum(np.concatenate(lengths), dtype=sparse.get_index_dtype(maxval=filled))
    return sparse.csr_array((cells, columns, starts), shape=(size, size))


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
