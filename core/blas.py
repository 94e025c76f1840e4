"""Dense products that share the cores with sparse ones.

After each call BLAS's own threads spin for a while, which starves the threads of a sparse product and the
rest of a server. So BLAS is held to one thread, and the rows are shared out here.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import pairwise
from threading import Lock
from typing import Any

from .arrays import THREADS, Array, in_threads

_FEWEST_ROWS_A_TASK = 2_000


class _SharedLimit:
    """The limit is process-wide, so the first caller sets it and the last one lifts it."""

    def __init__(self) -> None:
        self._lock, self._callers, self._lift = Lock(), 0, ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._callers:
                # threadpoolctl lets only the thread that set a limit lift it, so one thread does both.
                keeper, limit = self._lift.enter_context(ThreadPoolExecutor(1)), ExitStack()
                self._lift.callback(lambda: keeper.submit(limit.close).result())
                keeper.submit(lambda: limit.enter_context(_libraries().limit(limits=1))).result()
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1
                if not self._callers:
                    self._lift.close()


one_blas_thread = _SharedLimit()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def over_rows[Result](work: Callable[[slice], Result], rows: int) -> list[Result]:
    """Run `work` on an equal share of the rows for each core."""
    tasks = max(1, min(THREADS, rows // _FEWEST_ROWS_A_TASK))
    return in_threads(work, (slice(*ends) for ends in pairwise(rows * n // tasks for n in range(tasks + 1))))


def inner(first: Array, second: Array) -> Array:
    """firstᵀ second, for tall matrices."""
    head, *rest = over_rows(lambda rows: first[rows].T @ second[rows], len(first))
    return sum(rest, head)
