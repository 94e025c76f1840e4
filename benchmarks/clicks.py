"""Start-up and clicks in Chromium, beside a bare Streamlit page: python -m benchmarks.clicks [CORPUS ...]"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser

from dashboard.navigation import GROUPS
from tools.driver import APP_COMMAND, Tab, chromium, serve

from .actions import ACTIONS, Action
from .markdown import duration, table

BARE = (sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py")))
BARE_WITHOUT_GC = (*BARE, "--runner.postScriptGC", "false")
_CLICKS, _STARTS = 7, 9
_HAS_ARRIVED = """document.querySelector('.main-svg .point')
  && !document.querySelector('[data-testid*=Skeleton]')"""
# From the click to the frame after the page's last change.
_WATCH = """() => {
  window.watcher?.disconnect()
  const note = () => (window.painted = performance.now())
  window.watcher = new MutationObserver(() => requestAnimationFrame(note))
  const page = document.querySelector("[data-testid=stMain]")
  window.watcher.observe(page, { subtree: true, childList: true, characterData: true, attributes: true })
  window.clicked = performance.now()
}"""


def repaint(tab: Tab, scripts: Sequence[str]) -> float:
    """The median. The first click is left out: it may build what all later ones use."""
    times = []
    for script in scripts:
        tab.page.evaluate(f"({_WATCH})(); {script}")
        tab.page.wait_for_function("window.painted > window.clicked")
        tab.page.wait_for_timeout(400)  # The driver's own polling would take time from the page.
        times.append(tab.rest().page.evaluate("window.painted - window.clicked") / 1000)
    return median(times[1:])


def first_chart(browser: Browser, command: Sequence[str]) -> float:
    """From the command until the chart and all around it are drawn."""
    started = perf_counter()
    with serve(command) as (address, _):
        page = Tab(browser, address).page
        page.goto(address)
        # Checked at every frame. `wait_for_selector` soon looks only twice a second.
        page.wait_for_function(_HAS_ARRIVED)
        seconds = perf_counter() - started
        page.context.close()
    return seconds


@contextmanager
def bare_page(browser: Browser, command: Sequence[str]) -> Iterator[Callable[[], float]]:
    """Gives a way to time its click."""
    with serve(command) as (address, _):
        tab = Tab(browser, address)
        tab.page.goto(address)
        yield partial(
            repaint, tab.rest(), ["document.querySelector('.stButton button').click()"] * (_CLICKS + 1)
        )
        tab.page.context.close()


def app_clicks(browser: Browser, corpus: Path | None, actions: Sequence[Action]) -> list[tuple[float, float]]:
    """Each time, and the bare page's just after it: a shared machine's speed drifts within minutes."""
    with serve() as (address, _), bare_page(browser, BARE) as bare_click:
        tab = Tab(browser, address).open("map")
        tab.page.set_default_timeout(600_000)
        if corpus:
            tab.click("Add your own text")
            started = perf_counter()
            tab.upload(corpus)
            print(f"{corpus.name}: from the upload to the map, {duration(perf_counter() - started)}\n")
        times, shown = [], "map"
        for action in actions:
            if action.page != shown:
                group = next(group for group, pages in GROUPS.items() if action.page in pages)
                tab.go(GROUPS[group][shown := action.page], group)
            changes = [json.dumps(json.dumps(action.change(number))) for number in range(_CLICKS + 1)]
            times.append((repaint(tab, [f"pmilabPick({change})" for change in changes]), bare_click()))
        tab.page.context.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", type=Path, help="English text; the built-in corpus unless given")
    parser.add_argument("--only", default="", help="the clicks whose name has this; leaves out start-up")
    options = parser.parse_args()
    actions, corpora = [action for action in ACTIONS if options.only in action.name], options.corpus or [None]
    with chromium() as browser:
        if not options.only:
            starts = [
                [first_chart(browser, command) for command in (BARE, APP_COMMAND)] for _ in range(_STARTS)
            ]
            bare, ours = map(median, zip(*starts))
            print(f"Start to first chart: {duration(ours)}; bare {duration(bare)}; {ours / bare:.2f}×\n")
        with bare_page(browser, BARE) as usual, bare_page(browser, BARE_WITHOUT_GC) as without_gc:
            print(f"A bare click: {usual() * 1000:.0f} ms; without GC {without_gc() * 1000:.0f} ms\n")
        columns = [app_clicks(browser, corpus, actions) for corpus in corpora]
    rows = [
        [action.name, *(f"{time * 1000:.0f} ms, {time / bare:.1f}×" for time, bare in times)]
        for action, *times in zip(actions, *columns)
    ]
    print(table(["Click", *(corpus.name if corpus else "Built-in" for corpus in corpora)], rows))


if __name__ == "__main__":
    main()
