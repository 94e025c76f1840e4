"""The data that is there on first start. assets/SOURCES.md has the credits."""

import csv
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from .document import Document
from .errors import InputError
from .formats import Layout, read_analogies, read_counts, read_ratings
from .judgements import Analogies, Ratings
from .optional import has_gensim, require_gensim
from .progress import Progress, silent
from .vectors import WordVectors
from .wikipedia import wikipedia_sample

ASSETS = Path(__file__).resolve().parent.parent / "assets"

TEXTS = {
    "primer": "Primer (model-written)",
    "wikipedia": "Wikipedia sample",
    "three-sentences": "Three sentences",
}
RATINGS = {
    "wordsim353": "WordSim353",
    "wordsim353-similarity": "WordSim353 similarity",
    "wordsim353-relatedness": "WordSim353 relatedness",
    "men": "MEN",
    "simlex999": "SimLex-999",
}
_FROM_GENSIM = ("wikipedia", "simlex999")
_OURS = Layout(encoding="utf-8")


def is_available(name: str) -> bool:
    return name not in _FROM_GENSIM or has_gensim()


def documents(name: str, progress: Progress = silent) -> list[Document]:
    """One of `TEXTS`."""
    if name not in TEXTS:
        raise InputError(f"There is no built-in text “{name}”. Choose one of: {', '.join(TEXTS)}.")
    if name == "wikipedia":
        return wikipedia_sample(progress)
    if name == "primer":
        paths = sorted((ASSETS / "primer").glob("*.txt"))
        return [Document(f"Primer (model-written): {path.stem}", path.read_text("utf-8")) for path in paths]
    return [Document(TEXTS[name], (ASSETS / "lecture/three-sentences.txt").read_text("utf-8"))]


@cache
def ratings(name: str) -> Ratings:
    """One of `RATINGS`."""
    if name not in RATINGS:
        raise InputError(f"There are no built-in ratings “{name}”. Choose one of: {', '.join(RATINGS)}.")
    path = ASSETS / "ratings" / f"{name}.tsv"
    if name == "simlex999":
        path = require_gensim(RATINGS[name]) / "test/test_data/simlex999.txt"
    return replace(read_ratings(path, _OURS), name=RATINGS[name], notes=())


@cache
def analogies() -> Analogies:
    questions = read_analogies(ASSETS / "ratings/google-analogies.txt", _OURS)
    return replace(questions, name="Google analogies", notes=())


@cache
def cat_table() -> WordVectors:
    return replace(read_counts(ASSETS / "lecture/cat-table.csv", _OURS), notes=())


@cache
def cat_ratings() -> Ratings:
    """The lecture's invented ratings."""
    pairs = read_ratings(ASSETS / "lecture/cat-ratings.tsv", _OURS)
    return replace(pairs, name="The lecture's three pairs", notes=())


def anscombe() -> dict[str, list[tuple[float, float]]]:
    """The points of each of the four sets."""
    sets: dict[str, list[tuple[float, float]]] = {}
    for row in csv.DictReader((ASSETS / "lecture/anscombe.csv").read_text("utf-8").splitlines()):
        sets.setdefault(row["set"], []).append((float(row["x"]), float(row["y"])))
    return sets


def word_groups() -> dict[str, list[str]]:
    return json.loads((ASSETS / "word-groups.json").read_text("utf-8"))
