import csv
import io
import math

import numpy as np
import openpyxl
import pytest

from core import File, InputError, read_ratings
from core.formats import write_csv, write_excel, write_latex

HEADER = ["=word", "other", "score"]
WORDS = ["=1+1", "<b>", "$x_1$", "![a](b)", "-ing", "@home", "+1", "'=x", 'say "a, b"', "#", "猫"]
ROWS = [[word, "bär", -1.5] for word in WORDS]
NUMBERS = [[-2], [np.int64(7)], [np.float32(0.1)], [1e-7], [math.nan], [math.inf]]


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_csv_holds_no_formula_and_keeps_negative_numbers():
    rows = csv_rows(write_csv(HEADER, ROWS))
    assert [row[0] for row in rows[:6]] == ["'=word", "'=1+1", "<b>", "$x_1$", "![a](b)", "'-ing"]
    assert not any(row[0].startswith(tuple("=+-@")) for row in rows)
    assert {row[2] for row in rows[1:]} == {"-1.5"}
    numbers = [row[0] for row in csv_rows(write_csv(["x"], NUMBERS))[1:]]
    assert numbers == ["-2", "7", "0.1", "1e-07", "undefined", "inf"]


def test_excel_cells_have_their_types():
    book = openpyxl.load_workbook(io.BytesIO(write_excel(HEADER, ROWS, about="=Made here\nwindow=5")))
    cells = list(book["Table"].iter_rows())
    assert [[cell.value for cell in row] for row in cells] == [HEADER, *ROWS]
    assert {"".join(cell.data_type for cell in row) for row in cells} == {"sss", "ssn"}
    assert [(row[0].value, row[0].data_type) for row in book["About"]] == [
        ("=Made here", "s"),
        ("window=5", "s"),
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(write_excel(["x"], NUMBERS))).active
    assert [row[0] for row in sheet.values] == ["x", -2, 7, 0.1, 1e-7, "undefined", "∞"]


def test_a_table_too_wide_for_excel_is_refused():
    with pytest.raises(InputError, match="as CSV"):
        write_excel(["x"] * 20_000, [])


@pytest.mark.parametrize("write", [write_csv, write_excel])
def test_an_exported_table_reads_back(write):
    ratings = read_ratings(File("table", write(HEADER, ROWS, about="window=5")))
    assert [[*pair, score] for pair, score in zip(ratings.pairs, ratings.scores)] == ROWS


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "=1+1"),
        ("✓ τ ≠ ✗", r"$\surd$ $\tau$ $\neq$ $\times$"),
        ("<b>", r"\textless{}b\textgreater{}"),
        ("$x_1$", r"\$x\_1\$"),
        ("![a](b)", "!{[}a](b)"),
        (r"\input{x}%", r"\textbackslash{}input\{x\}\%"),
        ("a--b&c", r"a-{}-b\&c"),
        (-1.5, "$-1.5000$"),
        (-2, "$-2$"),
        (1.5e-7, r"$1.50 \times 10^{-7}$"),
        (-math.inf, r"$-\infty$"),
        (math.nan, "undefined"),
    ],
)
def test_latex(cell, written):
    lines = write_latex(["x"], [[cell]], about="one\ntwo").decode().splitlines()
    assert lines[:2] == ["% one", "% two"]
    assert lines[-3] == written + r" \\"
