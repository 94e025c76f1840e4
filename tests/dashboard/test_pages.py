"""What the pages show, against the lecture's figures; and what they say to bad input."""

import re

import numpy as np
import pytest
from scipy import stats
from visiting import Visit, material

from core.formats.project import read_project, write_project
from core.optional import has_gensim
from dashboard import projects
from dashboard.options.measures import TABLE
from dashboard.options.settings import SOURCES, to_preset, with_reuse

THREE = {"sources": ["three-sentences"], "window": 2}


@pytest.fixture
def visit():
    return Visit(THREE)


def with_cell(row, column, typed):
    cells = [list(line) for line in TABLE.default]
    cells[row][column] = typed
    return {"table": cells}


def test_the_first_screen_has_the_lectures_figures(visit):
    assert "carnivore 325 #1 285.6 #1 0.829 #2 0.358 #1 feline 361 #2 304.4 #2 0.982 #1 ∞ #3" in visit.text
    assert "feline has 0 for computer" in visit.text
    assert "0.187 #1" in visit.change({"measures.smoothing": "1"}).text


def test_scaling_a_row_moves_the_distances_alone(visit):
    visit.control("select_slider", "measures.scale").set_value(50)
    assert "feline 100 ↑#1 67.99 ↑#1 0.982 #1" in visit.run().text


@pytest.mark.parametrize(("typed", "said"), [("-1", "negative"), ("many", "many")])
def test_a_bad_cell_is_named_and_stays(visit, typed, said):
    (problem,) = visit.change(with_cell(2, 1, typed)).problems
    assert said in problem
    assert "carnivore" in problem
    assert visit.visitor.view["table"][2][1] == typed


def test_a_zero_row_is_undefined_not_zero(visit):
    visit.change({"table": [["", "a", "b"], ["cat", "1", "2"], ["void", "0", "0"]]})
    assert "void 3 #1 2.236 #1 undefined" in visit.text
    assert "only zeros" in visit.problems[0]


@pytest.mark.parametrize(
    ("view", "figures"),
    [
        ({"correlation.data": "lecture", "measure": "l2"}, ["r = −0.383", "ρ = −0.500", "3 of 3 pairs"]),
        ({"correlation.data": "anscombe-III"}, ["r = 0.816", "ρ = 0.991"]),
        (
            {"correlation.data": "anscombe-III", "correlation.out": ["anscombe-III:3"]},
            ["r = 1.000", "10 of 11"],
        ),
        ({"correlation.data": "anscombe-IV", "correlation.out": ["anscombe-IV:8"]}, ["r = undefined"]),
    ],
)
def test_correlation_has_the_reference_values(visit, view, figures):
    shown = visit.show("correlation", view).text
    assert [figure for figure in figures if figure not in shown] == []


def test_constant_ratings_are_undefined_with_the_reason(visit):
    ratings = visit.bring(material("ratings", "cat dog 5\ncat mouse 5\ndog mouse 5"))
    visit.show("correlation", THREE | {"correlation.data": ratings})
    assert "r = undefined" in visit.text
    assert "ratings" in visit.problems[0]


def test_a_missing_word_says_why_and_offers_spellings(visit):
    assert "minimum count" in visit.show("neighbours", THREE | {"word": "dog", "min_count": 2}).problems[0]
    assert "stop word" in visit.show("neighbours", THREE | {"word": "The", "stop_words": "the"}).problems[0]
    assert {"word": "cheese"} in visit.show("neighbours", THREE | {"word": "chese"}).picks


def test_the_sidebar_says_what_was_used(visit):
    assert "14 tokens · 7 words seen 1+ times · 3 dimensions" in visit.show("map", THREE).text
    assert "7 are used" in visit.change({"dimensions": 50}).text


def test_an_asymmetric_matrix_gets_the_setting_that_makes_the_theorem_apply(visit):
    assert not visit.show("w_and_c", THREE | {"context_smoothing": 0.75}).figures
    assert visit.press("Set context smoothing to 1").figures


