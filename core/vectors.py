"""The one type that carries counts, PMI, embeddings and imported vectors alike."""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from scipy import sparse

from .arrays import Array, as_dense, freeze
from .errors import InputError, UnknownWordError
from .scans import sum_cells
from .spelling import lower, normalise

if TYPE_CHECKING:
    from .vocabulary import Vocabulary

Kind = Literal["counts", "pmi", "ppmi", "W", "C", "mean", "imported"]

KIND_LABELS: dict[str, str] = {
    "counts": "Counts",
    "pmi": "PMI",
    "ppmi": "PPMI",
    "W": "W",
    "C": "C",
    "mean": "(W+C)/2",
    "imported": "Imported",
}


@dataclass(frozen=True, eq=False)
class WordVectors:
    """One row for each word. The true table is `matrix + fill`, so that PMI can stay sparse."""

    words: tuple[str, ...]
    matrix: Any = field(repr=False)
    """A dense array or a `scipy.sparse.csr_array`."""
    contexts: tuple[str, ...] | None = None
    """Column labels, where the columns are words."""
    kind: Kind = "counts"
    fill: float = 0.0
    log_base: float = 2
    source_counts: WordVectors | None = field(default=None, repr=False)
    """For PMI, PPMI and counts scaled to length 1, the counts that they were made from."""
    vocabulary: Vocabulary | None = field(default=None, repr=False)
    undefined: frozenset[str] = frozenset()
    """Words of the source that have no row here, because all their counts are zero."""
    notes: tuple[str, ...] = ()
    """What a user should know about how these vectors were read or made."""
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        rows, columns = self.matrix.shape
        if rows != len(self.words) or (self.contexts is not None and columns != len(self.contexts)):
            raise InputError(f"A table of {rows} × {columns} numbers does not fit its labels.")
        freeze(self.matrix.data if self.is_sparse else self.matrix)

    def __repr__(self) -> str:
        return f"<WordVectors {self.kind}: {len(self)} words × {self.dimensions}>"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def __getitem__(self, word: str) -> Array:
        """One dense row; NaN for a word whose row is undefined."""
        if word in self.undefined:
            return np.full(self.dimensions, np.nan)
        return self.rows([self.index(word)])[0]

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def is_sparse(self) -> bool:
        return bool(sparse.issparse(self.matrix))

    @property
    def label(self) -> str:
        return KIND_LABELS[self.kind]

    @property
    def unit(self) -> str:
        """The unit of logarithms."""
        return "nats" if self.log_base == math.e else "bits"

    @property
    def counts(self) -> WordVectors | None:
        """The counts behind these rows, which KL needs. Embeddings have none."""
        return self.source_counts or (self if self.kind == "counts" else None)

    @property
    def column_labels(self) -> tuple[str, ...]:
        return self.contexts or tuple(f"dimension {n + 1}" for n in range(self.dimensions))

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words))))

    @cached_property
    def column_of(self) -> dict[str, int]:
        if self.contexts is self.words:
            return self.row_of
        return {label: n for n, label in enumerate(self.column_labels)}

    @cached_property
    def row_sums(self) -> Array:
        stored = sum_cells(self.matrix, lambda band: band.cells.astype(np.float64, copy=False))
        return stored + self.fill * self.dimensions

    @cached_property
    def column_sums(self) -> Array:
        return np.asarray(self.matrix.sum(axis=0, dtype=np.float64)) + self.fill * len(self)

    def derived[Derived](self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """Something computed from these vectors alone, kept for as long as they are."""
        if key not in self._derived:
            self._derived[key] = compute()
        return self._derived[key]

    def find(self, word: str) -> int | None:
        """The row of a word: as it is written, else normalised as a corpus is, else in lower case."""
        return _look_up(word, self.row_of)

    def index(self, word: str) -> int:
        """As `find`, but a missing word is an error that says why."""
        row = self.find(word)
        if row is None:
            raise self._unknown(word, self.words)
        return row

    def column(self, context: str) -> int:
        """The column of a context, looked up as words are."""
        column = _look_up(context, self.column_of)
        if column is None:
            raise self._unknown(context, self.column_labels)
        return column

    def why_missing(self, word: str) -> str:
        """The rest of a sentence that begins with the word."""
        if word in self.undefined:
            return "has no counts, so its vector is undefined"
        return self.vocabulary.why_missing(word) if self.vocabulary else "is not among the words"

    def rows(self, rows: Sequence[int] | Array, columns: Sequence[int] | Array | None = None) -> Array:
        """Dense float64 rows, of all columns or of some."""
        block = self.matrix[np.asarray(rows, dtype=np.intp)]
        if columns is not None:
            block = block[:, np.asarray(columns, dtype=np.intp)]
        return as_dense(block) + self.fill

    def select(self, words: Sequence[str], contexts: Sequence[str] | None = None) -> WordVectors:
        """A small table of some words, and of all contexts or some."""
        rows = [self.index(word) for word in words]
        chosen = tuple(self.words[row] for row in rows)
        counts = self.source_counts.select(chosen, contexts) if self.source_counts else None
        columns = None if contexts is None else [self.column(context) for context in contexts]
        labels = self.contexts if columns is None else tuple(self.column_labels[n] for n in columns)
        matrix = self.rows(rows, columns)
        return replace(self, words=chosen, matrix=matrix, contexts=labels, fill=0.0, source_counts=counts)

    def _unknown(self, word: str, known: Sequence[str]) -> UnknownWordError:
        return UnknownWordError(word, self.why_missing(word), close_spellings(word, known))


def _look_up(word: str, positions: dict[str, int]) -> int | None:
    if word in positions:
        return positions[word]
    word = normalise(word).strip()
    return positions.get(word, positions.get(lower(word)))


def close_spellings(word: str, known: Sequence[str], n: int = 4) -> list[str]:
    """Known words that are spelt nearly as `word` is."""
    word = lower(normalise(word)).strip()[:60]
    # difflib is slow on a whole vocabulary; a slip seldom changes both ends of a word.
    head, tail, size = word[:2], word[-2:], len(word)
    near = {
        folded: other
        for other in reversed(known)
        if abs(len(other) - size) <= 2
        and ((folded := other.lower()).startswith(head) or folded.endswith(tail))
    }
    return [near[match] for match in difflib.get_close_matches(word, near, n, cutoff=0.66)]
