"""The sheets of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import InputError
from ..limits import require_table_size
from ..phrases import listed
from .notes import quoted
from .sources import BLOCK, File, damaged

_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]{1,3})(\d+)"[^>/]*>')


def list_sheets(file: File) -> list[str]:
    with _opened(file) as workbook:
        return list(workbook.sheet_names)


def read_sheet(file: File, wanted: str | None) -> tuple[int, list[list[Any]], str]:
    """The number of the first row, the rows and a note: of the sheet named, or else the first table."""
    from python_calamine import SheetVisibleEnum

    with _opened(file) as workbook:
        _check_spans(file)
        names = workbook.sheet_names
        if wanted is not None and wanted not in names:
            raise InputError(f"“{file.name}” has no sheet {quoted(wanted)}. Choose one of: {listed(names)}.")
        visible = [one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
        sheets = []
        for name in [wanted] if wanted is not None else visible or names:
            sheets.append(sheet := workbook.get_sheet_by_name(name, load_merged_cells=False))
            if sheet.height > 1 and sheet.width > 1:
                break
        else:
            sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        require_table_size(sheet.height * sheet.width, file.name)
        others = [quoted(name) for name in names if name != sheet.name]
        note = f"Sheet: {quoted(sheet.name)}" + (f", not {listed(others, 5)}." if others else ".")
        return sheet.start[0] + 1 if sheet.start else 1, sheet.to_python(preserve_errors=True), note


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    from python_calamine import CalamineWorkbook

    try:
        yield CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic of the Rust library is not an Exception.
        raise damaged(file.name, "workbook") from error


def _check_spans(file: File) -> None:
    """The library allocates the whole rectangle around the cells of an .xlsx, and aborts if it cannot."""
    if not file.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
                height = width = 0
                with archive.open(name) as sheet:
                    rest = b""
                    while block := sheet.read(BLOCK):
                        if cells := _FILLED_CELL.findall(rest + block):
                            columns, rows = map(set, zip(*cells))
                            height = max(height, *map(int, rows))
                            width = max(width, *map(_column_number, columns))
                            require_table_size(height * width, file.name)
                        rest = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(reversed(letters)))
