"""A small table to type in. Unlike Streamlit's editor it takes new columns, and scales with the type."""

from collections.abc import Callable

from . import bridge, export

Cells = list[list[str]]


def grid(
    name: str, cells: Cells, changed: Callable[[Cells], None], *, most: tuple[int, int], asides: Cells
) -> None:
    """The first row and column are labels. It grows up to `most` rows and columns.

    `asides` stand beside the numbers, and have no labels.
    """
    key, data = f"grid-{name}", {"cells": cells, "most": most, "asides": asides}

    def on_change() -> None:
        if typed := bridge.sent("cells", key):
            changed(typed)

    with export.frame(name):
        bridge.component("grid")(key=key, data=data, on_cells_change=on_change)
        export.table_menu(
            name, lambda: [cells[0], *([word, *map(_as_number, row)] for word, *row in cells[1:])]
        )


def _as_number(typed: str) -> str | int:
    return int(typed) if typed.isdecimal() and len(typed) < 16 else typed
