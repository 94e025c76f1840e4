"""Split texts at white space and number the pieces, in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Array, in_threads

_BYTES_A_TASK = 4_000_000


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


def split(texts: Sequence[bytes]) -> Pieces:
    """Split UTF-8 texts into lines, and those into pieces."""
    data = b"\n".join([*texts, b""])
    line_offsets = np.concatenate([[0], np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1])
    text_offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])
    # Tasks are cut at spaces as well as line ends, because a whole corpus may be one line.
    targets = range(_BYTES_A_TASK, len(data), _BYTES_A_TASK)
    cuts = np.unique([0, len(data), *(data.find(b" ", at, at + _BYTES_A_TASK) + 1 for at in targets)])
    inner_cuts = cuts[line_offsets[np.searchsorted(line_offsets, cuts)] != cuts]
    offsets = np.insert(line_offsets, np.searchsorted(line_offsets, inner_cuts), inner_cuts)
    stretches = _strings(data, offsets)

    def number(bounds: tuple[int, int]) -> tuple[Any, Array]:
        split = pc.ascii_split_whitespace(stretches[bounds[0] : bounds[1]])
        return split.flatten().dictionary_encode(), pc.list_value_length(split).to_numpy()

    numbered, sizes = zip(*in_threads(number, pairwise(np.searchsorted(offsets, cuts))))
    unified = pa.chunked_array(numbered).unify_dictionaries()
    stretch_starts = np.concatenate([[0], np.cumsum(np.concatenate(sizes))])
    return Pieces(
        distinct=unified.chunk(0).dictionary,
        ids=np.concatenate([chunk.indices.to_numpy() for chunk in unified.chunks]),
        line_starts=stretch_starts[np.searchsorted(offsets, line_offsets)],
        lines=_strings(data, line_offsets),
        first_lines=np.searchsorted(line_offsets, text_offsets),
    )


def _strings(data: bytes, offsets: Array) -> Any:
    buffers = pa.py_buffer(offsets.astype(np.int64)), pa.py_buffer(data)
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)
