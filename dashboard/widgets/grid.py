"""A small table to type in. Unlike Streamlit's editor it takes new columns, and scales with the type."""

from collections.abc import Callable

from .. import state
from . import bridge

Cells = list[list[str]]


def grid(name: str, cells: Cells, changed: Callable[[Cells], None], *, most: tuple[int, int]) -> None:
    """The first row and column are labels. It grows up to `most` rows and columns."""
    key = f"grid-{name}"

    def on_change() -> None:
        if typed := state.widget_value(key).get("cells"):
            changed(typed)

    bridge.component("grid")(key=key, data={"cells": cells, "most": most}, on_cells_change=on_change)
