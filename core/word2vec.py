"""Train skip-gram with negative sampling, by gensim, on the very tokens and windows that were counted."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from .arrays import THREADS, Array
from .embeddings import Embeddings
from .limits import require_memory
from .optional import require_gensim
from .pmi import context_shares
from .progress import Progress, silent
from .settings import USUAL_DIMENSIONS, Settings
from .stream import Stream, subsample
from .vectors import WordVectors
from .vocabulary import Vocabulary

LONGEST_UNIT = 10_000
"""gensim drops what follows this many tokens of a sentence, so longer ones are handed over in parts."""

_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
# Work is tokens × window × (negatives + 1) × dimensions; a core does a few thousand million a second.
_WORK_A_STEP = 1_000_000_000
_MOST_WORK_FOR_ONE_THREAD = 10_000_000_000


def depends_on(settings: Settings) -> tuple[Any, ...]:
    """The cache key. The fill, the shift, PPMI and the base of logarithms change nothing in training."""
    own = (settings.context_smoothing, settings.negatives, settings.epochs, settings.dimensions)
    return ("word2vec", settings.up_to("counts"), *own)


def train(
    stream: Stream,
    vocabulary: Vocabulary,
    counts: WordVectors,
    settings: Settings,
    progress: Progress = silent,
) -> Embeddings:
    """W and C for the words of `counts`, in nats. `stream` is not yet subsampled: each epoch draws anew.

    Negative samples follow the p(c) of the PMI table, so that w·c aims at that table's PMI − log k.
    """
    require_gensim("word2vec")
    progress(0, "Starting word2vec")
    dimensions = settings.dimensions or USUAL_DIMENSIONS
    needed = 20 * len(counts) * dimensions + 30 * len(stream)
    require_memory(needed, "Training word2vec", "Use fewer dimensions or fewer words.")
    work_a_token = settings.window * (settings.negatives + 1) * dimensions
    is_large = len(stream) * settings.epochs * work_a_token > _MOST_WORK_FOR_ONE_THREAD
    threads = THREADS if is_large else 1
    tokens_a_step = min(max(_WORK_A_STEP * threads // work_a_token, 1_000), 200_000)
    trainer = _untrained(counts, settings, dimensions, threads)
    # Short batches keep every thread busy until the end of a step.
    trainer.batch_words = min(LONGEST_UNIT, tokens_a_step // (8 * threads))
    spellings = np.array(vocabulary.words, dtype=object)

    for epoch in range(settings.epochs):
        sample = subsample(stream, vocabulary, settings, epoch)
        for start, end, sentences in _steps(sample, spellings, tokens_a_step):
            before, after = ((epoch + place / len(sample)) / settings.epochs for place in (start, end))
            progress(before, f"Training word2vec, epoch {epoch + 1} of {settings.epochs}")
            trainer.train(
                sentences,
                total_words=end - start,
                epochs=1,
                start_alpha=_rate(before),
                end_alpha=_rate(after),
            )

    trained = Embeddings.of(replace(counts, log_base=math.e), trainer.wv.vectors, trainer.syn1neg)
    return replace(trained, W=replace(trained.W, notes=_notes(stream, settings, threads)))


def _untrained(counts: WordVectors, settings: Settings, dimensions: int, threads: int) -> Any:
    from gensim.models import Word2Vec

    trainer = Word2Vec(
        sg=1,
        vector_size=dimensions,
        window=settings.window,
        # A window of random width weighs distances as the linear weighting does.
        shrink_windows=settings.window_weighting != "flat",
        negative=settings.negatives,
        ns_exponent=1,
        sample=0,
        min_count=0,
        sorted_vocab=0,
        seed=settings.seed,
        workers=threads,
    )
    trainer.lifecycle_events = None
    noise = np.ceil(context_shares(counts, settings.context_smoothing) * 1e12).astype(np.int64)
    trainer.build_vocab_from_freq(dict(zip(counts.words, noise.tolist())))
    return trainer


def _rate(done: float) -> float:
    return _FIRST_RATE + done * (_LAST_RATE - _FIRST_RATE)


def _steps(stream: Stream, spellings: Array, size: int) -> Iterator[tuple[int, int, list[list[str]]]]:
    """Runs of whole sentences with about `size` tokens. Between two, training can be cancelled."""
    sizes = stream.unit_sizes
    ends = np.cumsum(sizes)
    starts, long = ends - sizes, np.flatnonzero(sizes > LONGEST_UNIT)
    cuts = [np.arange(starts[unit], ends[unit], LONGEST_UNIT) for unit in long]
    bounds = np.unique(np.concatenate([starts, *cuts, [len(stream)]]))
    firsts = np.flatnonzero(np.diff(bounds[:-1] // size, prepend=-1))
    for first, last in pairwise([*firsts.tolist(), len(bounds) - 1]):
        start, end = int(bounds[first]), int(bounds[last])
        words = spellings[stream.ids[start:end]].tolist()
        yield start, end, [words[a:b] for a, b in pairwise((bounds[first : last + 1] - start).tolist())]


def _notes(stream: Stream, settings: Settings, threads: int) -> tuple[str, ...]:
    notes = []
    if threads > 1:
        notes.append(f"word2vec trained in {threads} threads, so the same seed gives slightly other vectors.")
    if settings.window_weighting == "harmonic":
        notes.append("word2vec has no harmonic window; it trained with the linear one.")
    if stream.unit_sizes.max() > LONGEST_UNIT:
        notes.append(
            f"word2vec reads a long {settings.boundary} in parts of {LONGEST_UNIT:,} tokens. "
            "Every token is used, but no window spans two parts."
        )
    return tuple(notes)
