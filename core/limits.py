"""The stated limits, and the check that work fits in memory before it starts."""

from contextlib import suppress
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

_CONTAINER = Path("/sys/fs/cgroup")


def free_memory() -> int:
    """Bytes that this process can still take: the least that the machine, a container and a ulimit allow."""
    process = psutil.Process()
    room = [psutil.virtual_memory().available]
    for limit_file in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):  # No container, or one whose limit is "max".
            room.append(int((_CONTAINER / limit_file).read_text()) - process.memory_info().rss)
    if hasattr(psutil, "RLIMIT_AS"):
        limit, _ = process.rlimit(psutil.RLIMIT_AS)
        if limit != psutil.RLIM_INFINITY:
            room.append(limit - process.memory_info().vms)
    return max(0, min(room))


def require_memory(needed: float, task: str, advice: str) -> None:
    """Refuse `task` if it needs more bytes than are free, and say what to change."""
    if needed > 20_000_000 and needed > (free := free_memory()):
        raise InputError(
            f"{task} needs about {needed / 1e6:,.0f} MB of memory, and {free / 1e6:,.0f} MB are free. {advice}"
        )
