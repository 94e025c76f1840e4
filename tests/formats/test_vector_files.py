import bz2
import gzip
import io
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import core
from core import File, InputError, WordVectors, read_vectors, samples
from core.formats import write_projector, write_word2vec
from tests.formats.makers import notes, typed, zipped

GLOVE = "hund 0.5 -1e-2\nbär 2 3\nkäse 0 1.25\n"
ODD_WORDS = ("=1+1", "<b>", "$x_1$", "![a](b)", "1984", "nan", "#", '"', "猫", "a\u00a0b")


def random_vectors(words, dimensions):
    numbers = np.random.default_rng(0).normal(size=(len(words), dimensions)).astype(np.float32)
    return WordVectors(tuple(words), numbers, kind="imported")


@pytest.fixture
def gensim_vectors():
    return pytest.importorskip("gensim.models").KeyedVectors


@pytest.mark.parametrize(
    "file",
    [
        typed(GLOVE.replace(" ", "\t")),
        typed(GLOVE.replace(" ", "   ").replace("\n", "\r")),
        typed("\n3 2\n\n" + GLOVE.rstrip()),
        typed("3 2\r\n" + GLOVE.replace("\n", " \r\n"), encoding="utf-16"),
        typed(GLOVE, encoding="cp1252"),
        typed(GLOVE + "cut 0.5"),
        File("a.bin", gzip.compress(GLOVE.encode())),
        File("a.bz2", bz2.compress(GLOVE.encode())),
        zipped({"glove.txt": GLOVE, "README": "About", "__MACOSX/._glove.txt": b"\0"}),
    ],
)
def test_every_way_of_saving_gives_the_same_vectors(file):
    vectors = read_vectors(file)
    assert vectors.words == ("hund", "bär", "käse")
    np.testing.assert_array_equal(vectors.matrix, np.float32([[0.5, -0.01], [2, 3], [0, 1.25]]))


@pytest.mark.parametrize("binary", [False, True])
def test_a_file_of_many_blocks_whole_and_in_part(binary):
    written = random_vectors([f"wört{'e' * (n % 30)}{n}" for n in range(12_000)], 50)
    file = File("a", write_word2vec(written, binary=binary))
    for limit in (None, 1, 7_000):
        read = read_vectors(file, limit=limit)
        assert read.words == written.words[:limit]
        np.testing.assert_array_equal(read.matrix, written.matrix[:limit])
    assert "header says 12,000 words, but 11,999" in notes(read_vectors(File("a", file.data[:-60])))


def test_bad_lines_are_listed_by_number():
    vectors = read_vectors(typed("4 2\na 1 2\nb 1\nc 1 nan\nd 3 4\ne inf 1\n"))
    assert vectors.words == ("a", "d")
    assert "Line 3 not used" in notes(vectors) and "infinite: c, e." in notes(vectors)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"2 3\na 1 2\nb 3 4\n", "says 3 dimensions, but its lines have 2"),
        (b"Some prose.\nMore of it.", "No word vectors"),
        (b"\x80\x04\x95", "pickle"),
        (b"\x93NUMPY", "NumPy array"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(File("a", data))


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_and_we_read_each_other(binary, tmp_path, gensim_vectors):
    ours, path = random_vectors(ODD_WORDS, 7), tmp_path / "vectors"
    path.write_bytes(write_word2vec(ours, binary=binary))
    theirs = gensim_vectors.load_word2vec_format(path, binary=binary)
    theirs.save_word2vec_format(str(path), binary=binary)
    back = read_vectors(path)
    assert tuple(theirs.index_to_key) == back.words == ODD_WORDS
    assert theirs.vectors.tolist() == back.matrix.tolist() == ours.matrix.tolist()


@pytest.mark.parametrize("kind", ["counts", "pmi", "ppmi", "W", "C", "mean"])
def test_gensim_reads_every_kind_with_its_fill(kind, tmp_path, gensim_vectors):
    vectors = core.build(core.Corpus.from_documents(samples.documents("three-sentences"))).vectors(kind)
    (path := tmp_path / "vectors").write_bytes(write_word2vec(vectors))
    theirs = gensim_vectors.load_word2vec_format(path)
    assert all(np.array_equal(theirs[word], np.float32(vectors[word])) for word in vectors.words)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    arrays(
        np.float32,
        st.tuples(st.integers(1, 4), st.integers(1, 4)),
        elements=st.floats(width=32, allow_nan=False, allow_infinity=False),
    ),
    st.booleans(),
)
def test_any_numbers_come_back(numbers, binary):
    written = WordVectors(ODD_WORDS[: len(numbers)], numbers, kind="imported")
    read = read_vectors(File("a", write_word2vec(written, binary=binary)))
    assert (read.words, read.matrix.tolist()) == (written.words, numbers.tolist())


def test_words_with_spaces_stay_distinct():
    file = File("a", write_word2vec(random_vectors(["new york", "new_york"], 2), binary=True))
    assert read_vectors(file).words == ("new_york_", "new_york")


def test_the_projector_gets_a_line_for_each_word():
    vectors = random_vectors(["a\tb", *ODD_WORDS], 3)
    with zipfile.ZipFile(io.BytesIO(write_projector(vectors))) as archive:
        assert archive.read("metadata.tsv").decode().splitlines() == ["a b", *ODD_WORDS]
        numbers = np.loadtxt(io.BytesIO(archive.read("vectors.tsv")), np.float32, delimiter="\t")
    np.testing.assert_array_equal(numbers, vectors.matrix)
