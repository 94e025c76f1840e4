"""From the first screen to a map of one's own text."""

from core import samples


def cell(tab, row, column):
    return tab.page.get_by_label(f"row {row}, column {column}", exact=True)


def retype(tab, row, column, typed):
    cell(tab, row, column).fill(typed)
    return tab.press("Tab")


def test_the_cat_table_is_edited_and_survives_a_page_switch(visitor):
    tab = visitor()
    assert "57 + 5 + 299 = 361" in tab.text
    tab.click("361")
    assert "|59−2|" in tab.page.inner_text(".st-key-working .katex-html").replace("∣", "|").replace("\n", "")
    assert not tab.press("Escape").page.locator(".st-key-working").count()

    assert "negative" in retype(tab, 3, 1, "-2").page.inner_text(".problem")
    assert cell(tab, 3, 1).input_value() == "-2"
    assert "304 #1" in " ".join(retype(tab, 3, 1, "59").text.replace("#", " #").split())
    tab.click("+ word").click("+ context").go("Correlation").go("Measures")
    assert [cell(tab, *place).input_value() for place in ((3, 1), (5, 4))] == ["59", "1"]


def test_a_cell_that_is_left_by_a_tap_on_the_menu_is_kept(visitor):
    tab = visitor()
    cell(tab, 1, 1).fill("4242")
    assert "/map" in tab.go("Map").page.url
    assert cell(tab.go("Measures"), 1, 1).input_value() == "4242"


def test_a_scaled_row_shows_its_new_numbers_beside_the_typed_ones(visitor):
    def asides():
        return tab.page.locator(".grid td").evaluate_all("cells => cells.map((cell) => cell.dataset.aside)")

    tab = visitor("measures?measures.scale=100")
    assert asides() == [""] * 6 + ["→ 200", "→ 0", "→ 500"] + [""] * 3
    retype(tab, 3, 2, "1,5")
    assert asides()[6:9] == ["→ 200", "→ 150", "→ 500"]
    retype(tab, 3, 2, "x")
    assert not any(asides())


def test_an_upload_reaches_the_map_and_no_other_visitor(visitor):
    tab = visitor("map").click("Add your own text")
    tab.upload(*sorted((samples.ASSETS / "primer").glob("*.txt"))[:2])
    assert "animals.txt and 1 more" in tab.text
    assert tab.page.locator(".textpoint text").count() > 5
    assert "2 documents" in tab.go("Corpus to PMI").click("Tokens").text

    stranger = visitor(tab.page.url.removeprefix(f"{tab.address}/"))
    assert "Links do not carry uploads" in stranger.text
    assert "animals.txt" not in stranger.text


def test_pasted_sentences_give_the_counts_of_a_hand_calculation(visitor):
    tab = visitor("corpus?window=2&corpus.words=eats&corpus.contexts=cheese").click("Add your own text")
    sentences = "the cat chases the mouse. the dog chases the cat. the mouse eats cheese."
    tab.page.get_by_label("Or paste").fill(sentences)
    tab.click("Use what is pasted")
    assert "14 tokens" in tab.text
    tab.click_on_chart(".heatmaplayer image")
    assert "2.663" in tab.page.inner_text(".st-key-working")
    assert "the mouse eats cheese" in tab.page.inner_text(".st-key-working .lines")


def test_a_point_of_the_map_leads_to_the_sentences_behind_its_neighbours(visitor):
    tab = visitor("map?map.from=typed&map.words=dog,+computer,+king&map=axes")
    tab.click_on_chart(".scatterlayer .point").click("See its neighbours")
    assert "Used like “dog”" in tab.text
    tab.click(tab.page.locator("tbody td").first)
    assert tab.page.locator(".lines .is-word").first.inner_text().lower() == "dog"


def test_a_table_pasted_with_its_words_replaces_the_whole_table(visitor):
    tab = visitor()
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", "\tx\ty\nant\t3\t0\nbee\t0\t4\n")
    cell(tab, 1, 1).click()
    assert "bee 7 #1 5 #1" in " ".join(tab.press("ControlOrMeta+v").text.replace("#", " #").split())


def test_the_browser_asks_before_a_reload_would_lose_a_file(visitor):
    tab, asked = visitor("map").click("Add your own text"), []
    tab.upload(samples.ASSETS / "primer/food.txt")
    tab.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    tab.page.evaluate("location.reload()")
    assert "food.txt" in tab.rest().text
    assert asked == ["beforeunload"]