def test_a_pinned_model_stays_while_the_current_one_changes(visit):
    visit.show("compare", THREE).press("Pin B as A")
    visit.control("slider", "window").set_value(1)
    assert "A (pinned): window 2. B (current): window 1." in visit.run().text


@pytest.mark.skipif(not has_gensim(), reason="The default corpus needs gensim.")
def test_the_default_corpus_has_the_lectures_words(visit):
    assert not visit.show("corpus", {"corpus.words": "cat carnivore feline airport"}).problems
    near = [pick["neighbour"] for pick in visit.show("neighbours").picks if "neighbour" in pick]
    assert len({"rabbit", "lion", "tiger", "dog", "leopard", "fox", "wolf", "horse"} & set(near)) >= 5
    assert "238 of 353 pairs" in visit.show("correlation").text


def test_a_typed_value_stays_with_its_column(visit):
    data = visit.bring(material("columns", "a,b,c\n1,2,1\n2,4,2\n3,6,3\n4,8,4"))
    visit.show("correlation", {"correlation.data": data, "correlation.point": f"{data}:0"})
    next(box for box in visit.app.number_input if box.key.startswith("point-x")).set_value(9)
    assert f"r = {stats.pearsonr([9, 2, 3, 4], [2, 4, 6, 8])[0]:.3f}".replace("-", "−") in visit.run().text
    assert "Before your edits" not in visit.change({"correlation.x": "c", "correlation.y": "b"}).text


def test_kl_is_titled_as_counts_and_a_saved_typed_score_stays_with_its_vectors(visit):
    data = visit.bring(material("ratings", "cat dog 8\ncat mouse 5\ndog mouse 2"))
    view = THREE | {"correlation.data": data, "measure": "kl", "vectors": "ppmi"}
    view |= {"correlation.moved": {f"{data}:0 KL, PPMI": 9}}
    assert "Before your edits" in visit.show("correlation", view).text
    assert visit.figures[0]["layout"]["yaxis"]["title"]["text"] == "KL, Counts"
    assert "Before your edits" not in visit.change({"vectors": "pmi"}).text


def test_two_files_of_one_name_can_be_told_apart(visit):
    names = [visit.bring(material("text", text)) for text in ("a b a c", "x y x z")]
    visit.show("map", {"sources": names[:1]}).control("multiselect", "sources").set_value(names[1:])
    assert visit.run().visitor.view["sources"] == names[1:]
    assert len(set(shown := visit.control("multiselect", "sources").options)) == len(shown)


def test_editing_pasted_text_leaves_the_pinned_model_whole(visit):
    def paste(text):
        visit.show("files", visit.visitor.view).app.text_area[0].set_value(text)
        return visit.run().show("compare", visit.visitor.view)

    paste("the cat eats fish. the dog eats meat.").press("Pin B as A")
    assert not paste("the cat eats mice. the dog eats bones.").problems
    assert "B (current): another pasted text.txt" in visit.text


def test_half_a_surrogate_pair_in_a_link_gets_a_notice():
    assert "not a possible value" in Visit({"correlation.out": '["\\ud800"]'}).problems[0]


def test_a_tiny_corpus_is_shown_whole_and_a_lone_word_is_named(visit):
    own = visit.bring(material("text", "The dog chases the cat. A cat eats a big fish. Hello."))
    (heatmap, *_) = visit.show("corpus", {"sources": [own], "corpus": "counts", "window": 1}).figures[0][
        "data"
    ]
    assert [len(heatmap["z"]), len(heatmap["z"][0])] == [8, 8]
    assert "N = 18" in visit.text
    assert "without a vector: “hello”" in visit.text


def test_compare_starts_on_w_if_the_mean_does_not_serve_the_pinned_model(visit):
    visit.show("compare", {"sources": ["primer"], "pinned": THREE})
    assert visit.control("selectbox", "vectors").value == "W"


