"""What the pages ask of a built model, as calls that can be timed."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import core
from core.formats import write_csv, write_excel, write_projector, write_word2vec
from core.formats.project import Material, Project, read_project, write_project
from core.linearity import measure_linearity
from core.model import Cache
from core.paraphrase import word_pair
from core.spectrum import factorised, reconstruct, spectrum
from core.stability import evidence, stability
from core.summed_difference import survey_measures

Call = Callable[[], object]


def seconds_of(call: Call) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def keep_all() -> Cache:
    """A cache for `core.build` that forgets nothing."""
    steps: dict[Hashable, Any] = {}

    def cache(key: Hashable, compute: Callable[[], Any]) -> Any:
        if key not in steps:
            steps[key] = compute()
        return steps[key]

    return cache


def features(model: core.Model, cache: Cache, files: Sequence[Path]) -> dict[str, Call]:
    """`model` was built from `files` with `cache`. The words are frequent ones, which cost the most."""
    (corpus, _), vectors, (table, embeddings) = model.text(), model.vectors(), factorised(model)
    a, b, c = vectors.words[:3]
    shown, ratings = vectors.words[:50], core.samples.ratings("men")
    build = partial(core.build, corpus, cache=cache)
    fewer = replace(model.settings, dimensions=max(1, vectors.dimensions // 2))
    other = build(fewer).vectors()
    header, rows = ["word", *vectors.column_labels], [[word, *vectors[word].tolist()] for word in shown]
    material = Material("text", tuple(core.File(path.name, path.read_bytes()) for path in files))
    return {
        "Half the dimensions": lambda: build(fewer).vectors(),
        "W, C and the mean": lambda: [build(model.settings).vectors(kind) for kind in ("W", "C", "mean")],
        "Neighbours by cosine": lambda: core.neighbours(vectors, a),
        "Evidence for 50 words": lambda: evidence(model, shown),
        "Working of a count": lambda: core.count_working(model, a, b),
        "Working of a PMI value": lambda: core.pmi_working(model, a, b, table.kind),
        "Working of a cosine in PMI": lambda: core.measure_working(table, a, b, "cosine"),
        "Working of KL": lambda: core.measure_working(table, a, b, "kl"),
        "Shares of a cosine": lambda: core.cosine_shares(table, a, b),
        "Corpus lines": lambda: core.corpus_lines(model, a, b),
        "Neighbours by w·c": lambda: core.first_order_neighbours(model, a),
        "Map of 50 words": lambda: core.project(vectors, shown),
        "MEN by cosine": lambda: core.evaluate(vectors, ratings),
        "MEN by KL": lambda: core.evaluate(table, ratings, "kl"),
        "One analogy": lambda: core.answer_analogy(vectors, a, b, c),
        "One analogy in PMI": lambda: core.answer_analogy(table, a, b, c),
        "Sum of words": lambda: core.nearest_to_sum(vectors, core.parse_sum(vectors, f'"{a}" + "{b}"')),
        "Paraphrase": lambda: word_pair(model, a, b).paraphrases(),
        "Comparing scores": lambda: core.compare_scores(vectors, other, ratings),
        "Comparing neighbourhoods": lambda: core.neighbourhood_changes(vectors, other),
        "Aligned maps": lambda: core.aligned_maps(vectors, other, shown),
        "Spectrum and products": lambda: (spectrum(model), reconstruct(model)),
        "Linearity": lambda: measure_linearity(table, {"lsq": embeddings}),
        "Survey of measures": lambda: survey_measures(model),
        "One resample": lambda: stability(model, a, rounds=1),
        "50 vectors as CSV": lambda: write_csv(header, rows),
        "50 vectors as Excel": lambda: write_excel(header, rows),
        "Export as word2vec text": lambda: write_word2vec(vectors),
        "Export as word2vec binary": lambda: write_word2vec(vectors, binary=True),
        "Export for the Projector": lambda: write_projector(vectors),
        "Save and open a project": lambda: read_project(write_project(Project((material,), "", {}))),
    }


def timed_or_refused(call: Call) -> float | None:
    """None where the input is too small for the feature, and the user would be told so."""
    try:
        return seconds_of(call)
    except core.InputError:
        return None
