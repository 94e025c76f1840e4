"""A compiled product of a sparse matrix with a narrow block of columns.

scipy writes each partial sum back to memory. Here the sums of a row stay in vector registers.
"""

from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from .arrays import Array

WIDTH = 32
"""The block's columns: two cache lines in single precision."""

# With one cell a turn, the compiler unrolls the loop over the lanes before it thinks of vectorising it.
_CELLS_A_TURN = 4


@numba.njit(nogil=True, fastmath={"contract"})
def multiply_rows(starts: Array, columns: Array, cells: Array, block: Array, result: Array) -> None:
    """result = CSR matrix @ block, in float32. Unsigned indices spare the test for negative ones."""
    sums = numba.carray(_stack_space(), WIDTH)
    for row in range(len(result)):
        sums[:] = 0
        first, end = starts[row], starts[row + 1]
        while first + _CELLS_A_TURN <= end:
            for lane in range(WIDTH):
                for n in range(_CELLS_A_TURN):
                    cell = np.uintp(first + n)
                    sums[lane] += cells[cell] * block[np.uintp(columns[cell]), lane]
            first += _CELLS_A_TURN
        for rest in range(first, end):
            for lane in range(WIDTH):
                sums[lane] += cells[rest] * block[columns[rest], lane]
        for lane in range(WIDTH):
            result[row, lane] = sums[lane]


@intrinsic
def _stack_space(typing_context: Any = None) -> Any:
    """Room for one row of sums. An ordinary array might overlap the block, for all the compiler knows."""

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(numba.float32), WIDTH)

    return numba.types.CPointer(numba.float32)(), allocate
