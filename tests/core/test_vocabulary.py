import pytest

from core import Corpus, InputError, Settings, UnknownWordError, build
from core.vocabulary import choose_vocabulary

CORPUS = Corpus.from_text("The cat saw the dog. the cat saw the Cat. the dog ran. alone. alone. alone.")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "the cat alone saw dog ran"),
        ({"min_count": 3}, "the cat alone"),
        ({"max_vocabulary": 2}, "the cat"),
        ({"stop_top": 2}, "alone saw dog ran"),
        ({"stop_words": ("THE", "saw", "absent")}, "cat alone dog ran"),
        ({"lowercase": False, "stop_words": ("the",)}, "alone cat saw dog Cat ran"),
    ],
)
def test_the_kept_words_come_most_frequent_first(changes, words):
    assert choose_vocabulary(CORPUS, Settings(**changes)).words == tuple(words.split())


@pytest.mark.parametrize(("tokens", "min_count"), [(2_000, 1), (2_002, 2), (20_002, 3), (100_002, 5)])
def test_the_minimum_count_follows_the_size_and_is_reported(tokens, min_count):
    vocabulary = choose_vocabulary(Corpus.from_text("aa bb " * (tokens // 2)), Settings())
    assert vocabulary.min_count == min_count
    assert any(f"minimum count is {min_count}" in note for note in vocabulary.notes) == (min_count < 5)


@pytest.mark.parametrize(
    ("word", "changes", "reason"),
    [
        ("zebra", {}, "never occurs"),
        ("Dog", {"min_count": 3}, "occurs twice; lower the minimum count from 3 to 2"),
        ("the", {"stop_top": 1}, "is a stop word"),
        ("dog", {"max_vocabulary": 2}, "raise the cap"),
        ("alone", {}, "never with another word"),
    ],
)
def test_a_missing_word_says_why(word, changes, reason):
    with pytest.raises(UnknownWordError, match=reason):
        build(CORPUS, Settings(**changes)).vectors().index(word)


@pytest.mark.parametrize(
    ("text", "changes", "message"),
    [
        ("cat", {}, "only one distinct word. Add"),
        ("cat Cat cat", {}, "only one distinct word. Add"),
        ("cat dog", {"min_count": 2}, "Lower the minimum count"),
        ("cat dog", {"stop_top": 1}, "Use fewer stop words"),
    ],
)
def test_too_few_words_are_refused_with_the_way_out(text, changes, message):
    with pytest.raises(InputError, match=message):
        build(Corpus.from_text(text), Settings(**changes))
