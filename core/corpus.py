"""Documents as one array of numbered tokens, with the places where sentences and paragraphs start."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal

import numpy as np
import pyarrow.compute as pc

from .arrays import Array, freeze, in_chunks, ranges, tally
from .document import Document
from .errors import InputError
from .lexicon import Lexicon, memory_to_segment, segment
from .limits import MAX_TEXT_BYTES, require_memory, within_memory
from .lines import LineReading, find_wrapped
from .pieces import Pieces, split
from .progress import Progress, silent
from .segmentation import OTHER_STOP
from .sentences import sentence_ends
from .spelling import lower_all

Boundary = Literal["sentence", "paragraph", "document"]

# Peaks, as measured.
_MEMORY_A_BYTE, _MEMORY_A_LINE = 10, 130


@dataclass(frozen=True, eq=False)
class WordTypes:
    """The distinct words of a corpus, most frequent first."""

    forms: Any
    """A pyarrow array of strings."""
    counts: Array
    of_spelling: Array
    """The number of the word for each spelling of the corpus."""

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(self.forms.to_pylist())


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    names: tuple[str, ...]
    """One for each document."""
    tokens: Array
    """Numbers of `lexicon.spellings`."""
    starts: Mapping[str, Array]
    """For each `Boundary`, the first token of each such unit, and at the end the number of tokens."""
    wrapped: Array
    """For each document, whether it was read as hard-wrapped prose."""
    notes: tuple[str, ...]
    lexicon: Lexicon
    piece_ids: Array
    piece_starts: Array
    """The first token of each piece. With `piece_ids` it leads back to the original spelling."""

    def __post_init__(self) -> None:
        freeze(self.tokens, self.piece_ids, self.piece_starts, *self.starts.values())

    def __repr__(self) -> str:
        return f"<Corpus: {self.token_count:,} tokens in {len(self.names):,} documents>"

    @classmethod
    def from_text(cls, text: str, name: str = "text", *, lines: LineReading = "auto") -> Corpus:
        return cls.from_documents([Document(name, "\n".join(text.splitlines()))], lines=lines)

    @classmethod
    @within_memory()
    def from_documents(
        cls, documents: Sequence[Document], *, lines: LineReading = "auto", progress: Progress = silent
    ) -> Corpus:
        """Tokenise. `lines` says whether line ends are mere wrapping or end sentences."""
        progress(0, "Splitting the text")
        pieces = split(*_encode(documents))
        progress(0.5, "Finding the words")
        _require_memory(memory_to_segment(pieces.distinct))
        lexicon = segment(pieces.distinct)
        progress(0.8, "Finding the sentences")
        piece_starts, tokens, stops = _tokens(pieces.ids, lexicon)
        ends = sentence_ends(tokens, stops, lexicon.spellings)
        starts, wrapped = _find_starts(pieces, piece_starts[pieces.line_starts], ends + 1, lines)
        names = tuple(document.name for document in documents)
        return cls(names, tokens, starts, wrapped, _notes(documents), lexicon, pieces.ids, piece_starts)

    @property
    def token_count(self) -> int:
        return len(self.tokens)

    @property
    def sentence_count(self) -> int:
        return len(self.starts["sentence"]) - 1

    @cached_property
    def frequencies(self) -> Mapping[str, int]:
        """How often each word occurs, in lower case and before any minimum count; 0 for any other word."""
        types = self.types(lowercase=True)
        return MappingProxyType(Counter(dict(zip(types.words, types.counts.tolist()))))

    def types(self, *, lowercase: bool) -> WordTypes:
        return self._lowercase_types if lowercase else self._cased_types

    def unit_of(self, positions: Array | int, boundary: Boundary) -> Array:
        """The number of the sentence, paragraph or document of each token position."""
        return np.asarray(np.searchsorted(self.starts[boundary], positions, side="right") - 1)

    @cached_property
    def _lowercase_types(self) -> WordTypes:
        return self._types(lower_all(self.lexicon.spellings))

    @cached_property
    def _cased_types(self) -> WordTypes:
        return self._types(self.lexicon.spellings)

    def _types(self, forms: Any) -> WordTypes:
        numbered = forms.dictionary_encode()
        ids = numbered.indices.to_numpy()
        counts = np.bincount(ids, tally(self.tokens, len(forms))).astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        rank = np.empty(len(order), np.int32)
        rank[order] = np.arange(len(order))
        return WordTypes(numbered.dictionary.take(order), counts[order], rank[ids])


def _encode(documents: Sequence[Document]) -> tuple[bytes, Array]:
    """All texts as UTF-8, each with a line end after it; and where each starts, then the total."""
    if not documents:
        raise InputError("The corpus is empty. Paste some sentences or choose a source.")
    size = sum(len(document.text) for document in documents)
    if size > MAX_TEXT_BYTES:
        raise InputError(f"The texts come to more than {MAX_TEXT_BYTES / 1e6:.0f} MB. Use fewer of them.")
    _require_memory(4 * size)
    texts = [document.text.encode(errors="replace") for document in documents]
    data = b"\n".join([*texts, b""])
    _require_memory(_MEMORY_A_BYTE * len(data) + _MEMORY_A_LINE * data.count(b"\n"))
    return data, np.cumsum([0, *(len(text) + 1 for text in texts)])


def _require_memory(needed: float) -> None:
    require_memory(needed, "Reading this much text", "Use less text.")


def _tokens(piece_ids: Array, lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """The first token of each piece; and each token's spelling and the stop that follows it."""
    starts, sizes = np.zeros(len(piece_ids) + 1, np.int32), np.diff(lexicon.cuts.first_entry)
    in_chunks(lambda chunk: np.copyto(starts[1:][chunk], sizes.take(piece_ids[chunk])), len(piece_ids))
    np.cumsum(starts, out=starts)
    if not starts[-1]:
        raise InputError("The corpus has no words. Paste some sentences or choose another source.")
    tokens, stops = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int8)

    def expand(chunk: slice) -> Array:
        """Returns the number of tokens before each lone stop."""
        ids, own = piece_ids[chunk].astype(np.intp), slice(starts[chunk.start], starts[chunk.stop])
        entries = ranges(lexicon.cuts.first_entry[ids], sizes[ids])
        tokens[own], stops[own] = lexicon.entry_spelling[entries], lexicon.cuts.stop[entries]
        return starts[chunk][lexicon.cuts.is_lone_stop[ids]]

    after_lone_stop = np.concatenate(in_chunks(expand, len(piece_ids)))
    stops[after_lone_stop[after_lone_stop > 0] - 1] = OTHER_STOP
    return starts, tokens, stops


