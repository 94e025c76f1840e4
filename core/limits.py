"""The stated limits, and the check that work fits in memory before it starts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from .errors import InputError

MAX_TEXT_BYTES = 200_000_000
MAX_VECTOR_BYTES = 2_000_000_000
MAX_ARCHIVE_ENTRIES = 50_000
MAX_TABLE_CELLS = 5_000_000
MAX_VOCABULARY = 500_000
MAX_DIMENSIONS = 1_000
MAX_WINDOW = 50

_GROUPS, _OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
_MEMORY_A_CELL = 250
_NOT_WORTH_CHECKING = 20_000_000


def free_memory() -> int:
    """Bytes that this process can still take: the least that the machine, a cgroup and a ulimit allow."""
    process = psutil.Process()
    room = [psutil.virtual_memory().available]
    for limit_file in _group_limit_files():
        with suppress(OSError, ValueError):  # No such group, or one whose limit is "max".
            room.append(int(limit_file.read_text()) - process.memory_info().rss)
    if limit := _address_limit():
        room.append(limit - process.memory_info().vms)
    return max(0, min(room))


def require_memory(needed: float, task: str, advice: str) -> None:
    """Refuse `task` if it needs more bytes than are free, and say what to change."""
    if needed > _NOT_WORTH_CHECKING and needed > (free := free_memory()):
        raise InputError(
            f"{task} needs about {needed / 1e6:,.0f} MB of memory, and {free / 1e6:,.0f} MB are free. "
            + advice
        )


@contextmanager
def within_memory() -> Iterator[None]:
    """Refuse, late but in words, where an estimate was too low."""
    try:
        yield
    except MemoryError as error:
        raise InputError("The memory ran out while reading. Use fewer or smaller files.") from error


def require_table_size(cells: int, name: str) -> None:
    advice = "Keep fewer rows or columns, and clear any stray cells far from the table."
    if cells > MAX_TABLE_CELLS:
        raise InputError(f"“{name}” spans more than {MAX_TABLE_CELLS:,} cells, which is the limit. {advice}")
    require_memory(cells * _MEMORY_A_CELL, f"Reading “{name}”", advice)


def _group_limit_files() -> Iterator[Path]:
    """Of the cgroups that hold this process, as containers, systemd and job schedulers make them."""
    for line in _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else []:
        _, controllers, name = line.split(":", 2)
        own = Path(name.lstrip("/"))
        for group in (own, *own.parents):
            if not controllers:
                yield _GROUPS / group / "memory.max"
            elif "memory" in controllers:
                yield _GROUPS / "memory" / group / "memory.limit_in_bytes"


def _address_limit() -> int | None:
    """As `ulimit -v` sets it."""
    if not hasattr(psutil, "RLIMIT_AS"):
        return None
    limit, _ = psutil.Process().rlimit(psutil.RLIMIT_AS)
    return None if limit == psutil.RLIM_INFINITY else limit


# Arrow's own allocator reserves a gigabyte of addresses at once, and that limit counts it as used.
# Arrow chooses when it is imported, so `core` imports this module first.
if _address_limit():
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
