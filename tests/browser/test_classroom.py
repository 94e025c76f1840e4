"""What the back row sees, a presenter's keys, and links."""

import pytest
from visiting import SECTIONS

from core import samples
from dashboard import lessons, links, navigation


def address(page, view):
    return f"{page}?{links.encoded(view)}"


@pytest.mark.parametrize(
    "page", [page for page in navigation.TITLES if page not in navigation.GROUPS["Files"]]
)
def test_every_section_reads_from_the_back_row(visitor, page):
    tab, sections = (
        visitor(address(page, {"present": True})),
        [view for name, view in SECTIONS if name == page],
    )
    for place, section in enumerate(sections):
        if section:
            tab.click(tab.page.locator(".st-key-sections button").nth(place))
        assert tab.faults() == [], section


@pytest.mark.parametrize("present", [False, True])
def test_forty_words_all_have_a_label_and_none_collide(visitor, present):
    words = [word for group in samples.word_groups().values() for word in group]
    view = {"sources": ["primer"], "min_count": 1, "map.from": "typed", "present": present}
    text = " ".join(document.text.lower() for document in samples.documents("primer")).split()
    forty = [word for word in dict.fromkeys(words) if word in text][:40]
    tab = visitor(address("map", view | {"map.words": ", ".join(forty)}))
    assert tab.page.locator(".textpoint text").count() == 40
    assert tab.faults() == []


@pytest.mark.parametrize(("name", "dark"), [("distances", False), ("what-the-vec", True)])
def test_a_lesson_is_given_with_a_clicker(visitor, name, dark):
    tab = visitor("lessons?present=true", dark=dark)
    tab.click(tab.page.locator(f".st-key-start-{name} button"))
    steps = lessons.read_lesson(name).steps
    for step in steps:
        assert step.title in tab.page.inner_text(".st-key-lesson")
        assert "Show the answer" in tab.text
        assert "Show the answer" not in tab.press("b").text
        assert tab.faults() == [], step.title
        tab.press("PageDown")
    assert steps[-2].title in tab.press("PageUp").text


def test_arrow_keys_turn_steps_but_not_while_typing(visitor):
    tab = visitor("lessons")
    tab.click(tab.page.locator(".st-key-start-distances button"))
    assert "2/14" in tab.press("ArrowRight").text
    assert "1/14" in tab.press("ArrowLeft").text
    tab.page.get_by_label("row 1, column 1").fill("7")
    assert "1/14" in tab.press("ArrowRight").text
    tab.press("Tab").click("Resume step")
    assert tab.page.get_by_label("row 1, column 1").input_value() == "59"


def test_a_copied_link_restores_the_view_in_a_fresh_browser(visitor):
    tab = visitor()
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.get_by_label("row 2, column 0").fill("Löwe & <b>")
    tab.press("Tab").click("All to length 1").click("PPMI").click("Copy link")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    fresh = visitor(link.removeprefix(f"{tab.address}/"))
    assert "Löwe & <b>" in fresh.page.inner_text(".st-key-exhibit-rankings")
    assert fresh.page.inner_text(".st-key-exhibit-rankings") == tab.page.inner_text(
        ".st-key-exhibit-rankings"
    )
    assert "weighting=ppmi" in fresh.page.url


def test_a_bad_value_in_a_link_gets_a_notice(visitor):
    assert "window = many is not a possible value" in visitor("measures?window=many").text


def test_a_step_is_reworded_and_its_file_is_not_removed_by_one_click(visitor):
    tab = visitor("map").click("Add your own text").upload(samples.ASSETS / "primer/food.txt").press("Escape")
    tab.click("Add this view to my lesson").page.get_by_label("Title", exact=True).fill("Frist")
    tab.click("Add the step").go("Lessons", "Class").click("Edit")
    assert tab.page.get_by_label("Title", exact=True).input_value() == "Frist"
    tab.page.get_by_label("Title", exact=True).fill("First")
    assert "1. First" in tab.click("Save").text

    assert "needed for step 1 of your lesson" in tab.go("Your files", "Files").click("Remove").text
    assert "food.txt" in tab.page.inner_text(".st-key-page")
    assert "Nothing here yet" in tab.click("Remove it anyway").text
