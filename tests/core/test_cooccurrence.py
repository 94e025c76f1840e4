from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Corpus, Document, InputError, Settings, build, samples
from core.cooccurrence import count
from core.stream import token_stream
from core.vocabulary import choose_vocabulary

WEIGHTS = {
    "flat": lambda distance, window: 1,
    "linear": lambda distance, window: (window - distance + 1) / window,
    "harmonic": lambda distance, window: 1 / distance,
}
sentences = st.lists(
    st.sampled_from(["ant", "Ant", "bee", "cow", "doe", "elk", "fly"]), min_size=1, max_size=8
)
texts = st.lists(
    st.lists(st.lists(sentences, min_size=1, max_size=3), min_size=1, max_size=2), min_size=1, max_size=3
)
choices = st.builds(
    Settings,
    lowercase=st.booleans(),
    min_count=st.integers(1, 3),
    max_vocabulary=st.sampled_from([3, 100]),
    stop_words=st.sampled_from([(), ("ant",), ("Bee", "cow")]),
    stop_top=st.integers(0, 1),
    window=st.integers(1, 9),
    window_weighting=st.sampled_from(list(WEIGHTS)),
    boundary=st.sampled_from(["sentence", "paragraph", "document"]),
)


def cells(counts):
    return {(w, c): n for w in counts.words for c, n in zip(counts.contexts, counts[w]) if n}


def naive_count(units, chosen):
    counted = Counter()
    for unit in units:
        for i, word in enumerate(unit):
            for j, context in enumerate(unit):
                if 0 < abs(i - j) <= chosen.window:
                    counted[word, context] += WEIGHTS[chosen.window_weighting](abs(i - j), chosen.window)
    return dict(counted)


def naive_units(documents, chosen):
    paragraphs = [paragraph for document in documents for paragraph in document]
    units = {
        "sentence": [sentence for paragraph in paragraphs for sentence in paragraph],
        "paragraph": [[word for sentence in paragraph for word in sentence] for paragraph in paragraphs],
        "document": [[word for part in document for line in part for word in line] for document in documents],
    }[chosen.boundary]
    units = [[word.lower() if chosen.lowercase else word for word in unit] for unit in units]
    frequent = Counter(word for unit in units for word in unit).most_common()[chosen.stop_top :]
    stop_words = {word.lower() for word in chosen.stop_words}
    kept = [word for word, n in frequent if n >= chosen.min_count and word.lower() not in stop_words]
    return [[word for word in unit if word in kept[: chosen.max_vocabulary]] for unit in units]


@pytest.mark.parametrize("guess", [0, 50, 100_000])
@pytest.mark.parametrize("weighting", WEIGHTS)
def test_a_wrong_guess_of_the_size_changes_no_count(guess, weighting, monkeypatch):
    monkeypatch.setattr("core.cooccurrence._likely_sizes", lambda *_: (guess, 0))
    monkeypatch.setattr("core.cooccurrence._PAIRS_A_TASK", 60)
    words = [f"w{n}" for n in np.random.default_rng(0).integers(60, size=400)]
    chosen = Settings(window=3, window_weighting=weighting, min_count=1)
    counts = build(Corpus.from_text(" ".join(words)), chosen).vectors("counts")
    assert cells(counts) == pytest.approx(naive_count([words], chosen))
    assert len(counts.matrix.data) == len(cells(counts))


def test_the_three_sentences():
    corpus = Corpus.from_documents(samples.documents("three-sentences"))
    counts = build(corpus, Settings(window=2)).vectors("counts")
    found = cells(counts)
    assert sum(found.values()) == 38
    assert (found["the", "cat"], found["the", "chases"], found["cat", "chases"]) == (3, 4, 2)
    totals = {"the": 12, "cat": 5, "chases": 8, "mouse": 5, "dog": 3, "eats": 3, "cheese": 2}
    assert dict(zip(counts.words, counts.row_sums)) == totals


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(texts, choices)
def test_counts_match_a_naive_loop(documents, chosen):
    written = [
        "\n\n".join(" ".join(" ".join(sentence) + "." for sentence in paragraph) for paragraph in document)
        for document in documents
    ]
    corpus = Corpus.from_documents([Document("", text) for text in written])
    units = naive_units(documents, chosen)
    expected = naive_count(units, chosen)
    if expected and len({word for unit in units for word in unit}) > 1:
        assert cells(build(corpus, chosen).vectors("counts")) == pytest.approx(expected)
    else:
        with pytest.raises(InputError):
            build(corpus, chosen)


def test_a_word_beside_itself_adds_two():
    counts = build(Corpus.from_text("very very good"), Settings(window=1)).vectors("counts")
    assert cells(counts) == {("very", "very"): 2, ("very", "good"): 1, ("good", "very"): 1}


def test_more_words_than_fit_in_sixteen_bits():
    size, chosen = 70_000, Settings(window=1, min_count=1)
    corpus = Corpus.from_text(" ".join(f"w{n}" for n in range(size)))
    vocabulary = choose_vocabulary(corpus, chosen)
    counts = count(token_stream(corpus, vocabulary, chosen), vocabulary, chosen)
    rows, columns = counts.matrix.nonzero()
    assert len(rows) == 2 * (size - 1)
    assert set(np.abs(rows - columns)) == {1}


@pytest.fixture(scope="module")
def skewed():
    words = np.random.default_rng(0).choice(["ant", "bee", "cow"], 4_000, p=[0.9, 0.09, 0.01])
    return Corpus.from_text(" ".join(words))


def test_subsampling_thins_frequent_words_before_windows_are_formed(skewed):
    chosen = Settings(window=2, subsample=0.01)
    model = build(skewed, chosen)
    kept = [model.vocabulary.words[number] for number in model.stream.ids]
    assert cells(model.vectors("counts")) == naive_count([kept], chosen)
    for word, frequency in skewed.frequencies.items():
        ratio = 0.01 * 4_000 / frequency
        assert kept.count(word) == pytest.approx(frequency * min(1, ratio**0.5 + ratio), rel=0.15)


def test_subsamples_are_seeded_and_averaged(skewed):
    def counted(**changes):
        return cells(build(skewed, Settings(subsample=0.01, **changes)).vectors("counts"))

    assert counted() == counted() != counted(seed=1)
    assert counted(subsample_passes=4) != counted()
    assert sum(counted(subsample_passes=4).values()) == pytest.approx(sum(counted().values()), rel=0.1)


def test_words_that_never_meet_are_refused():
    with pytest.raises(InputError, match="Let the window cross sentences"):
        build(Corpus.from_text("cat. dog."))
