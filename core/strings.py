"""pyarrow's string arrays as what they are made of: UTF-8 bytes, and the offset of each string."""

from typing import Any

import numpy as np
import pyarrow as pa

from .arrays import Array


def strings(data: bytes, offsets: Array) -> Any:
    """The bytes are shared, not copied. The last offset is where the last string ends."""
    buffers = pa.py_buffer(offsets.astype(np.int64)), pa.py_buffer(data)
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)


def bytes_and_offsets(array: Any) -> tuple[bytes, Array]:
    _, offsets, data = array.buffers()
    return data.to_pybytes(), np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset)
