"""Files in and out."""

import gzip
import lzma
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..corpus import Corpus
from ..document import Document
from ..judgements import Analogies, Question, Ratings
from ..vectors import WordVectors


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Layout:
    encoding: str | None = None


def _text(path):
    data = path.data if isinstance(path, File) else Path(path).read_bytes()
    name = path.name if isinstance(path, File) else str(path)
    return (gzip.decompress(data) if name.endswith(".gz") else lzma.decompress(data) if name.endswith(".xz") else data).decode()


def read_documents(sources, **_):
    sources = sources if isinstance(sources, list) else [sources]
    return [Document(s.name if isinstance(s, File) else Path(s).name, _text(s)) for s in sources]


def read_corpus(sources, **_):
    return Corpus.from_documents(read_documents(sources))


def counts_from_cells(rows):
    return WordVectors(tuple(r[0] for r in rows[1:]), np.array([[float(c) for c in r[1:]] for r in rows[1:]]), tuple(rows[0][1:]))


def read_counts(path, layout=None):
    return counts_from_cells([line.split(",") for line in _text(path).splitlines()])


def read_ratings(path, layout=None):
    rows = [r for line in _text(path).splitlines() if len(r := line.split("\t")) == 3 and r[2][:1].isdigit()]
    return Ratings("ratings", tuple((r[0], r[1]) for r in rows), tuple(float(r[2]) for r in rows))


def read_analogies(path, layout=None):
    questions, category = [], ""
    for words in map(str.split, _text(path).splitlines()):
        if words[0] == ":":
            category = words[1]
        else:
            questions.append(Question(*words[:3], (words[3],), category))
    return Analogies("analogies", tuple(questions))
