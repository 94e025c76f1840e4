"""A compiled product of a sparse matrix with a narrow block of columns.

scipy writes each partial sum back to memory. Here the sums of a row stay in vector registers. numba does not
vectorise such a loop dependably, so the vector type is spelled out.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from .arrays import Array

WIDTH = 32
"""The block's columns: two cache lines in single precision."""

_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_LANE = ir.IntType(32)


@numba.njit(nogil=True)
def multiply_rows(starts: Array, columns: Array, cells: Array, block: Array, result: Array) -> None:
    """result = CSR matrix @ block. All arrays are contiguous, and the numbers are float32."""
    for row in range(len(result)):
        _sum_rows(columns, cells, block, result[row], starts[row], starts[row + 1])


@intrinsic
def _sum_rows(_: Any, columns: Any, cells: Any, block: Any, sums: Any, first: Any, end: Any) -> Any:
    """sums = Σ cells[n] · block[columns[n]], for n in range(first, end)."""
    return numba.void(columns, cells, block, sums, numba.int64, numba.int64), _emit_sum_rows


def _emit_sum_rows(context: Any, code: Any, signature: Any, arguments: Any) -> None:
    *arrays, first, end = arguments
    columns, cells, block, sums = (
        context.make_array(kind)(context, code, array).data for kind, array in zip(signature.args, arrays)
    )
    rows, total = code.bitcast(block, _ROW.as_pointer()), cgutils.alloca_once_value(code, _ROW(None))
    with cgutils.for_range(code, end, start=first) as loop:
        column, cell = (code.load(code.gep(array, [loop.index])) for array in (columns, cells))
        in_first_lane = code.insert_element(_ROW(None), cell, _LANE(0))
        in_all_lanes = code.shuffle_vector(in_first_lane, in_first_lane, ir.VectorType(_LANE, WIDTH)(None))
        term = code.fmul(in_all_lanes, code.load(code.gep(rows, [column]), align=4), flags=["contract"])
        code.store(code.fadd(code.load(total), term, flags=["contract"]), total)
    code.store(code.load(total), code.bitcast(sums, _ROW.as_pointer()), align=4)
