"""The time of each feature on a built model, as Markdown tables: python -m benchmarks.queries CORPUS"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import core
from core.formats import write_word2vec
from core.settings import PRESETS

from .features import Call, features, keep_all, seconds_of, timed_or_refused
from .markdown import duration, table

_REPEATS = 5


def fastest(call: Call) -> float:
    return min(seconds_of(call) for _ in range(_REPEATS))


def neighbours_table(model: core.Model) -> str:
    """The first query may prepare something for later ones, so each measure gets a fresh copy."""

    def cell(kind: str, measure: str) -> str:
        vectors = replace(model.vectors(kind))
        if core.MEASURES[measure].on_distributions and kind != "counts":
            return ""
        words = [vectors.words[len(vectors) // share] for share in (100, 2, len(vectors) + 1)]
        calls = [partial(core.neighbours, vectors, word, measure=measure) for word in words]
        first = seconds_of(calls[0])
        return f"{duration(max(map(fastest, calls)))} ({duration(first)})"

    kinds = {model.vectors(kind).label: kind for kind in ("counts", "pmi", "ppmi", model.kinds[-1])}
    rows = [[each.label, *(cell(k, name) for k in kinds.values())] for name, each in core.MEASURES.items()]
    return table(["Neighbours: slowest of three words (first query)", *kinds], rows)


def features_table(calls: Mapping[str, Call]) -> str:
    def row(name: str, call: Call) -> list[str]:
        first = timed_or_refused(call)
        return [name, *(("refused", "") if first is None else (duration(first), duration(seconds_of(call))))]

    return table(["Feature", "First time", "Again"], (row(*item) for item in calls.items()))


def gensim_table(vectors: core.WordVectors, folder: Path) -> str:
    from gensim.models import KeyedVectors

    def row(name: str, *calls: Call) -> list[str]:
        # In turn, since a shared machine's speed drifts.
        ours, theirs = map(min, zip(*([*map(seconds_of, calls)] for _ in range(_REPEATS))))
        return [name, duration(ours), duration(theirs), f"{theirs / ours:.1f}×"]

    rows = []
    for form in "text", "binary":
        path = folder / f"vectors-{form}"
        path.write_bytes(write_word2vec(vectors, binary=form == "binary"))
        load = partial(KeyedVectors.load_word2vec_format, path, binary=form == "binary")
        rows.append(row(f"Reading vectors, {form}", partial(core.read_vectors, path), load))

    # Both start from the file of questions, and from vectors that are not yet scaled.
    questions = core.samples.ASSETS / "ratings/google-analogies.txt"
    analogies = row(
        "All analogies",
        lambda: core.evaluate_analogies(replace(vectors), core.read_analogies(questions)),
        partial(load().evaluate_word_analogies, questions, restrict_vocab=len(vectors)),
    )
    return table(["Beside gensim", "PMI Lab", "gensim", "Ratio"], [*rows, analogies])


def report(files: Sequence[Path], settings: core.Settings, parts: Sequence[str]) -> Iterator[str]:
    corpus, cache = core.read_corpus(files), keep_all()
    model = core.build(corpus, settings, cache=cache)
    vectors = model.vectors()
    yield f"{corpus.token_count:,} tokens, {len(vectors):,} words, d = {vectors.dimensions}\n"
    if "features" in parts:
        yield features_table(features(model, cache, files))
    if "neighbours" in parts:
        yield neighbours_table(model)
    if "gensim" in parts:
        with tempfile.TemporaryDirectory() as folder:
            yield gensim_table(vectors, Path(folder))


def main(arguments: Sequence[str] | None = None) -> None:
    parts = ["features", "neighbours", "gensim"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="text files, plain or compressed")
    parser.add_argument("--preset", choices=PRESETS, default="textbook")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args(arguments)
    try:
        for text in report(options.corpus, core.Settings.preset(options.preset), options.only):
            print(text, flush=True)
    except core.InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
