"""From a corpus or a count table to every kind of vectors."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from . import word2vec
from .cooccurrence import count
from .corpus import Corpus
from .embeddings import Embeddings, factorise
from .errors import InputError
from .optional import require_gensim
from .pmi import weigh
from .progress import Progress, part, silent
from .settings import USUAL_DIMENSIONS, Settings
from .stream import Stream, subsample, token_stream
from .vectors import KIND_LABELS, WordVectors
from .vocabulary import Vocabulary, choose_vocabulary
from .working import some

NOTHING_TO_MAP = "No word prefers any context; nothing to map."
_THIN_MEAN = "With so little text, (W+C)/2 puts all words on one line, so W is the default."

Cache = Callable[[Hashable, Callable[[], Any]], Any]
"""Given a key and a way to compute its value, returns the value. One cache serves one source."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    """Of the whole process, over all its threads."""


@dataclass(frozen=True, eq=False)
class Model:
    settings: Settings
    """As they were used: the automatic ones are filled in."""
    tables: dict[str, WordVectors]
    """Counts and the factorised weighting; or imported vectors."""
    embeddings: Embeddings | None = None
    corpus: Corpus | None = None
    vocabulary: Vocabulary | None = None
    notes: tuple[str, ...] = ()
    timing: Timing | None = None
    """What factorising or training took, also where the result came from a cache."""

    @property
    def kinds(self) -> tuple[str, ...]:
        """What `vectors` can give."""
        if "imported" in self.tables:
            return ("imported",)
        if not self.embeddings:
            return ("counts", "pmi", "ppmi")
        return ("counts", "pmi", "ppmi", *(("W", "C", "mean") if self.embeddings.has_mean else ("W", "C")))

    @property
    def default_kind(self) -> str:
        if self.embeddings and (not self.embeddings.has_mean or self.embeddings.mean_is_thin):
            return "W"
        return self.kinds[-1]

    def vectors(self, kind: str | None = None) -> WordVectors:
        """ "counts", "pmi", "ppmi", "W", "C" or "mean"; without a kind, (W+C)/2 where it serves."""
        kind = kind or self.default_kind
        if kind in self.tables:
            return self.tables[kind]
        if "imported" in self.tables:
            raise InputError("This needs counts, and imported vectors have none. Choose a corpus.")
        if kind == "pmi" or kind == "ppmi":
            return self._other_weighting
        if kind not in ("W", "C", "mean"):
            raise InputError(f"There are no vectors “{kind}”. Choose one of: {', '.join(self.kinds)}.")
        if not self.embeddings:
            raise InputError(NOTHING_TO_MAP)
        return getattr(self.embeddings, kind)

    def vectors_or_default(self, kind: str) -> WordVectors:
        return self.vectors(kind if kind in self.kinds else None)

    def text(self) -> tuple[Corpus, Vocabulary]:
        """The corpus and its vocabulary, for what needs sentences."""
        if not self.corpus or not self.vocabulary:
            source = "imported vectors have" if "imported" in self.tables else "a count table has"
            raise InputError(f"This needs sentences, and {source} none. Choose a corpus.")
        return self.corpus, self.vocabulary

    @cached_property
    def stream(self) -> Stream:
        """The tokens that were counted; of several subsamples, the first."""
        corpus, vocabulary = self.text()
        return subsample(token_stream(corpus, vocabulary, self.settings), vocabulary, self.settings)

    @cached_property
    def _other_weighting(self) -> WordVectors:
        return weigh(self.tables["counts"], self.settings, "ppmi" if "pmi" in self.tables else "pmi")


def _no_cache(key: Hashable, compute: Callable[[], Any]) -> Any:
    return compute()


def build(
    source: Corpus | WordVectors,
    settings: Settings | None = None,
    *,
    progress: Progress = silent,
    cache: Cache = _no_cache,
) -> Model:
    """Count, weigh and factorise. With a `cache`, only the steps whose settings changed run again."""
    settings = settings or Settings()
    if not isinstance(source, Corpus):
        if source.kind != "counts":
            return Model(settings, {"imported": source}, notes=source.notes)
        if settings.method == "word2vec":
            raise InputError("word2vec trains on sentences, and a count table has none. Use least squares.")
        return _build_from_counts(source, None, settings, progress, cache)
    if settings.method == "word2vec":
        require_gensim("word2vec")
    vocabulary = cache(settings.up_to("vocabulary"), partial(choose_vocabulary, source, settings))
    settings = replace(settings, min_count=vocabulary.min_count)
    counts = cache(
        settings.up_to("counts"),
        lambda: count(
            token_stream(source, vocabulary, settings), vocabulary, settings, part(progress, 0, 0.25)
        ),
    )
    return _build_from_counts(counts, (source, vocabulary), settings, part(progress, 0.25, 1), cache)


def _build_from_counts(
    counts: WordVectors,
    text: tuple[Corpus, Vocabulary] | None,
    settings: Settings,
    progress: Progress,
    cache: Cache,
) -> Model:
    corpus, vocabulary = text or (None, None)
    progress(0, f"Computing {KIND_LABELS[settings.weighting]}")
    in_base = counts if counts.log_base == settings.log_base else replace(counts, log_base=settings.log_base)
    table = cache(settings.up_to("weights"), lambda: weigh(in_base, settings, settings.weighting))
    dimensions, dimension_notes = _choose_dimensions(settings.dimensions, min(table.matrix.shape))
    settings = replace(settings, dimensions=dimensions)
    notes = (
        *(_text_notes(vocabulary, table) if vocabulary else _table_notes(counts, table)),
        *dimension_notes,
    )
    model = Model(settings, {"counts": table.counts, table.kind: table}, None, corpus, vocabulary, notes)
    if settings.method == "word2vec":
        return _with_word2vec(model, counts, part(progress, 0.02, 1), cache)
    if _is_all_zero(table):
        return replace(model, notes=(*notes, NOTHING_TO_MAP))

    rank = min(settings.rank, *table.matrix.shape)
    symmetric = settings.context_smoothing == 1 and (corpus is not None or _is_symmetric(table))
    tied = settings.method == "lsq-tied"
    solved, timing = cache(
        (settings.method, settings.up_to("weights"), rank),
        _timed(
            lambda: factorise(table, rank, symmetric=symmetric, tied=tied, progress=part(progress, 0.05, 1))
        ),
    )
    embeddings = solved.first(dimensions)
    notes = (*notes, _THIN_MEAN) if embeddings.mean_is_thin else notes
    return replace(model, embeddings=embeddings, timing=timing, notes=notes)


def _with_word2vec(model: Model, counts: WordVectors, progress: Progress, cache: Cache) -> Model:
    (corpus, vocabulary), settings = model.text(), model.settings

    def train() -> Embeddings:
        stream = token_stream(corpus, vocabulary, settings)
        return word2vec.train(stream, vocabulary, counts, settings, progress)

    trained, timing = cache(word2vec.depends_on(settings), _timed(train))
    return replace(model, embeddings=trained, timing=timing, notes=(*model.notes, *trained.W.notes))


def _timed(work: Callable[[], Embeddings]) -> Callable[[], tuple[Embeddings, Timing]]:
    def run() -> tuple[Embeddings, Timing]:
        clock, cpu = time.perf_counter(), time.process_time()
        result = work()
        return result, Timing(time.perf_counter() - clock, time.process_time() - cpu)

    return run


def _choose_dimensions(wanted: int | None, most: int) -> tuple[int, list[str]]:
    if wanted is None:
        chosen = min(USUAL_DIMENSIONS, max(2, most // 2), most)
        small = f"The vocabulary is small, so the vectors have {chosen} dimensions."
        return chosen, [small] if chosen < USUAL_DIMENSIONS else []
    if wanted > most:
        return most, [f"{wanted} dimensions are more than this table has; {most} are used."]
    return wanted, []


def _text_notes(vocabulary: Vocabulary, table: WordVectors) -> tuple[str, ...]:
    if len(table) > 0.99 * len(vocabulary.words):  # Every real text has a few, in its headings.
        return vocabulary.notes
    alone = [word for word in vocabulary.words if word not in table.row_of]
    return (*vocabulary.notes, f"Never in a window with another word, so without a vector: {some(alone, 3)}.")


def _table_notes(counts: WordVectors, table: WordVectors) -> tuple[str, ...]:
    empty = [word for word in counts.words if word in table.undefined]
    empty += [context for context in counts.column_labels if context not in table.column_of]
    note = f"Empty, so their PMI, cosine and KL are undefined: {', '.join(dict.fromkeys(empty))}."
    return (*counts.notes, note) if empty else counts.notes


def _is_all_zero(table: WordVectors) -> bool:
    fill_shows = table.fill != 0 and table.matrix.nnz < len(table) * table.dimensions
    return not fill_shows and not np.any(table.matrix.data + table.fill)


def _is_symmetric(table: WordVectors) -> bool:
    if table.words != table.contexts:
        return False
    return bool(abs(sparse.csr_array(table.matrix - table.matrix.T)).max() < 1e-6)
