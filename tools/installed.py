"""Open every page of an installed copy, from an empty folder: python -m tools.installed PATH/TO/pmilab"""

import sys
import tempfile
from pathlib import Path

from dashboard.navigation import TITLES

from .driver import Tab, chromium, serve


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder, serve([command], folder=Path(folder)) as (address, _):
        with chromium() as browser:
            tab = Tab(browser, address)
            broken = [page for page in TITLES if "an error is shown" in tab.open(page).faults()]
        sys.exit(f"These pages show an error: {', '.join(broken)}" if broken else 0)


if __name__ == "__main__":
    main(sys.argv[1])
