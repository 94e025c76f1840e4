import math
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import core
from core import Layout, Settings, samples
from core.formats.project import Material
from core.formats.script import write_script
from tests.formats.makers import typed

NOTES = typed("the cat sleeps\nthe dog barks\nthe cat sees the dog", "Ann's notes.txt")
REVIEWS = typed("title;body\nżółta łódź;a much longer text of many words\n", "reviews.csv", "cp1250")
COUNTS = typed("word;x;y;z\na;1.200;4;0\nb;30;0;2\nc;0;25;7\n", "counts.csv")
VECTORS = typed("a 1 2\nb 3 4\nc 5 6\n", "glove.txt")


@pytest.fixture
def reproduces(tmp_path, monkeypatch):
    """Runs the script among the user's files, and compares its vectors with those of a model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "pmilab", SimpleNamespace(core=core))

    def check(model, sources, lines="auto", kind=None):
        for file in (NOTES, REVIEWS, COUNTS, VECTORS):
            (tmp_path / file.name).write_bytes(file.data)
        exec(write_script(sources, lines, model.settings, kind), names := {})
        assert names["vectors"].words == model.vectors().words
        np.testing.assert_array_equal(names["vectors"].matrix, model.vectors(kind).matrix)

    return check


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings.preset("best", dimensions=8, seed=3, max_vocabulary=300),
        Settings(weighting="ppmi", stop_words=("the", "it's"), log_base=math.e, max_vocabulary=300),
    ],
)
def test_built_in_texts(reproduces, settings):
    documents = samples.documents("primer") + samples.documents("three-sentences")
    reproduces(core.build(core.Corpus.from_documents(documents), settings), ["primer", "three-sentences"])


def test_own_texts_with_their_reading(reproduces):
    documents = core.read_documents(NOTES) + core.read_documents(REVIEWS, encoding="cp1250", column="title")
    model = core.build(core.Corpus.from_documents(documents, lines="wrapped"), Settings(window=2))
    sources = [Material("text", (NOTES,)), Material("text", (REVIEWS,), Layout("cp1250", column="title"))]
    reproduces(model, sources, "wrapped")


@pytest.mark.parametrize("layout", [Layout(), Layout(separator=";", decimal=".", header=True)])
def test_a_count_table(reproduces, layout):
    reproduces(core.build(core.read_counts(COUNTS, layout)), [Material("counts", (COUNTS,), layout)])


def test_the_chosen_vectors(reproduces):
    reproduces(core.build(core.read_corpus(NOTES)), [Material("text", (NOTES,))], kind="C")


def test_imported_vectors(reproduces):
    model = core.build(core.read_vectors(VECTORS, limit=2))
    reproduces(model, [Material("vectors", (VECTORS,), first_words=2)])


def test_an_uploaded_folder_with_what_else_lies_in_it(reproduces, tmp_path):
    contents = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "a.txt": b"cats sleep",
        "b/c.txt": b"cats eat",
        "d.png": b"\x89",
    }
    files = tuple(core.File(f"notes/{name}", data) for name, data in contents.items())
    (tmp_path / "notes/b").mkdir(parents=True)
    for file in files:
        (tmp_path / file.name).write_bytes(file.data)
    assert [document.name for document in core.read_documents(files)] == ["notes/a.txt", "notes/b/c.txt"]
    reproduces(core.build(core.read_corpus(files)), [Material("text", files)])
