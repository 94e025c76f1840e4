"""A table of numbers as coloured cells, labelled with words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Array

from ..formatting import number
from .canvas import RED, Canvas, as_pick, safe, shortened
from .labels import text_width

# Translucent, so that the theme's own text colour reads on every cell.
_SCALE = [
    [0, "rgba(230,140,0,0.65)"],
    [0.499, "rgba(230,140,0,0.08)"],
    [0.5, "rgba(128,128,128,0.06)"],
    [0.501, "rgba(47,134,208,0.08)"],
    [1, "rgba(47,134,208,0.7)"],
]


def heatmap(
    canvas: Canvas,
    values: Array,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    decimals: int | None = None,
    picks: Sequence[Sequence[dict[str, Any]]] | None = None,
    shades: Array | None = None,
    framed: Sequence[int] = (),
) -> go.Figure:
    """Blue is positive and orange negative. The numbers are written in where they fit.

    `shades` decide the colours in place of the values. The `framed` columns stand out.
    """
    font, shades = canvas.font, values if shades is None else shades
    rows, columns = list(map(shortened, rows)), list(map(shortened, columns))
    left = max(text_width(row, font) for row in rows) + 10
    cell_width = (canvas.width - left - 10) / len(columns)
    widest = max(text_width(column, font) for column in columns)
    upright = widest * 0.92 > cell_width
    top = (widest if upright else font * 1.4) + 10
    cell_height = min((canvas.height - top - 4) / len(rows), font * 4.5)
    written = [[number(value, decimals) for value in row] for row in values.tolist()]
    longest = max(text_width(text, font) for row in written for text in row)
    limit = float(np.nanmax(np.abs(shades), initial=0)) or 1
    trace = {
        "type": "heatmap",
        "z": shades.tolist(),
        "zmin": -limit,
        "zmax": limit,
        "colorscale": _SCALE,
        "showscale": False,
        "hoverinfo": "text",
        "hovertext": [
            [safe(f"{r}, {c}: {n}") for c, n in zip(columns, line)] for r, line in zip(rows, written)
        ],
        "customdata": [list(map(as_pick, line)) for line in picks] if picks else None,
        "xgap": 2 * (cell_width > 12),
        "ygap": 2 * (cell_height > 12),
    }
    traces: list[dict[str, Any]] = [trace]
    if longest * 0.92 <= cell_width and cell_height >= font:
        y, x = np.indices(values.shape).reshape(2, -1).tolist()
        cells = [text for line in written for text in line]
        traces.append({"type": "scatter", "mode": "text", "x": x, "y": y, "text": cells, "hoverinfo": "skip"})

    def axis(names: Sequence[str], room: float, **more: Any) -> dict[str, Any]:
        # Numbered, so that a word such as "1984" stays a label; thinned out where they would overlap.
        shown = range(0, len(names), int(np.ceil(font * 1.2 / room)))
        ticks = {"tickvals": list(shown), "ticktext": [safe(names[n]) for n in shown]}
        return canvas.axis(showgrid=False, fixedrange=True, **ticks, **more)

    frame = {
        "type": "rect",
        "y0": -0.48,
        "y1": len(rows) - 0.52,
        "line": {"color": RED, "width": canvas.line},
    }
    return canvas.figure(
        traces,
        xaxis=axis(
            columns, cell_width, side="top", tickangle=-90 * upright, range=[-0.5, len(columns) - 0.5]
        ),
        yaxis=axis(rows, cell_height, range=[len(rows) - 0.5, -0.5]),
        margin={"l": left, "r": 10, "t": top, "b": 4},
        shapes=[frame | {"x0": n - 0.45, "x1": n + 0.45} for n in framed],
        height=round(top + 4 + cell_height * len(rows)),
    )
