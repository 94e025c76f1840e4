"""Screenshots of some addresses: python -m tools.look FOLDER "map?present=true" corpus [--dark]"""

import argparse
import re
from pathlib import Path

from .driver import Tab, chromium, serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--dark", action="store_true")
    chosen = parser.parse_args()
    with serve() as (address, _), chromium() as browser:
        tab = Tab(browser, address, dark=chosen.dark)
        for path in chosen.paths:
            file = chosen.folder / f"{re.sub(r'[^a-z0-9]+', '-', path.lower())[:80]}.png"
            tab.open(path).screenshot(file)
            print(file, *tab.faults(), sep="\n  ")


if __name__ == "__main__":
    main()
