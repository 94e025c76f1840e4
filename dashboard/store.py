"""The cache that all visitors share, bounded in bytes."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from scipy import sparse

from core import Document, InputError

_MOST_ENTRIES, _SMALL_BYTES = 1_000, 1_000_000
_FEW = 64
_BYTES_AN_ITEM = 80


@dataclass(eq=False)
class _Entry:
    value: Any
    blocks: dict[int, int]
    holders: set[Hashable] | None
    """Those who have used a value that rests on their own files; None for built-in data."""


class Store:
    """Drops what was used longest ago. Memory that several values share counts once."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.RLock()
        self._computing: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()

    @property
    def size(self) -> int:
        with self._lock:
            return sum({k: v for entry in self._entries.values() for k, v in entry.blocks.items()}.values())

    def get(self, key: Hashable, holder: Hashable | None = None) -> Any:
        """Raises KeyError."""
        with self._lock:
            entry = self._entries[key]
            self._entries.move_to_end(key)
            if entry.holders is not None and holder is not None:
                entry.holders.add(holder)
            return entry.value

    def put(self, key: Hashable, value: Any, holder: Hashable | None = None) -> None:
        """With a holder, the value is dropped when all who used it have been released."""
        entry = _Entry(value, memory_blocks(value), None if holder is None else {holder})
        if (needed := sum(entry.blocks.values())) > self.capacity:
            raise InputError(
                f"This takes {needed / 1e6:,.0f} MB, and the server keeps {self.capacity / 1e6:,.0f} MB. "
                "Use less text or fewer dimensions, or start PMI Lab with a larger --cache-mb."
            )
        with self._lock:
            self._entries[key] = entry
            self._trim()

    def get_or_compute[Value](
        self, key: Hashable, compute: Callable[[], Value], holder: Hashable | None
    ) -> Value:
        """Whoever asks while the value is being computed waits for it."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.RLock())
        with turn:
            with suppress(KeyError):
                return self.get(key, holder)
            value = compute()
            self.put(key, value, holder)
            return value

    def release(self, holder: Hashable) -> None:
        with self._lock:
            for key, entry in list(self._entries.items()):
                if entry.holders is not None:
                    entry.holders.discard(holder)
                    if not entry.holders:
                        del self._entries[key]

    def remeasure(self) -> None:
        """Vectors grow as queries derive things from them."""
        with self._lock:
            entries = list(self._entries.values())
        for entry in entries:
            entry.blocks = memory_blocks(entry.value)
        with self._lock:
            self._trim()

    def _trim(self) -> None:
        if len(self._entries) > _MOST_ENTRIES:
            # Many small results must not push out a model that took minutes.
            small = (key for key, entry in self._entries.items() if sum(entry.blocks.values()) < _SMALL_BYTES)
            del self._entries[next(small, next(iter(self._entries)))]
        while len(self._entries) > 1 and self.size > self.capacity:
            self._entries.popitem(last=False)


def memory_blocks(value: Any) -> dict[int, int]:
    """The bytes of each large object that a value holds, by identity. Long collections are estimated."""
    blocks: dict[int, int] = {}
    pending = [value]
    while pending:
        item = pending.pop()
        while isinstance(item, np.ndarray) and isinstance(item.base, np.ndarray):
            item = item.base
        if id(item) in blocks:
            continue
        size = sys.getsizeof(item)
        if isinstance(getattr(item, "nbytes", None), int):
            size = item.nbytes
        elif (is_dataclass(item) or sparse.issparse(item)) and hasattr(item, "__dict__"):
            pending += list(vars(item).values())
        elif isinstance(item, Mapping | tuple | list | set | frozenset):
            # Each document is measured, since one may hold nearly all of the text.
            if len(item) > _FEW and not isinstance(next(iter(item)), Document):
                size += _BYTES_AN_ITEM * len(item)
            else:
                pending += list(item.values() if isinstance(item, Mapping) else item)
        blocks[id(item)] = size
    return {identity: size for identity, size in blocks.items() if size > 1_000}
