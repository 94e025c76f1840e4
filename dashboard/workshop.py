"""Slow work: queued, shared between all who ask for the same thing, and dropped when nobody waits."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core import InputError
from core.progress import Progress

from .store import Store
from .visitor import Visitor

WORKERS = 2
"""Two, so that one long training does not hold up every other build. See `_has_room_for` for a third."""
_SECONDS_TO_RECONNECT = 5
_SECONDS_BETWEEN_TIDYING = 15


class DroppedError(Exception):
    """Nobody waits for this job any more."""


@dataclass(eq=False)
class Job:
    key: Hashable
    doing: str
    work: Callable[[Progress], Any]
    holder: Visitor | None
    done: float = 0.0
    started: bool = False
    future: Future[Any] = field(default_factory=Future)


class Workshop:
    def __init__(self, store: Store, keep_seconds: float) -> None:
        """A visitor's files are released `keep_seconds` after the browser has gone."""
        self.store = store
        self._keep_seconds = keep_seconds
        self._jobs: dict[Hashable, Job] = {}
        self._visitors: set[Visitor] = set()
        self._lock = threading.RLock()
        self._pool = ThreadPoolExecutor(WORKERS + 1, "pmilab-work", _give_way_to_clicks)

    def admit(self, visitor: Visitor) -> None:
        with self._lock:
            self._visitors.add(visitor)

    def submit(
        self, key: Hashable, work: Callable[[Progress], Any], doing: str, holder: Visitor | None
    ) -> Job:
        """The job for a key, which some visitor's `waits_for` must name. Its result goes to the store."""
        with self._lock:
            job = self._jobs.setdefault(key, Job(key, doing, work, holder))
            self._start_jobs()
            return job

    def jobs_ahead(self, job: Job) -> int:
        with self._lock:
            jobs = list(self._jobs.values())
            return sum(map(self._is_wanted, jobs[: jobs.index(job)])) if job in jobs else 0

    def tidy(self) -> None:
        with self._lock:
            gone = {visitor for visitor in self._visitors if visitor.seconds_away() > self._keep_seconds}
            self._visitors -= gone
        for visitor in gone:
            visitor.forget()
            self.store.release(visitor)
        self.store.remeasure()
        gc.collect(2 if gone else 1)

    def keep_tidy(self) -> None:
        while True:
            time.sleep(min(_SECONDS_BETWEEN_TIDYING, self._keep_seconds))
            self.tidy()

    def _waiting_for(self, job: Job) -> set[Visitor]:
        with self._lock:
            return {
                visitor
                for visitor in self._visitors
                if job.key in list(visitor.waits_for.values())
                and visitor.seconds_away() < _SECONDS_TO_RECONNECT
            }

    def _is_wanted(self, job: Job) -> bool:
        return threading.main_thread().is_alive() and bool(self._waiting_for(job))

    def _has_room_for(self, job: Job) -> bool:
        """While all workers serve one visitor, one more serves the others."""
        running = [other for other in self._jobs.values() if other.started]
        if len(running) != WORKERS:
            return len(running) < WORKERS
        served = set[Visitor]().union(*map(self._waiting_for, running))
        return len(served) <= 1 and bool(self._waiting_for(job) - served)

    def _start_jobs(self) -> None:
        for job in self._jobs.values():
            if not job.started and self._has_room_for(job):
                job.started = True
                with suppress(RuntimeError):  # The server is shutting down.
                    self._pool.submit(self._run, job).add_done_callback(partial(_pass_on, job.future))

    def _run(self, job: Job) -> Any:
        def progress(done: float, doing: str) -> None:
            if not self._is_wanted(job):
                raise DroppedError
            job.done, job.doing = done, doing

        try:
            with suppress(KeyError):  # The same job may have ended just before this one was submitted.
                return self.store.get(job.key, job.holder)
            progress(0, job.doing)
            result = job.work(progress)
            self.store.put(job.key, result, job.holder)
            return result
        except MemoryError:
            raise InputError("The memory ran out. Use less text, fewer words or fewer dimensions.") from None
        finally:
            with self._lock:
                del self._jobs[job.key]
                self._start_jobs()


def _pass_on(promised: Future[Any], ended: Future[Any]) -> None:
    if error := ended.exception():
        promised.set_exception(error)
    else:
        promised.set_result(ended.result())


def _give_way_to_clicks() -> None:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(5)
