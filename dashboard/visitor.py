"""What one browser tab has chosen and brought. It lives in memory only."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from core.formats.project import Material

from .navigation import FIRST_PAGE
from .options.option import View


@dataclass(frozen=True)
class Screen:
    """In pixels. The browser reports it, because labels are placed on the server."""

    width: int = 1280
    height: int = 720
    sidebar: int = 256

    @property
    def zoom(self) -> float:
        """For presenter mode, which fills every wall as it does at 1280×720."""
        return max(0.8, min(self.width / 1280, max(1, self.height / 720)))


@dataclass
class Run:
    """What a page leaves for the frame while it is drawn once."""

    status: Any = None
    """The container for progress bars."""
    working: Callable[[], None] | None = None
    models: dict[str, str] = field(default_factory=dict)
    """The sources and settings of each model behind the page, for exports."""
    serial: int = 0
    """Counts up, for keys of elements that may appear several times."""


@dataclass(eq=False)
class Visitor:
    is_connected: Callable[[], bool]
    page: str = ""
    working_page: str = FIRST_PAGE
    """The last page that was not about files: a saved project opens there."""
    next_page: str | None = None
    view: View = field(default_factory=dict)
    materials: dict[str, Material] = field(default_factory=dict)
    own_lesson: list[dict[str, Any]] = field(default_factory=list)
    view_before_lesson: View | None = None
    view_before_project: View | None = None
    """Work that opening a project has replaced. It can be brought back until the notices are dismissed."""
    screen: Screen = field(default_factory=Screen)
    notices: list[str] = field(default_factory=list)
    """Shown until they are dismissed."""
    waits_for: dict[str, Hashable] = field(default_factory=dict)
    """For each purpose, the key of the job that was last asked for."""
    cancelled: Hashable | None = None
    uploads: int = 0
    """Counts up, to give each file picker a fresh start."""
    run: Run = field(default_factory=Run)
    widgets: dict[str, tuple[int, Any]] = field(default_factory=dict)
    """For each control, its generation and the value that it shows."""
    _seen: float = field(default_factory=time.monotonic)

    def seconds_away(self) -> float:
        if self.is_connected():
            self._seen = time.monotonic()
        return time.monotonic() - self._seen

    def forget(self) -> None:
        self.materials, self.view, self.own_lesson, self.view_before_lesson = {}, {}, [], None
        self.view_before_project, self.waits_for, self.widgets, self.run = None, {}, {}, Run()
