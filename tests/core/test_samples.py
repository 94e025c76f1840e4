import pytest

from core import Corpus, InputError, samples


def test_the_cat_table_and_its_ratings():
    table, ratings = samples.cat_table(), samples.cat_ratings()
    assert table.contexts == ("species", "computer", "animal")
    assert {word: table[word].tolist() for word in table.words} == {
        "cat": [59, 5, 304],
        "carnivore": [21, 1, 21],
        "feline": [2, 0, 5],
        "airport": [4, 12, 2],
    }
    rated = {("cat", "carnivore"): 7, ("cat", "feline"): 9, ("cat", "airport"): 1}
    assert dict(zip(ratings.pairs, ratings.scores)) == rated


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("wordsim353", 353),
        ("wordsim353-similarity", 203),
        ("wordsim353-relatedness", 252),
        ("men", 3000),
        ("simlex999", 999),
    ],
)
def test_rating_sets_are_complete(name, pairs):
    if not samples.is_available(name):
        pytest.skip("This set comes with gensim, which is not installed.")
    assert len(samples.ratings(name)) == pairs


def test_the_analogies_are_complete():
    questions = samples.analogies().questions
    assert len(questions) == 19_544
    assert len({question.category for question in questions}) == 14


def test_the_primer_is_labelled_and_makes_the_lectures_words_frequent():
    corpus = Corpus.from_documents(samples.documents("primer"))
    assert corpus.token_count >= 15_000
    assert all("model-written" in name for name in corpus.names)
    assert min(corpus.frequencies[word] for word in samples.cat_table().words) >= 5


@pytest.mark.parametrize("load", [samples.documents, samples.ratings])
def test_an_unknown_sample_lists_the_known_ones(load):
    with pytest.raises(InputError, match="Choose one of"):
        load("nothing")
