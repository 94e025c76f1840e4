"""The corpus lines behind a count, in their original spelling."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .corpus import Corpus
from .model import Model
from .stream import Stream, distance_weights, subsample, token_stream

# A longer sentence is clipped to so many words on either side of each marked word.
_LONGEST_SENTENCE = 40
_MARGIN = 12


@dataclass(frozen=True)
class Line:
    """One pair of tokens in its sentence. A sentence that holds two pairs makes two lines."""

    document: str
    parts: tuple[tuple[str, str], ...]
    """Text and role: "", "word" or "context"."""
    weight: float
    """What this pair adds to the count."""


@dataclass(frozen=True, eq=False)
class Lines:
    lines: tuple[Line, ...]
    line_count: int
    pairs_by_distance: Array
    """At distance 1 to window. A word beside itself counts twice; several subsamples are averaged."""
    total: float
    """`pairs_by_distance` times the distance weights, which is the count."""


def corpus_lines(model: Model, word: str, context: str, *, limit: int = 50) -> Lines:
    """Find the pairs again in the very tokens that were counted, and show the first `limit` of them."""
    corpus, vocabulary = model.text()
    counts, window = model.vectors("counts"), model.settings.window
    word_id = vocabulary.id_of(counts.words[counts.index(word)])
    context_id = vocabulary.id_of(counts.column_labels[counts.column(context)])
    streams = _counted_streams(model)
    found = [pairs for stream in streams for pairs in _find_pairs(stream, word_id, context_id, window)]
    word_at, context_at, distances = np.concatenate(found, axis=1)
    each = (2 if word_id == context_id else 1) / len(streams)
    weights = distance_weights(model.settings)
    by_distance = np.bincount(distances - 1, minlength=window) * each

    # A pair that several subsamples kept is one line, perhaps at several distances.
    keys = word_at.astype(np.int64) * corpus.token_count + context_at
    distinct = np.sort(keys)
    distinct = distinct[np.diff(distinct, prepend=-1) > 0]
    shown = distinct[:limit]
    among = keys <= shown.max(initial=-1)
    added = np.bincount(np.searchsorted(shown, keys[among]), weights[distances[among] - 1] * each)
    lines = tuple(
        _line(corpus, key // corpus.token_count, key % corpus.token_count, weight)
        for key, weight in zip(shown.tolist(), added.tolist())
    )
    return Lines(lines, len(distinct), by_distance, float(by_distance @ weights))


def _counted_streams(model: Model) -> list[Stream]:
    settings = model.settings
    if settings.samples == 1:
        return [model.stream]

    def draw_all() -> list[Stream]:
        corpus, vocabulary = model.text()
        whole = token_stream(corpus, vocabulary, settings)
        return [subsample(whole, vocabulary, settings, draw) for draw in range(settings.subsample_passes)]

    return model.vectors("counts").derived("subsamples", draw_all)


def _find_pairs(stream: Stream, word_id: int, context_id: int, window: int) -> list[Array]:
    """Blocks of three rows: the word's position in the corpus, the context's, and their distance."""
    # Ids are in order of frequency, and looking around the rarer word is less work.
    rarer, other = max(word_id, context_id), min(word_id, context_id)
    centres = stream.places_of(rarer)
    blocks = []
    for offset in range(1 if rarer == other else -window, window + 1):
        inside = centres[slice(*np.searchsorted(centres, [-offset, len(stream) - offset]))]
        here = inside[stream.ids[inside + offset] == other]
        here = here[stream.units[here] == stream.units[here + offset]]
        pair = [stream.positions[here], stream.positions[here + offset]]
        blocks.append(
            np.stack([*(pair if rarer == word_id else pair[::-1]), np.full(len(here), abs(offset))])
        )
    return blocks


def _line(corpus: Corpus, word_at: int, context_at: int, weight: float) -> Line:
    left, right = sorted((word_at, context_at))
    sentences = corpus.starts["sentence"]
    start = int(sentences[corpus.unit_of(left, "sentence")])
    end = int(sentences[corpus.unit_of(right, "sentence") + 1]) - 1
    margin = _MARGIN if end - start >= _LONGEST_SENTENCE else _LONGEST_SENTENCE
    first, last = max(start, left - margin), min(end, right + margin)

    def between(a: int, b: int) -> str:
        return _text(corpus, _span(corpus, a)[1], _span(corpus, b)[0])

    def up_to_edge(after: int, last: int) -> str:
        return _text(corpus, _span(corpus, after)[1], _outer_span(corpus, last)[1])

    def from_edge(first: int, before: int) -> str:
        return _text(corpus, _outer_span(corpus, first)[0], _span(corpus, before)[0])

    if right - left > 2 * margin + 1:
        middle = f"{up_to_edge(left, left + margin)} … {from_edge(right - margin, right)}"
    else:
        middle = between(left, right)
    roles = ("word", "context") if left == word_at else ("context", "word")
    parts = (
        (("… " if first > start else "") + from_edge(first, left), ""),
        (_text(corpus, *_span(corpus, left)), roles[0]),
        (middle, ""),
        (_text(corpus, *_span(corpus, right)), roles[1]),
        (up_to_edge(right, last) + (" …" if last < end else ""), ""),
    )
    document = corpus.names[int(corpus.unit_of(word_at, "document"))]
    return Line(document, tuple(part for part in parts if part[0]), weight)


_Place = tuple[int, int]
"""The number of a piece of the corpus, and of a character in it."""


def _piece_text(corpus: Corpus, piece: int) -> str:
    return str(corpus.lexicon.pieces[int(corpus.piece_ids[piece])].as_py())


def _span(corpus: Corpus, token: int) -> tuple[_Place, _Place]:
    starts = corpus.piece_starts
    # With another integer type, numpy would convert the whole array for each search.
    piece = int(np.searchsorted(starts, starts.dtype.type(token), side="right")) - 1
    entry = corpus.lexicon.cuts.first_entry[corpus.piece_ids[piece]] + token - starts[piece]
    start, end = corpus.lexicon.cuts.span[entry].tolist()
    return (piece, start), (piece, end)


def _outer_span(corpus: Corpus, token: int) -> tuple[_Place, _Place]:
    """A token with the punctuation that belongs to it."""
    (piece, _), _ = _span(corpus, token)
    text = _piece_text(corpus, piece)

    def cut_before(token: int) -> _Place:
        """Between two words without a space, an opening bracket or quote goes with the second."""
        (_, gap_start), (_, gap_end) = _span(corpus, token - 1)[1], _span(corpus, token)[0]
        opening = (
            n for n in range(gap_start, gap_end) if unicodedata.category(text[n]) in ("Ps", "Pi", "Zs")
        )
        return piece, next(opening, gap_end)

    start = (piece, 0) if token == corpus.piece_starts[piece] else cut_before(token)
    if token + 1 < corpus.piece_starts[piece + 1]:
        return start, cut_before(token + 1)
    if piece + 1 < len(corpus.piece_ids) and corpus.lexicon.cuts.is_lone_stop[corpus.piece_ids[piece + 1]]:
        return start, (piece + 1, len(_piece_text(corpus, piece + 1)))
    return start, (piece, len(text))


def _text(corpus: Corpus, start: _Place, end: _Place) -> str:
    """The original text, with one space for each stretch of white space."""
    pieces = [_piece_text(corpus, piece) for piece in range(start[0], end[0] + 1)]
    pieces[-1] = pieces[-1][: end[1]]
    pieces[0] = pieces[0][start[1] :]
    last = len(pieces) - 1
    return " ".join(piece for n, piece in enumerate(pieces) if piece or n in (0, last))
