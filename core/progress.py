"""How slow steps report progress. A callback cancels the work by raising."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share that is done, from 0 to 1, and what is being done."""


def silent(done: float, doing: str) -> None:
    """The callback for callers who do not watch."""


def part(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    """A callback for a step that spans `start` to `end` of the whole."""
    return lambda done, doing: progress(start + done * (end - start), prefix + doing)