def test_paraphrase_opens_on_two_words_that_meet_in_any_text(visit):
    text = "Der Hund bellt laut. Die Katze schnurrt leise. Der Vogel singt schön. " * 5
    visit.show("geometry", {"geometry": "paraphrase", "sources": [visit.bring(material("text", text))]})
    assert visit.figures
    assert not any("never stand in one window" in problem for problem in visit.problems)


def test_a_saved_project_names_the_default_corpus_in_each_of_its_views(visit):
    visit.show("measures", {"pinned": {"window": 2}})
    visit.visitor.own_lesson.append({"title": "One", "page": "map", "view": {}})
    saved = read_project(write_project(projects.as_project(visit.visitor)))
    for view in saved.view, saved.view["pinned"], saved.lesson[0]["view"]:
        assert view["sources"] == SOURCES.default


def test_a_missing_sample_is_named_and_can_be_taken_out(visit, monkeypatch):
    monkeypatch.setattr("core.optional.find_spec", lambda name: None)
    visit.show("map", {"sources": ["three-sentences", "wikipedia"]})
    assert any("The Wikipedia sample needs gensim" in problem for problem in visit.problems)
    assert visit.control("multiselect", "sources").value == ["three-sentences", "wikipedia"]


GERMAN = """Der Mann sieht die Frau. Der König sieht die Königin. Die Katze trinkt Wasser.
Der Hund jagt die Katze. So sagt man das. Der Computer sieht den Hund. Die Frau ruft den König. """


def test_a_german_text_opens_on_german_examples(visit):
    own = {"sources": [visit.bring(material("text", GERMAN))]}
    assert "könig − mann + frau" in visit.show("geometry", own | {"geometry": "analogy"}).text
    assert "Used like “katze”" in visit.show("neighbours", own).text
    layout = visit.show("map", own | {"map": "axes"}).figures[0]["layout"]
    assert layout["xaxis"]["title"]["text"] == "mann ← → frau"


@pytest.mark.parametrize("section", [{"wc": "summed"}, {"wc": "experiment", "wc.run": True}])
def test_the_papers_tests_take_the_users_ratings(visit, section):
    pairs = "Mann Frau 8\nKönig Königin 9\nHund Katze 7\nWasser König 1\nComputer Katze 2\nZebra Hund 3"
    own = {
        "sources": [visit.bring(material("text", GERMAN))],
        "ratings": visit.bring(material("ratings", pairs)),
    }
    assert "5 of 6 known" in str(visit.show("w_and_c", own | section).figures)
    visit.control("selectbox", "ratings").set_value("wordsim353")
    assert "0 of 203 known" in str(visit.run().figures)


def test_a_window_never_adds_more_than_the_whole_count(visit):
    view = {"sources": ["primer"], "corpus": "window", "subsample": 1e-3, "subsample_passes": 4, "window": 1}
    shown = visit.show("corpus", view).text
    assert "first of 4 subsamples" in shown
    rows = re.findall(r" 1 ([\d.]+) ([\d.]+)", shown.partition("Adds Count")[2])
    assert rows
    assert all(float(adds) == 0.25 <= float(count) for adds, count in rows)


def test_kl_neighbours_say_that_they_compare_counts(visit):
    assert "“cat”, in Counts" in visit.show("neighbours", THREE | {"vectors": "ppmi", "measure": "kl"}).text


def test_smoothing_is_named_as_the_reason_why_a_scaled_row_moves_kl(visit):
    assert "makes KL move" not in visit.change({"measures.scale": 50}).text
    assert "makes KL move" in visit.change({"measures.smoothing": "1"}).text


def test_two_presets_are_compared_by_name(visit):
    visit.show("compare", {"sources": ["primer"], "pinned": {"sources": ["primer"]} | to_preset("best")})
    assert "A (pinned): preset best. B (current): preset textbook." in visit.text


def test_a_tiny_german_corpus_keeps_its_english_look_alikes(visit):
    own = visit.bring(material("text", "Man sieht die Katze und den Hund."))
    figure = visit.show("corpus", {"sources": [own], "corpus": "counts"}).figures[0]
    assert len(figure["data"][0]["z"]) == 7


