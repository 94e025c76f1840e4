"""Idioms for pyarrow's string arrays, which hold many words without a Python object for each."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Array


def strings(data: bytes, offsets: Array) -> Any:
    """UTF-8 bytes are shared, not copied. The last offset is where the last string ends."""
    buffers = pa.py_buffer(offsets.astype(np.int64)), pa.py_buffer(data)
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)


def bytes_and_offsets(array: Any) -> tuple[bytes, Array]:
    _, offsets, data = array.buffers()
    return data.to_pybytes(), np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset)


def flags(booleans: Any) -> Array:
    return np.asarray(booleans.to_numpy(zero_copy_only=False))


def map_unless_ascii(function: Callable[[str], str], array: Any) -> Any:
    """Apply a function of Python's, once to each distinct string that is not ASCII."""
    is_other = pc.invert(pc.string_is_ascii(array))
    others = array.filter(is_other).dictionary_encode()
    mapped = pa.array(map(function, others.dictionary.to_pylist()), array.type)
    return pc.replace_with_mask(array, is_other, mapped.take(others.indices))
