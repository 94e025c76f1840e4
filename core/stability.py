"""How far neighbours can be trusted: resample the corpus, and mark words that rest on little text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from .arrays import Array, ranges
from .cooccurrence import count
from .corpus import Boundary, Corpus
from .errors import InputError
from .model import Model, build
from .pmi import weigh
from .progress import Progress, part, silent
from .search import neighbours
from .stream import token_stream
from .vectors import WordVectors
from .vocabulary import choose_vocabulary

ROUNDS = 10
RARE_BELOW = 20

_LARGEST_SHARE = 0.2
"""With a larger part, a resample is mostly about whether that one part was drawn."""
_FEWEST_PARTS = 20
_BLOCKS, _SHORTEST_BLOCK = 200, 50
_KEPT_BYTES = 300_000_000


@dataclass(frozen=True)
class Evidence:
    """How much text a word's vector rests on."""

    frequency: float | None
    """Tokens in a corpus, the row sum in a count table, and None for imported vectors."""
    is_rare: bool = False
    only_in: str = ""
    """The one document that has the word; "one paragraph" if the corpus is a single document."""


def evidence(model: Model, words: Sequence[str]) -> list[Evidence]:
    corpus, vocabulary = model.corpus, model.vocabulary
    if not corpus or not vocabulary:
        counts = model.tables.get("counts")
        rows = [counts.find(word) if counts else None for word in words]
        return [Evidence(float(counts.row_sums[row]) if counts and row is not None else None) for row in rows]
    boundary: Boundary = "document" if len(corpus.names) > 1 else "paragraph"
    extents = model.vectors("counts").derived("extents", lambda: _extents(model))

    def of(word: str) -> Evidence:
        frequency, number = vocabulary.frequency(word), vocabulary.id_of(word)
        first, last = corpus.unit_of(extents[:, number], boundary).tolist()
        alone = number >= 0 and first == last and len(corpus.starts[boundary]) > 2
        where = corpus.names[first] if boundary == "document" else "one paragraph"
        return Evidence(frequency, frequency < RARE_BELOW, where if alone else "")

    return [of(word) for word in words]


def _extents(model: Model) -> Array:
    """The first and the last position of each kept word."""
    corpus, vocabulary = model.text()
    ids = vocabulary.id_of_type[vocabulary.types.of_spelling][corpus.tokens]
    positions = np.arange(len(ids), dtype=np.int32)
    # The spare last place takes the words that were not kept, whose id is -1.
    first, last = (np.full(len(vocabulary.words) + 1, start, np.int32) for start in (len(ids) - 1, 0))
    np.minimum.at(first, ids, positions)
    np.maximum.at(last, ids, positions)
    return np.stack([first, last])


@dataclass(frozen=True, eq=False)
class Stability:
    stays: dict[str, int]
    """For each neighbour, closest first, in how many resamples it is still one."""
    newcomers: dict[str, int]
    """The same for other words, most often first."""
    rounds: int
    lost: int
    """Resamples in which the word itself had no vector. No neighbour stays in those."""
    unit: str
    """What was drawn, in the plural."""
    unit_count: int

    @property
    def share_kept(self) -> float:
        return sum(self.stays.values()) / (self.rounds * len(self.stays)) if self.stays else float("nan")


def stability(
    model: Model,
    word: str,
    n: int = 10,
    measure: str = "cosine",
    *,
    kind: str | None = None,
    rounds: int = ROUNDS,
    progress: Progress = silent,
) -> Stability:
    """Draw the corpus's parts with replacement, build again with the same settings, and look up the word.

    The resampled vectors are kept where they are small enough, so that the next word answers at once.
    """
    vectors = model.vectors(kind)
    unit, starts = resampling_parts(model.text()[0])
    word = vectors.words[vectors.index(word)]
    size = 4 * vectors.counts.matrix.data.nbytes if vectors.counts else vectors.matrix.nbytes
    found, lost = Counter[str](), 0
    for draw in range(rounds):
        step = part(progress, draw / rounds, (draw + 1) / rounds, f"Resample {draw + 1} of {rounds}: ")
        step(0, f"Drawing {unit}")
        rebuild = partial(_rebuild, model, vectors.kind, starts, draw, step)
        again = vectors.derived(("resample", draw), rebuild) if size * rounds <= _KEPT_BYTES else rebuild()
        if again is None or word not in again.row_of:
            lost += 1
        else:
            found.update(other for other, _ in neighbours(again, word, n, measure))
    stays = {other: found.pop(other, 0) for other, _ in neighbours(vectors, word, n, measure)}
    return Stability(stays, dict(found.most_common()), rounds, lost, unit, len(starts) - 1)


def resampling_parts(corpus: Corpus) -> tuple[str, Array]:
    """The largest kind of part of which there are enough, and where each starts."""
    tokens = corpus.token_count
    for boundary in ("document", "paragraph"):
        starts = np.unique(corpus.starts[boundary])
        if len(starts) > _FEWEST_PARTS and np.diff(starts).max() <= _LARGEST_SHARE * tokens:
            return f"{boundary}s", starts
    size, sentences = max(_SHORTEST_BLOCK, tokens // _BLOCKS), corpus.starts["sentence"]
    if tokens < _FEWEST_PARTS * size and len(sentences) > 2:
        return "sentences", sentences
    if tokens < 2 * size:
        raise InputError("One short sentence cannot be resampled. Add more text.")
    cuts = np.arange(0, tokens, size)
    sentence_before = sentences[corpus.unit_of(cuts, "sentence")]
    return "blocks of text", np.union1d(
        np.where(cuts - sentence_before < size, sentence_before, cuts), [tokens]
    )


def resample(model: Model, starts: Array, draw: int) -> Corpus:
    """As many parts as there are, drawn with replacement, each a document. For counting, not quoting.

    Only the model's words are kept: a part that is drawn twice must not lift others over the minimum count.
    """
    corpus, vocabulary = model.text()
    parts = len(starts) - 1
    drawn = np.sort(np.random.default_rng([model.settings.seed, draw]).integers(parts, size=parts))
    positions = ranges(starts[drawn], np.diff(starts)[drawn])
    tokens = corpus.tokens[positions]
    kept = np.flatnonzero((vocabulary.id_of_type[vocabulary.types.of_spelling] >= 0)[tokens])

    def moved(old_starts: Array) -> Array:
        is_start = np.zeros(corpus.token_count + 1, bool)
        is_start[old_starts] = is_start[starts] = True
        return np.append(np.searchsorted(kept, np.flatnonzero(is_start[positions])), len(kept))

    new_starts = {boundary: moved(old) for boundary, old in corpus.starts.items()}
    return replace(corpus, names=("",) * parts, tokens=tokens[kept], starts=new_starts)


def _rebuild(model: Model, kind: str, starts: Array, draw: int, progress: Progress) -> WordVectors | None:
    """None if too little of the text is left for any vectors."""
    corpus = resample(model, starts, draw)
    settings = replace(model.settings, min_count=1, stop_top=0, stop_words=())
    if not corpus.token_count or corpus.types(lowercase=settings.lowercase).counts[1] == 0:
        return None
    if kind not in ("counts", "pmi", "ppmi"):
        again = build(corpus, settings, progress=progress)
        return replace(again.vectors(kind), vocabulary=None) if again.embeddings else None
    vocabulary = choose_vocabulary(corpus, settings)
    counts = count(token_stream(corpus, vocabulary, settings), vocabulary, settings, progress)
    return counts if kind == "counts" else weigh(counts, settings, "pmi" if kind == "pmi" else "ppmi")