def test_the_experiment_takes_the_users_questions(visit):
    questions = visit.bring(
        material("analogies", "Mann König Frau Königin\nHund Zebra Katze Frau", "fragen.txt")
    )
    own = {"sources": [visit.bring(material("text", GERMAN))], "questions": questions, "wc": "experiment"}
    assert "on WordSim353's halves and on fragen.txt" in visit.show("w_and_c", own).text
    assert "1 of 2 known" in str(visit.press("Run the paper's experiment").figures)


@pytest.mark.parametrize(
    ("name", "value", "settings"),
    [
        ("dimensions", 50, {}),
        ("dimensions", 200, {}),
        ("window", 3, {"dimensions": 50, "solved_dimensions": 200}),
    ],
)
def test_a_click_in_the_sweep_leads_to_the_very_score_that_it_showed(visit, name, value, settings):
    """Beyond 2,000 words the solver is approximate, so the size of the factorisation matters."""
    random = np.random.default_rng(0)
    text = " ".join(f"w{n}" for n in random.integers(2_100, size=40_000))
    rated = "\n".join(f"w{n} w{n + 1} {random.random():.3f}" for n in range(60))
    ratings = visit.bring(material("ratings", rated))
    view = {"sources": [visit.bring(material("text", text))], "ratings": ratings, "correlation.data": ratings}
    before = re.search(r"ρ = (\S+)", visit.show("correlation", view | settings).text)[1]
    swept = visit.show("compare", view | settings | {"compare": "sweep", "sweep": name}).text
    assert f" {100 if name == 'dimensions' else 5} {before} " in swept
    pick = next(pick for pick in visit.picks if pick.get(name) == value)
    after = visit.show("correlation", view | settings | with_reuse(view | settings, pick)).text
    assert f" {value} {re.search(r'ρ = (\S+)', after)[1]} " in swept


def test_a_paste_that_a_lesson_needs_outlasts_an_emptied_box(visit):
    visit.show("files").app.text_area[0].set_value("ant bee cat. bee cat ant.")
    visit.run().visitor.own_lesson.append({"title": "One", "page": "map", "view": visit.visitor.view})
    visit.app.text_area[0].set_value("")
    assert "needed for step 1 of your lesson" in visit.run().text
    assert len(visit.visitor.materials) == 1


def test_another_version_of_a_text_takes_its_place_in_the_corpus(visit):
    old, other = (visit.bring(material("text", "ant bee cat.", name)) for name in ("notes.txt", "other.txt"))
    visit.show("files", {"sources": [old, other]})
    visit.app.file_uploader[0].set_value([("notes.txt", b"ant bee cat. dog eel.", "text/plain")])
    assert "takes the place of the earlier text" in visit.run().text
    assert "(2) notes.txt" in visit.text
    assert "8 tokens" in visit.show("corpus", visit.visitor.view | {"corpus": "tokens"}).text
    assert visit.show("files", visit.visitor.view).press(f"use-{old}").visitor.view["sources"] == [other, old]


def test_a_typed_table_that_a_project_replaces_can_be_brought_back(visit):
    saved = write_project(projects.as_project(visit.visitor))
    mine = THREE | TABLE.to([["", "x"], ["ant", "1"], ["bee", "2"]])
    visit.show("save", mine).app.file_uploader[0].set_value(("old.pmilab", saved, "application/zip"))
    assert "replaced your typed table" in visit.run().text
    assert visit.visitor.view == THREE
    assert visit.press("Bring my work back").visitor.view == mine


@pytest.mark.parametrize("words", [["ant", "cat"], ["ant", "bee", "eel", "cat", "fox", "owl"]])
def test_word_axes_open_on_any_small_table(visit, words):
    rows = (f"{word},{n + 1},{9 - n},{n * n % 5}" for n, word in enumerate(words))
    table = visit.bring(material("counts", "\n".join(["word,x,y,z", *rows])))
    assert not visit.show("map", {"sources": [table], "map": "axes"}).problems
