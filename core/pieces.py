"""Split texts at white space and number the pieces, in bulk."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import THREADS, Array, in_chunks, in_threads
from .strings import strings

_MOST_BYTES_A_TASK = 4_000_000


@dataclass(frozen=True, eq=False)
class Pieces:
    distinct: Any
    """A pyarrow array of strings, in order of first use."""
    ids: Array
    line_starts: Array
    """The first piece of each line, and at the end the number of pieces."""
    lines: Any
    """The lines as a pyarrow array, each with its line end."""
    first_lines: Array
    """The first line of each text, and at the end the number of lines."""


def split(data: bytes, text_offsets: Array) -> Pieces:
    """Split UTF-8 texts, each with a line end after it, into lines, and those into pieces."""
    codes = np.frombuffer(data, np.uint8)
    line_ends = in_chunks(lambda chunk: np.flatnonzero(codes[chunk] == ord("\n")) + chunk.start, len(data))
    line_offsets = np.concatenate([[-1], *line_ends]) + 1
    # Tasks are cut at spaces as well as line ends, because a whole corpus may be one line.
    size = len(data) // (THREADS * math.ceil(len(data) / THREADS / _MOST_BYTES_A_TASK)) + 1
    cuts = np.unique(
        [0, len(data), *(data.find(b" ", at, at + size) + 1 for at in range(size, len(data), size))]
    )
    inner_cuts = cuts[line_offsets[np.searchsorted(line_offsets, cuts)] != cuts]
    offsets = np.insert(line_offsets, np.searchsorted(line_offsets, inner_cuts), inner_cuts)
    stretches = strings(data, offsets)

    def number(bounds: tuple[int, int]) -> tuple[Any, Array]:
        split = pc.ascii_split_whitespace(stretches[bounds[0] : bounds[1]])
        return split.flatten().dictionary_encode(), pc.list_value_length(split).to_numpy()

    numbered, sizes = zip(*in_threads(number, pairwise(np.searchsorted(offsets, cuts))))
    distinct, ids = _numbered_as_one(numbered)
    stretch_starts = np.concatenate([[0], np.cumsum(np.concatenate(sizes))])
    return Pieces(
        distinct=distinct,
        ids=ids,
        line_starts=stretch_starts[np.searchsorted(offsets, line_offsets)],
        lines=strings(data, line_offsets),
        first_lines=np.searchsorted(line_offsets, text_offsets),
    )


def _numbered_as_one(parts: Sequence[Any]) -> tuple[Any, Array]:
    """The distinct strings of several dictionary arrays, and all their items as numbers of those."""
    joint = pa.chunked_array([part.dictionary for part in parts]).dictionary_encode()
    ids = np.empty(sum(map(len, parts)), np.int32)
    places = np.split(ids, np.cumsum([len(part) for part in parts[:-1]], dtype=int))
    in_threads(
        lambda n: joint.chunk(n).indices.to_numpy().take(parts[n].indices, out=places[n], mode="wrap"),
        range(len(parts)),
    )
    return joint.chunk(0).dictionary, ids
