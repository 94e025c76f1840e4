import pytest
from visiting import Visit

from core.formats.project import write_project
from dashboard import lessons, projects


@pytest.mark.parametrize("name", lessons.built_in())
def test_each_step_has_a_question_and_an_answer(name):
    steps = lessons.read_lesson(name).steps
    assert 10 <= len(steps) <= 15
    assert all(step.text and step.question and step.answer for step in steps)


def test_figures_are_computed_and_the_answer_waits():
    visit = (
        Visit({"sources": ["three-sentences"]}).show("lessons").press("start-distances").press("lesson-next")
    )
    assert "Cat to feline is 361." in visit.text
    assert "Hardly at all" not in visit.text
    assert "Hardly at all: 364." in visit.press("Show the answer").text


def test_the_answer_uncovers_the_page_and_is_still_the_step():
    visit = Visit({"sources": ["three-sentences"]}).show("lessons").press("start-distances")
    assert visit.press("lesson-next").formulas
    assert not visit.press("Show the answer").formulas
    assert "Resume step" not in [button.label for button in visit.app.button]


def test_leaving_a_lesson_brings_the_earlier_work_back():
    mine = {"sources": ["three-sentences"], "window": 2}
    visit = Visit(mine).show("lessons", mine).press("start-distances").press("Leave")
    assert visit.visitor.view == mine


def test_a_project_saved_during_a_lesson_holds_the_earlier_work():
    mine = {"sources": ["three-sentences"], "window": 3, "table": [["", "x"], ["ant", "1"], ["bee", "2"]]}
    visit = Visit(mine).show("lessons", mine).press("start-distances")
    saved = write_project(projects.as_project(visit.visitor))
    other = Visit({"sources": ["three-sentences"]}).show("save")
    other.app.file_uploader[0].set_value(("mine.pmilab", saved, "application/zip"))
    assert other.run().visitor.view["lesson"] == "distances"
    assert other.press("Leave").visitor.view == mine


def test_own_steps_are_reordered_and_given():
    visit = Visit({"sources": ["three-sentences"]})
    visit.visitor.own_lesson = [
        lessons.Step(title, "measures", "{not a figure} **plain**", view={"measures.scale": scale}).as_dict()
        for title, scale in (("First", 2), ("Second", 10))
    ]
    visit.show("lessons").press("up-1").press("start-own")
    assert "Second. {not a figure} **plain**" in visit.text
    assert visit.visitor.view["measures.scale"] == 10
