"""Tables as CSV, Excel and LaTeX. Text stays text and numbers stay numbers."""

import csv
import io
import math
import re
from collections.abc import Sequence
from numbers import Integral

from ..errors import InputError
from .cells import FORMULA_START
from .numbers import Cell, as_text

Rows = Sequence[Sequence[Cell]]

_UNDEFINED = "undefined"
_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384
_LATEX_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}"}
    # LaTeX's default font encoding has no commands for these.
    | {'"': r"\texttt{\char34}", "„": ",,", "‚": ",", "«": r"$\ll$", "»": r"$\gg$"}
    # After a line break or a rule, LaTeX would take these for the start of an option.
    | {"[": "{[}", "*": "{*}", "\n": " ", "\r": " "}
    | {"∞": r"$\infty$", "−": "$-$", "‖": r"$\|$", "ρ": r"$\rho$", "Σ": r"$\Sigma$", "→": r"$\to$"}
    | {"α": r"$\alpha$", "σ": r"$\sigma$", "Δ": r"$\Delta$", "≈": r"$\approx$", "₂": "$_2$"}
    | {"τ": r"$\tau$", "✓": r"$\surd$", "✗": r"$\times$", "←": r"$\leftarrow$", "≠": r"$\neq$"}
)


def write_csv(header: Sequence[str], rows: Rows, *, about: str = "") -> bytes:
    """UTF-8 with the mark by which Excel knows it. `about` is left out: programs would read it as data.

    Text that a spreadsheet would run as a formula gets an apostrophe in front, which our readers take off.
    """
    formula = re.compile(FORMULA_START)

    def write(cell: Cell) -> str:
        if isinstance(cell, str):
            return "'" + cell if formula.match(cell.lstrip()) else cell
        return _UNDEFINED if math.isnan(cell) else as_text(_plain(cell))

    file = io.StringIO()
    csv.writer(file).writerows(map(write, row) for row in [header, *rows])
    return file.getvalue().encode("utf-8-sig", errors="replace")


def write_excel(header: Sequence[str], rows: Rows, *, about: str = "") -> bytes:
    """`about` goes on a second sheet."""
    import xlsxwriter

    if len(rows) >= _EXCEL_ROWS or len(header) > _EXCEL_COLUMNS:
        raise InputError(
            f"Excel holds {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns. Export this table as CSV."
        )
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet("Table"), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(header):
            sheet.write_string(0, column, name, bold)
            texts = [name, *(cell for row in rows[:200] if isinstance(cell := row[column], str))]
            sheet.set_column(column, column, min(60, max(8, *map(len, texts)) + 2))
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell)
                elif math.isfinite(cell):
                    sheet.write_number(number, column, _plain(cell))
                else:
                    sheet.write_string(number, column, _not_finite(cell))
        if about:
            settings = workbook.add_worksheet("About")
            for number, line in enumerate(about.splitlines()):
                settings.write_string(number, 0, line)
    return file.getvalue()


def write_latex(header: Sequence[str], rows: Rows, *, about: str = "") -> bytes:
    """A tabular that needs no package, with `about` as comments above it."""
    is_text = [all(isinstance(row[n], str) for row in rows) for n in range(len(header))]
    heading, *body = (" & ".join(map(_latex, row)) + r" \\" for row in [header, *rows])
    lines = [
        *(f"% {line}" for line in about.splitlines()),
        r"\begin{tabular}{" + "".join("l" if text else "r" for text in is_text) + "}",
        *(r"\hline", heading, r"\hline", *body, r"\hline"),
        "\\end{tabular}\n",
    ]
    return "\n".join(lines).encode(errors="replace")


def _plain(number: float) -> float:
    """A Python number, and for a float32 the short one that it prints as."""
    return int(number) if isinstance(number, Integral | bool) else float(str(number)) + 0.0


def _not_finite(number: float) -> str:
    return _UNDEFINED if math.isnan(number) else "∞" if number > 0 else "−∞"


def _latex(cell: Cell) -> str:
    if isinstance(cell, str):
        return re.sub("-(?=-)", "-{}", cell.translate(_LATEX_ESCAPES))
    if not math.isfinite(cell):
        return _latex(_not_finite(cell)).replace("$$", "")
    if cell == int(cell) and abs(cell) < 1e15:
        return f"${int(cell)}$"
    if 1e-3 <= abs(cell) < 1e15:
        return f"${cell:.4f}$"
    digits, exponent = f"{cell:.2e}".split("e")
    return rf"${digits} \times 10^{{{int(exponent)}}}$"
