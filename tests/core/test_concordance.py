import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.concordance import corpus_lines


def model_of(text, **changes):
    return core.build(core.Corpus.from_text(text), core.Settings(**{"min_count": 1} | changes))


def marked(line):
    return "".join(
        {"": "{}", "word": "[{}]", "context": "<{}>"}[role].format(text) for text, role in line.parts
    )


def test_lines_keep_their_spelling_and_name_their_document():
    documents = [
        core.Document("a.txt", "Dogs bark. “The  CAT’s ﬁsh,” she said — (the fish)! Nothing."),
        core.Document("b.txt", "No.\n\nA fish saw the cat's bowl ."),
    ]
    model = core.build(core.Corpus.from_documents(documents), core.Settings(window=3))
    found = corpus_lines(model, "Cat's", "fish")
    assert [(line.document, marked(line)) for line in found.lines] == [
        ("a.txt", "“The [CAT’s] <ﬁsh>,” she said — (the fish)!"),
        ("b.txt", "A <fish> saw the [cat's] bowl ."),
    ]
    assert found.pairs_by_distance.tolist() == [1, 0, 1]


def test_unspaced_text_is_cut_at_its_sentences():
    model = model_of("雨が降った。「猫は魚を食べる。」犬は走る。")
    assert [marked(line) for line in corpus_lines(model, "猫", "魚").lines] == ["「[猫]は<魚>を食べる。」"]


def test_a_huge_sentence_is_clipped_around_both_words():
    filler = " x" * 100
    (line,) = corpus_lines(
        model_of(f"a{filler} cat{filler} dog{filler}", stop_words=("x",)), "cat", "dog"
    ).lines
    some = "x " * 12
    assert marked(line) == f"… {some}[cat] {some}… {some}<dog> {some}…"


def test_a_pair_across_sentences_shows_both():
    model = model_of("Rain. I saw a cat. Dogs ran. Sun.", boundary="paragraph")
    assert marked(corpus_lines(model, "dogs", "cat").lines[0]) == "I saw a <cat>. [Dogs] ran."


def test_the_limit_cuts_the_lines_and_not_the_total():
    found = corpus_lines(model_of("cat dog. " * 9 + "owl bat."), "cat", "dog", limit=4)
    assert (len(found.lines), found.line_count, found.total) == (4, 9, 9)


def test_words_that_never_meet_have_no_lines():
    found = corpus_lines(model_of("cat dog. owl bat."), "cat", "bat")
    assert (found.lines, found.line_count, found.total) == ((), 0, 0)


def test_a_count_table_has_no_lines():
    with pytest.raises(core.InputError, match="needs sentences"):
        corpus_lines(core.build(core.samples.cat_table()), "cat", "animal")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    seed=st.integers(0, 99),
    window=st.integers(1, 6),
    window_weighting=st.sampled_from(["flat", "linear", "harmonic"]),
    boundary=st.sampled_from(["sentence", "document"]),
    subsample=st.sampled_from([0.0, 0.03]),
    subsample_passes=st.integers(1, 3),
    stop_words=st.sampled_from([(), ("ee",)]),
    pair=st.sampled_from([("aa", "aa"), ("aa", "bb"), ("bb", "aa")]),
)
def test_the_lines_add_up_to_the_count(pair, **changes):
    words = np.random.default_rng(changes["seed"]).choice(["aa", "Aa,", "bb", "cc!", "dd", "ee", "(bb)"], 150)
    model = model_of(" ".join(words), **changes)
    counts = model.vectors("counts")
    found = corpus_lines(model, *pair, limit=10_000)
    assert found.total == pytest.approx(counts[pair[0]][counts.column(pair[1])], rel=1e-6)
    assert sum(line.weight for line in found.lines) == pytest.approx(found.total)
    for line in found.lines:
        assert {role: text.lower() for text, role in line.parts if role} == dict(
            zip(("word", "context"), pair)
        )
        assert "".join(text for text, _ in line.parts).strip("… ") in " ".join(words)
