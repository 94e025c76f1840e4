"""Tables as escaped HTML: they scale with the type, and any cell can be clicked."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from ..formatting import number
from ..options.option import View
from . import export, text
from .text import Html, tag


@dataclass(frozen=True)
class Cell:
    value: str | float
    """What exports hold, at full precision."""
    pick: View | None = None
    """The change that a click makes."""
    decimals: int | None = None
    aside: str = ""
    """Quieter text after the value; in the header, under it."""
    bar: float | None = None
    """From 0 to 1: the length of a bar behind the value."""
    style: str = ""
    """Classes: "best" (bold on a tint), "chosen", "faint", "wrapped" (on up to two lines)."""


Row = Sequence[str | float | Cell]


def table(
    name: str,
    header: Row,
    rows: Sequence[Row],
    *,
    title: str = "",
    scroll: bool = False,
    about: str = "",
    exported: export.Sheet | None = None,
) -> None:
    """`name` is unique on the page, and names the exported file. A table that may be long should `scroll`.

    Where the title or the cells make no sense off the page, exports get `about` or `exported` instead.
    """
    with export.frame(name):
        st.html(
            text.join(tag("div", title, style="text heading") if title else "", markup(header, rows, scroll))
        )
        export.table_menu(name, exported or (lambda: [*map(_values, [header, *rows])]), about or title)


def markup(header: Row, rows: Sequence[Row], scroll: bool = False) -> Html:
    """The table alone, without its export menu."""
    are_numbers = [not isinstance(value, str) for value in _values(rows[0] if rows else header)]

    def line(element: str, cells: Row) -> Html:
        return tag("tr", *(_cell(element, cell, right) for cell, right in zip(cells, are_numbers)))

    whole = tag("table", tag("thead", line("th", header)), tag("tbody", *(line("td", row) for row in rows)))
    return tag("div", whole, style="table scroll" if scroll else "table")


def _values(row: Row) -> list[str | float]:
    return [cell.value if isinstance(cell, Cell) else cell for cell in row]


def _cell(element: str, cell: str | float | Cell, right: bool) -> Html:
    cell = cell if isinstance(cell, Cell) else Cell(cell)
    shown = cell.value if isinstance(cell.value, str) else number(cell.value, cell.decimals)
    bar = ""
    if cell.bar is not None and cell.bar > 0:
        bar = Html(f'<span class="bar" style="width:{100 * min(cell.bar, 1):.0f}%"></span>')
    aside = tag("small", cell.aside) if cell.aside else ""
    style = f"{cell.style} {'number' if right else ''}".strip()
    return tag(element, bar, tag("span", shown, style="value"), aside, style=style, pick=cell.pick)
