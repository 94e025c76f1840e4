"""Every row of tests/inputs/expected.tsv. Where a row states figures, they are taken from there."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import core

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = {
    row[0]: row[3]
    for row in (line.split("\t") for line in (INPUTS / "expected.tsv").read_text("utf-8").splitlines()[1:])
}


def stating(prefix, pattern):
    return [name for name, text in EXPECTED.items() if name.startswith(prefix) and re.search(pattern, text)]


def corpus(name):
    return core.read_corpus(INPUTS / f"corpus_{name}.txt")


def pair_counts(name):
    return core.build(corpus(name), core.Settings(window=1, min_count=1, dimensions=2)).vectors("counts")


def cell(table, word, context):
    return table[word][table.column(context)]


def evaluation(name):
    return core.evaluate(
        core.read_vectors(INPUTS / "model_for_ratings.vec"), core.read_ratings(INPUTS / name)
    )


def analogy_score(name):
    vectors = core.read_vectors(INPUTS / "model_for_analogies.vec")
    return core.evaluate_analogies(vectors, core.read_analogies(INPUTS / name))


def counts(name):
    return core.read_counts(INPUTS / f"counts_{name}.csv")


@pytest.mark.parametrize("name", stating("corpus", r"\d tokens"))
def test_token_counts(name):
    assert core.read_corpus(INPUTS / name).token_count == int(EXPECTED[name].split()[0])


@pytest.mark.parametrize("name", stating("corpus", r"[^\s)]=\d"))
def test_frequencies(name):
    stated = {word: int(count) for word, count in re.findall(r"([^\s()]+)=(\d+)", EXPECTED[name])}
    frequencies = core.read_corpus(INPUTS / name).frequencies
    assert {word: frequencies[word] for word in stated} == stated


@pytest.mark.parametrize(
    ("name", "count"), [("german_quotes", 2), ("hard_wrapped", 2), ("sentence_per_line", 3)]
)
def test_sentence_counts(name, count):
    assert corpus(name).sentence_count == count


def test_words_are_cut_and_joined_rightly():
    assert {"maße", "masse", "maßen", "massen"} <= set(corpus("eszett").frequencies)
    assert not {"don", "t"} & set(corpus("apostrophes").frequencies)
    assert {"猫", "犬"} <= set(corpus("japanese_unspaced").frequencies)
    hindi = (INPUTS / "corpus_hindi.txt").read_text("utf-8").replace("।", " ").split()
    assert set(corpus("hindi").frequencies) == set(hindi)


def test_pairs_cross_a_line_end_only_in_wrapped_prose():
    wrapped, listed = pair_counts("hard_wrapped"), pair_counts("sentence_per_line")
    assert [cell(wrapped, *pair.split()) for pair in ("grey mill", "brown river", "cold sea")] == [1, 1, 1]
    assert [cell(listed, *pair.split()) for pair in ("mice dogs", "cats birds")] == [0, 0]


def test_a_word_next_to_itself():
    table = pair_counts("symmetry_diagonal").select(["very", "old", "tree"], ["very", "old", "tree"])
    assert table.matrix.tolist() == [[2, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_many_types_give_a_small_sparse_table():
    matrix = pair_counts("20000_types").matrix
    assert matrix.nnz == 36_000
    assert matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes < 1e6


@pytest.mark.parametrize("name", stating("ratings", "Pearson"))
def test_correlations(name):
    stated = re.match(r"(\d+) pairs used, Pearson ([\d.]+), Spearman ([\d.]+)", EXPECTED[name]).groups()
    result = evaluation(name)
    assert [result.used, result.pearson, result.spearman] == approx(list(map(float, stated)), abs=5e-5)


@pytest.mark.parametrize("name", ["ratings_constant.tsv", "ratings_one_known_pair.tsv"])
def test_undefined_correlations_say_why(name):
    result = evaluation(name)
    assert math.isnan(result.pearson) and math.isnan(result.spearman)
    assert f"'{result.problem}'" in EXPECTED[name]


def test_unknown_rated_words_are_named():
    result = evaluation("ratings_oov.tsv")
    assert (result.used, result.total, set(result.missing)) == (7, 10, {"wolf", "zug", "bahn", "quark"})


@pytest.mark.parametrize("name", stating("analogies", "2 of 2"))
def test_analogy_scores(name):
    score = analogy_score(name)
    assert (score.correct, score.used, score.total) == (2, 2, 2)


def test_a_question_word_is_no_answer():
    vectors = core.read_vectors(INPUTS / "model_for_analogies.vec")
    for compete, word, score in [(False, "königin", 0.9244), (True, "könig", 0.9562)]:
        best = core.answer_analogy(vectors, "mann", "frau", "könig", compete=compete).best[0]
        assert (best.word, best.score) == (word, approx(score, abs=5e-5))
        terms = core.parse_sum(vectors, "frau - mann + könig")
        assert core.nearest_to_sum(vectors, terms, 1, compete=compete) == [(word, approx(score, abs=5e-5))]
    assert analogy_score("analogies_input_word_wins.txt").correct == 1


def test_no_answerable_question_gives_no_accuracy():
    score = analogy_score("analogies_all_oov.txt")
    assert (score.used, score.total, score.missing) == (0, 1, ("paris", "frankreich", "rom", "italien"))
    assert math.isnan(score.accuracy)


@pytest.mark.parametrize("name", stating("", r"\d words x \d"))
def test_vector_files(name):
    vectors = core.read_vectors(INPUTS / name)
    assert EXPECTED[name].startswith(f"{len(vectors)} words x {vectors.dimensions}")
    if name.startswith("vectors"):
        assert [vectors["hund"].tolist(), vectors["auto"].tolist()] == [[0.5, 0.25, 0], [0, -0.5, 1]]


def test_odd_tokens_are_words():
    assert core.read_vectors(INPUTS / "vectors_token_with_space.vec")["route 66"].tolist() == [0.5, 1, 1]
    assert core.read_vectors(INPUTS / "vectors_quote_null_hash.txt").words[:4] == ('"', "null", "nan", "#")
    assert {"null", "nan", "NA", "None"} < set(counts("null_words").words)
    assert len(counts("null_words")) == 5


def test_a_fasttext_model_is_named():
    with pytest.raises(core.InputError, match=re.escape(EXPECTED["vectors_fasttext_model.bin"].strip("'"))):
        core.read_vectors(INPUTS / "vectors_fasttext_model.bin")


def test_a_zero_vector_has_no_cosine():
    vectors = core.read_vectors(INPUTS / "vectors_zero_row.vec")
    assert math.isnan(core.compare(vectors, "hund", "leer"))
    assert dict(core.neighbours(vectors, "hund")) == approx({"bär": 0.7807, "auto": -0.2}, abs=5e-5)


@pytest.mark.parametrize("name", stating("counts", "total 3743"))
def test_count_tables(name):
    table = core.read_counts(INPUTS / name)
    assert (table.matrix.shape, table.matrix.sum(), cell(table, "hund", "füttern")) == ((3, 3), 3743, 1200)
    assert cell(core.build(table).vectors("pmi"), "hund", "füttern") == approx(1.6007, abs=5e-5)


def test_a_thousands_mark_can_be_overruled():
    table = core.read_counts(INPUTS / "counts_thousands_dot.csv", core.Layout(decimal="."))
    assert cell(table, "hund", "füttern") == 1.2


def test_kl_with_a_zero():
    assert core.compare(counts("kl_zeros"), "a", "b", "kl") == approx(0.4387, abs=5e-5)
    assert core.compare(counts("kl_zeros"), "b", "a", "kl") == math.inf


def test_an_empty_row_and_column():
    model = core.build(counts("zero_row_column"))
    pmi = model.vectors("pmi")
    assert cell(pmi, "a", "x") == approx(0.3923, abs=5e-5)
    assert "undefined: leer, z." in " ".join(model.notes)
    assert np.isfinite([pmi["a"], pmi["b"]]).all() and np.isnan(pmi["leer"]).all()
    assert all(math.isnan(core.compare(model.vectors("counts"), "a", "leer", m)) for m in ("cosine", "kl"))


def test_signs_are_the_same_on_every_run():
    runs = [core.build(counts("svd_signs")).vectors() for _ in range(20)]
    assert len({(run.matrix.tobytes(), core.project(run).coordinates.tobytes()) for run in runs}) == 1


def test_more_dimensions_than_words():
    model = core.build(counts("fewer_words_than_dims"), core.Settings(dimensions=50))
    assert model.vectors().dimensions == 3
    assert "3 are used" in " ".join(model.notes)


def test_nothing_to_map():
    model = core.build(counts("ppmi_all_zero"), core.Settings(weighting="ppmi"))
    assert EXPECTED["counts_ppmi_all_zero.csv"].strip("'") in " ".join(model.notes).lower()


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("corpus_cp1252.txt", "Encoding: Windows-1252"),
        ("corpus_gutenberg_frame.txt", "Gutenberg's header and licence were cut"),
        ("ratings_extra_columns.tsv", "Score column"),
        ("ratings_excel_date.csv", "No header.*Row 1 not used: “08. Mai” is not a number"),
        ("ratings_duplicates.tsv", r"more than once.*\(rows.*\(rows"),
        ("vectors_glove_no_header.txt", "Format: GloVe"),
        ("vectors_header_too_high.vec", "header says 2,000,000 words"),
        ("vectors_duplicate_word.vec", "Repeated words.*hund"),
        ("vectors_binary_cut_utf8.bin", r"Damaged words: \w+\ufffd"),
        ("counts_thousands_dot.csv", "“1.200” is read as 1200"),
        ("counts_blank_cells.csv", "3 empty cells read as 0"),
        ("counts_duplicate_labels.csv", "Repeated words.*Repeated contexts"),
    ],
)
def test_the_reading_is_reported(name, note):
    read = getattr(core, "read_" + name.partition("_")[0])
    assert re.search(note, " ".join(read(INPUTS / name).notes))
