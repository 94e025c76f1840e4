"""Exports as the browser saves them, and the project file."""

import csv
from xml.etree import ElementTree

import openpyxl

import core
from dashboard import links

TABLE = [["", "a", "$x_1$"], ["=1+1", "3", "1"], ["<b>", "1", "4"], ["![a](b)", "2", "2"]]


def menu(tab, exhibit):
    return tab.click(tab.page.locator(f".st-key-popover-export-{exhibit} button"))


def test_a_table_leaves_as_csv_excel_and_latex(visitor):
    tab = menu(visitor(f"measures?{links.encoded({'table': TABLE})}"), "rankings")
    rows = list(csv.reader(tab.download("CSV").read_text("utf-8-sig").splitlines()))
    assert ["<b>", 5] in [[row[0], float(row[1])] for row in rows if row and row[0] == "<b>"]
    with tab.download("Excel").open("rb") as file:
        corner = openpyxl.load_workbook(file).worksheets[0]["A1"]
    assert (corner.value, corner.data_type) == ("=1+1 and …", "s")
    assert r"\begin{tabular}" in tab.download("LaTeX").read_text("utf-8")


def test_exports_say_what_was_done_to_the_rows_and_which_numbers_are_ranks(visitor):
    latex = menu(visitor("measures?measures.scale=50&measures.smoothing=1"), "rankings").download("LaTeX")
    assert "% Rows: Counts, with feline × 50. For KL, 1 is added" in latex.read_text("utf-8")

    tab = menu(visitor("correlation?correlation.data=anscombe-III"), "worst-disagreements")
    header, *rows = csv.reader(tab.download("CSV").read_text("utf-8-sig").splitlines())
    assert header == ["Point", "Rank: x", "Rank: y", "x", "y"]
    assert ["#3", "2", "1", "13", "12.74"] in rows
    view = {"correlation.data": "anscombe-III", "correlation.out": ["anscombe-III:3"]}
    latex = menu(visitor(f"correlation?{links.encoded(view)}"), "values").download("LaTeX")
    assert "% Anscombe III; 1 left out" in latex.read_text("utf-8")


def test_the_numbers_of_the_heatmap_leave_as_a_count_table(visitor):
    view = {"sources": ["three-sentences"], "window": 2, "corpus": "counts"}
    saved = menu(visitor(f"corpus?{links.encoded(view)}"), "heatmap").download("CSV")
    table = core.read_counts(core.File("heatmap.csv", saved.read_bytes()))
    corpus = core.Corpus.from_documents(core.samples.documents("three-sentences"))
    counts = core.build(corpus, core.Settings(window=2)).vectors("counts")
    assert table.matrix.tolist() == counts.select(table.words, table.contexts).matrix.tolist()
    assert table.matrix.sum() == counts.matrix.sum()


def test_a_chart_leaves_as_svg_png_and_a_page_that_works_offline(visitor, tmp_path):
    tab = menu(visitor(f"measures?{links.encoded({'table': TABLE})}"), "arrows")
    words = set(ElementTree.parse(tab.download("SVG")).getroot().itertext())
    assert {"=1+1", "<b>", "![a](b)", "$x_1$"} <= words
    assert tab.download("PNG").read_bytes().startswith(b"\x89PNG")
    saved = tab.download("HTML").rename(tmp_path / "chart.html")
    tab.page.context.set_offline(True)
    page = tab.page.context.new_page()
    page.goto(saved.as_uri())
    page.wait_for_selector(".textpoint text")
    assert set(page.locator(".textpoint text").all_text_contents()) == {"=1+1", "<b>", "![a](b)"}


def test_a_project_opens_to_the_same_numbers_and_a_damaged_one_loses_nothing(visitor, tmp_path):
    text = tmp_path / "pets.txt"
    text.write_text("The cat chases the mouse. The dog chases the cat. A mouse eats cheese.", "utf-8")
    tab = visitor("neighbours?window=2").click("Add your own text").upload(text)
    before = tab.page.inner_text(".st-key-exhibit-neighbours-1")
    saved = tab.go("Save and export", "Files").download("Save the project file")

    fresh = visitor("save").upload(saved)
    assert fresh.page.inner_text(".st-key-exhibit-neighbours-1") == before
    (damaged := tmp_path / "damaged.pmilab").write_bytes(saved.read_bytes()[:-40])
    assert "damaged" in fresh.go("Save and export", "Files").upload(damaged).text
    assert fresh.go("Neighbours", "Explore").page.inner_text(".st-key-exhibit-neighbours-1") == before
