from collections import Counter

import numpy as np
import pytest

import core
from core.exploring_workings import stability_working
from core.stability import Evidence, evidence, resample, resampling_parts, stability


def two_topics(documents=30):
    random = np.random.default_rng(0)
    topics = [[f"{topic}{n}" for n in range(6)] for topic in "ab"]
    return [". ".join(" ".join(random.choice(topics[n % 2], 6)) for _ in range(8)) for n in range(documents)]


def corpus_of(texts):
    return core.Corpus.from_documents([core.Document(f"d{n}", text) for n, text in enumerate(texts)])


@pytest.mark.parametrize("kind", ["ppmi", "mean"])
def test_stability_equals_building_from_drawn_documents(kind):
    texts, settings = two_topics(), core.Settings(window=2, dimensions=6, min_count=1)
    model = core.build(corpus_of(texts), settings)
    tally = Counter()
    for draw in range(3):
        drawn = np.random.default_rng([0, draw]).integers(30, size=30)
        again = core.build(corpus_of([texts[n] for n in drawn]), settings).vectors(kind)
        tally.update(word for word, _ in core.neighbours(again, "a0", 2))
    found = stability(model, "A0", 2, kind=kind, rounds=3)
    assert +Counter(found.stays | found.newcomers) == tally
    assert (found.unit, found.unit_count, found.lost) == ("documents", 30, 0)
    assert stability_working(found).value == found.share_kept


def test_a_real_group_stays_and_a_word_of_one_document_gets_lost():
    model = core.build(corpus_of([*two_topics(), "owl bat owl bat"]), core.Settings(min_count=1))
    assert stability(model, "a0", 5, kind="counts").share_kept == 1
    assert 0 < stability(model, "owl", 1, kind="counts").lost < 10


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("\n\n".join(two_topics()), "paragraphs"),
        (". ".join(two_topics()), "blocks of text"),
        (" ".join(two_topics()).replace(".", ""), "blocks of text"),
        ("a cat ran. a dog ran. a bat flew.", "sentences"),
    ],
    ids=["paragraphs", "one line", "one sentence", "tiny"],
)
def test_one_document_is_drawn_in_smaller_parts(text, unit):
    corpus = core.Corpus.from_text(text)
    name, starts = resampling_parts(corpus)
    assert (name, starts[0], starts[-1]) == (unit, 0, corpus.token_count)
    drawn = resample(core.build(corpus), starts, 0)
    assert len(drawn.starts["document"]) == len(starts)
    assert set(drawn.starts["document"]) <= set(drawn.starts["sentence"])
    assert len(stability(core.build(corpus), corpus.lexicon.spellings[0].as_py(), 2, rounds=2).stays) == 2


def test_resampling_keeps_the_vocabulary():
    texts = [f"{text}. a0 rare{n} a0 rare{n}" for n, text in enumerate(two_topics())]
    model = core.build(corpus_of(texts), core.Settings(min_count=3, stop_top=1))
    found = stability(model, "b0", 20, kind="counts")
    assert (found.share_kept, found.newcomers) == (1, {})


def test_one_short_sentence_cannot_be_resampled():
    with pytest.raises(core.InputError, match="Add more text"):
        stability(core.build(core.Corpus.from_text("a cat ran")), "cat")


def test_rare_words_and_words_of_one_document_are_marked():
    model = core.build(corpus_of(["cat dog " * 19, "cat owl " * 2, "Cat bat " * 20]))
    assert evidence(model, ["cat", "dog", "bat"]) == [
        Evidence(41),
        Evidence(19, True, "d0"),
        Evidence(20, False, "d2"),
    ]
    single = core.build(core.Corpus.from_text("cat dog.\n\ncat owl."))
    assert [found.only_in for found in evidence(single, ["cat", "owl"])] == ["", "one paragraph"]
    assert evidence(core.build(core.samples.cat_table()), ["cat", "animal"]) == [
        Evidence(368),
        Evidence(None),
    ]
