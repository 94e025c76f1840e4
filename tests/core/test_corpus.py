from itertools import pairwise

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Corpus, Document, InputError
from core.lexicon import segment
from core.segmentation import cut
from core.spelling import normalise


def units(corpus, boundary="sentence"):
    words = corpus.lexicon.spellings.take(corpus.tokens).to_pylist()
    return [" ".join(words[start:end]) for start, end in pairwise(corpus.starts[boundary]) if end > start]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("the cat sleeps. the dog barks! why? so", ["the cat sleeps", "the dog barks", "why", "so"]),
        ("Don’t pay 3.50, (she) said.", ["Don't pay 3.50 she said"]),
        ("a well-known _word_", ["a well known word"]),
        ("Dr. Smith met J. Jones. They left.", ["Dr Smith met J Jones", "They left"]),
        ("Am 3. Mai kam z. B. Regen. Schön.", ["Am 3 Mai kam z B Regen", "Schön"]),
        ("it ends.The next begins", ["it ends", "The next begins"]),
        ("spaced out . like this .", ["spaced out", "like this"]),
        ('He said "go." She went.', ["He said go", "She went"]),
        ("ﬁne cafe\u0301 hy\u00adphen", ["fine café hyphen"]),
        ("Кошка спит. Собака лает.", ["Кошка спит", "Собака лает"]),
        ("one line\r\nanother line", ["one line", "another line"]),
        ("cat 🙂 $ dog", ["cat dog"]),
    ],
)
def test_words_and_sentences(text, sentences):
    assert units(Corpus.from_text(text)) == sentences


def test_text_without_spaces_is_cut_into_words():
    first, second = units(Corpus.from_text("我们喜欢音乐。他们喜欢电影。"))
    assert first.split() == ["我们", "喜欢", "音乐"]
    assert "喜欢" in second.split()


def test_paragraphs_and_documents():
    corpus = Corpus.from_documents([Document("x", "aa. bb.\n\ncc."), Document("y", ""), Document("z", "dd")])
    assert units(corpus, "paragraph") == ["aa bb", "cc", "dd"]
    assert units(corpus, "document") == ["aa bb cc", "dd"]
    assert corpus.names[corpus.unit_of(3, "document")] == "z"


def test_hard_wrapped_prose_keeps_its_sentences():
    line = "the quick brown fox jumps over the lazy dog and then it runs off to"
    text = f"{line}\n{line}\nthe wood. It sleeps.\n\n" * 5
    assert Corpus.from_text(text).sentence_count == 10
    assert Corpus.from_text("aa bb\ncc dd.", lines="wrapped").sentence_count == 1


def test_frequencies_ignore_case_but_keep_sharp_s():
    frequencies = Corpus.from_text("Maße Masse masse").frequencies
    assert (frequencies["masse"], frequencies["maße"], frequencies["other"]) == (2, 1, 0)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.text("aB1. \n\r\t!'_-ßİ猫。\0\u0301\u00a0\u200b\u2028🙂", max_size=30), max_size=3))
def test_any_text_gives_nested_units(texts):
    corpus = Corpus.from_documents([Document("", text) for text in [*texts, "word"]])
    documents, paragraphs, sentences = (
        set(corpus.starts[unit]) for unit in ("document", "paragraph", "sentence")
    )
    assert {0, corpus.token_count} <= documents <= paragraphs <= sentences
    assert max(sentences) == corpus.token_count
    assert all(corpus.lexicon.spellings.to_pylist())


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.text("abzAQ079.,:!'`’ʼ_-äßﬁ猫は。ก\u0301\u200b🙂", max_size=9), min_size=1, max_size=12))
def test_cutting_by_shape_gives_the_words_of_cutting_each_piece(texts):
    pieces = pa.array(texts, pa.large_string())
    lexicon, direct = segment(pieces), cut(pieces)
    for name in "first_entry", "is_lone_stop", "stop", "span":
        assert getattr(lexicon.cuts, name).tolist() == getattr(direct, name).tolist()
    spans = (direct.span[first:end] for first, end in pairwise(direct.first_entry))
    words = [normalise(text[start:end]).strip("_") for text, own in zip(texts, spans) for start, end in own]
    assert lexicon.spellings.take(lexicon.entry_spelling).to_pylist() == words


@pytest.mark.parametrize("text", ["", " \n\t", "... !? —"])
def test_a_text_without_words_is_refused(text):
    with pytest.raises(InputError, match=r"no words\. Paste"):
        Corpus.from_text(text)


def test_no_documents_are_refused():
    with pytest.raises(InputError, match=r"empty\. Paste"):
        Corpus.from_documents([])