def _find_starts(
    pieces: Pieces, line_starts: Array, after_stops: Array, reading: LineReading
) -> tuple[dict[str, Array], Array]:
    """The first token of each sentence, paragraph and document; and which documents are wrapped."""
    documents = len(pieces.first_lines) - 1
    document_starts = line_starts[pieces.first_lines]
    document_of = np.repeat(np.arange(documents), np.diff(pieces.first_lines))
    widths = pc.utf8_length(pc.ascii_trim_whitespace(pieces.lines)).to_numpy()
    line_ends, blank = line_starts[1:], widths == 0
    starts_sentence = np.zeros(line_starts[-1] + 1, bool)
    starts_sentence[after_stops] = True

    if reading == "auto":
        inner = np.flatnonzero(~blank[:-1] & ~blank[1:] & (document_of[:-1] == document_of[1:]))
        has_punctuation = np.diff(np.searchsorted(np.sort(after_stops), document_starts, side="right")) > 0
        at_stop = starts_sentence[line_ends[inner]]
        wrapped = find_wrapped(widths[inner], at_stop, document_of[inner], has_punctuation)
    else:
        wrapped = np.full(documents, reading == "wrapped")

    is_inside = (line_ends > document_starts[document_of]) & (line_ends < document_starts[document_of + 1])
    has_gaps = np.bincount(document_of, blank & is_inside, documents) > 0
    ends_paragraph = blank | ~(has_gaps | wrapped)[document_of]
    starts_paragraph = np.zeros_like(starts_sentence)
    starts_paragraph[document_starts] = starts_paragraph[line_ends[ends_paragraph]] = True
    paragraph_starts = np.flatnonzero(starts_paragraph)
    starts_sentence[paragraph_starts] = True
    starts_sentence[line_ends[~wrapped[document_of]]] = True
    starts = {
        "sentence": np.flatnonzero(starts_sentence),
        "paragraph": paragraph_starts,
        "document": document_starts,
    }
    return starts, wrapped


def _notes(documents: Sequence[Document]) -> tuple[str, ...]:
    """Each note once, with the documents that it is about."""
    names_of: dict[str, list[str]] = {}
    for document in documents:
        for note in document.notes:
            names_of.setdefault(note, []).append(document.name)
    return tuple(
        f"{names[0]}{f' and {len(names) - 1:,} more' if len(names) > 1 else ''}: {note}"
        for note, names in names_of.items()
    )
