"""Start the app on loopback and drive it in Chromium. For browser tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
APP_COMMAND = (sys.executable, "-m", "dashboard.launch")

_QUIET = ("--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update")
_SOFTWARE_DRAWING = ("--disable-gpu", "--enable-unsafe-swiftshader")
# Idle means: the script has ended, nothing is left from the last run, and every chart is drawn.
_IS_IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
  && !!document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
  && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
  && [...document.querySelectorAll('[data-testid=stPlotlyChart]')]
    .every((chart) => chart.querySelector('.main-svg'))"""


def find_chromium() -> str | None:
    names = (os.environ.get("PMILAB_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve(
    command: Sequence[str] = APP_COMMAND, *, folder: Path = ROOT, environment: Mapping[str, str] | None = None
) -> Iterator[tuple[str, "subprocess.Popen[bytes]"]]:
    """The address and process of a server on a free port of this machine."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    local = [
        "--server.address",
        "127.0.0.1",
        "--browser.gatherUsageStats",
        "false",
        "--server.headless",
        "true",
    ]
    arguments = [*command, *local, "--server.port", str(port)]
    process = subprocess.Popen(
        arguments, cwd=folder, env={**os.environ, **(environment or {})}, stdout=subprocess.DEVNULL
    )
    try:
        while not _answers(port):
            if process.poll() is not None:
                raise RuntimeError("The server did not start.")
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=[*_QUIET, *_SOFTWARE_DRAWING, "--disable-sync"]
        )


class Tab:
    """A fresh visitor at 1280×720. Every action waits until the page is at rest."""

    def __init__(self, browser: Browser, address: str, *, dark: bool = False) -> None:
        options: dict[str, Any] = {
            "viewport": {"width": 1280, "height": 720},
            "color_scheme": "dark" if dark else "light",
        }
        self.page: Page = browser.new_context(**options).new_page()
        self.page.set_default_timeout(240_000)
        self.address = address

    def open(self, path: str = "") -> "Tab":
        self.page.goto(f"{self.address}/{path}")
        self.page.wait_for_selector(".st-key-page")
        return self.rest()

    def rest(self) -> "Tab":
        """Idle for a while on end, since one click may set off a second run."""
        calm = 0
        while calm < 4:
            self.page.wait_for_timeout(100)
            calm = calm + 1 if self.page.evaluate(_IS_IDLE) else 0
            self.page.wait_for_function(_IS_IDLE)
        return self

    def click(self, target: str | Locator) -> "Tab":
        """A locator, or the first visible element with exactly this text."""
        found = self.page.get_by_text(target, exact=True) if isinstance(target, str) else target
        found.filter(visible=True).first.click()
        return self.rest()

    def click_on_chart(self, selector: str) -> "Tab":
        """Plotly takes the mouse through a layer above its marks, and only after a hover."""
        box = self.page.locator(selector).first.bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y, steps=3)
        self.page.wait_for_timeout(300)
        self.page.mouse.click(x, y)
        return self.rest()

    def control(self, option: str) -> Locator:
        return self.page.locator(f"[class*='st-key-option-{option.replace('.', '-')}--']")

    def type(self, option: str, typed: str) -> "Tab":
        """Into the text box, number box or drop-down list of an option."""
        box = self.control(option).locator("input").first
        box.click()
        box.fill(typed)
        self.page.wait_for_timeout(100)
        box.press("Enter")
        return self.rest()

    def press(self, key: str) -> "Tab":
        self.page.keyboard.press(key)
        return self.rest()

    def go(self, title: str, group: str = "") -> "Tab":
        """By the menu, so that the visitor stays the same."""
        header = self.page.get_by_test_id("stHeader")
        if group:
            header.get_by_text(group, exact=True).filter(visible=True).first.click()
        return self.click(self.page.get_by_role("menuitem" if group else "link", name=title, exact=True))

    def upload(self, *paths: Path | str) -> "Tab":
        """Into the file picker that was drawn last."""
        picker = self.page.locator("input[type=file]").last.element_handle()
        picker.set_input_files(list(paths))
        self.page.wait_for_function("(picker) => !picker.isConnected", arg=picker)
        return self.rest()

    def download(self, target: str) -> Path:
        with self.page.expect_download() as arriving:
            self.page.get_by_text(target, exact=True).filter(visible=True).first.click()
        return Path(arriving.value.path())

    @property
    def text(self) -> str:
        return self.page.inner_text("body")

    def faults(self) -> list[str]:
        """What a person in the back row would miss: see faults.js."""
        return self.page.evaluate(Path(__file__).with_name("faults.js").read_text("utf-8"))

    def screenshot(self, path: Path | str) -> None:
        self.page.screenshot(path=path)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
