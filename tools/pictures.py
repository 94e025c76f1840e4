"""Take the screenshots in the docs again: python -m tools.pictures"""

from .driver import ROOT, Tab, chromium, serve

PICTURES = {
    "measures": "measures?measures.scale=20",
    "working": "corpus?working=pmi+cat+prey",
    "map": "map",
    "why": "neighbours?neighbours=why&neighbour=lion",
    "experiment": "w_and_c?wc=experiment&wc.run=true",
    "lesson": "geometry?lesson=what-the-vec&step=2&surface.property=1&present=true",
}


def main() -> None:
    with serve() as (address, _), chromium() as browser:
        tab = Tab(browser, address)
        tab.open("map")  # So that the sidebar has the model's size.
        for name, path in PICTURES.items():
            tab.open(path).screenshot(ROOT / "docs/images" / f"{name}.png")


if __name__ == "__main__":
    main()
