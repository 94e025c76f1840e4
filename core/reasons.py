"""Why two words are close: the contexts behind their cosine, and the words that occur with a word."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, largest
from .errors import InputError
from .measures import MEASURES, Operands
from .model import Model
from .search import products
from .vectors import WordVectors


@dataclass(frozen=True)
class Share:
    context: str
    first: float
    second: float
    """The two words' cells."""
    share: float
    """Their product, divided by the lengths of the two rows."""


@dataclass(frozen=True)
class Group:
    top: tuple[Share, ...]
    size: int
    total: float
    """The shares of all `size` contexts."""

    @property
    def rest(self) -> float:
        return self.total - sum(row.share for row in self.top) if self.size > len(self.top) else 0.0


@dataclass(frozen=True)
class Reasons:
    """The four totals add up to the cosine. Only a fill value gives the last three a share."""

    cosine: float
    lengths: tuple[float, float]
    shared: Group
    only_first: Group
    only_second: Group
    neither: Group


def cosine_shares(table: WordVectors, first: str, second: str, n: int = 10) -> Reasons:
    """Split the cosine of two rows of counts, PMI or PPMI by context.

    A word has a context if it was seen with it; under PPMI, more often than by chance. Shared contexts are
    listed by their share, and those of one word by that word's cell.
    """
    if table.counts is None:
        raise InputError(
            "Only counts, PMI and PPMI have contexts to share. Choose a corpus or a count table."
        )
    rows, cosine = np.array([table.index(first), table.index(second)]), MEASURES["cosine"]
    terms = Operands.of(table, cosine).terms(cosine, rows[:1], rows[1:])
    x_length, y_length = (float(np.sqrt(total[0])) for total in terms.totals[1:])
    if not x_length * y_length:
        word = second if x_length else first
        raise InputError(f"“{word}” has only zeros in {table.label}, so its cosine is undefined.")
    x, y = table.rows(rows)
    shares = x * y / (x_length * y_length)
    has_x, has_y = _has_context(table, first), _has_context(table, second)

    def group(members: Array, order: Array, n: int = n) -> Group:
        top = largest(np.where(members, order, np.nan), n).tolist()
        listed = tuple(Share(table.column_labels[c], float(x[c]), float(y[c]), float(shares[c])) for c in top)
        return Group(listed, int(members.sum()), float(shares[members].sum()))

    return Reasons(
        float(terms.scores[0]),
        (x_length, y_length),
        shared=group(has_x & has_y, shares),
        only_first=group(has_x & ~has_y, x),
        only_second=group(~has_x & has_y, y),
        neither=group(~has_x & ~has_y, shares, 0),
    )


def _has_context(table: WordVectors, word: str) -> Array:
    counts = table.counts
    if table.kind != "pmi" or counts is None:
        return table[word] > 0
    # A seen pair may have a PMI that equals the fill, so only the counts can tell.
    seen = counts[word] > 0
    if counts.dimensions == table.dimensions:
        return seen
    return seen[[counts.column_of[label] for label in table.column_labels]]


def first_order_neighbours(model: Model, word: str, n: int = 10) -> list[tuple[str, float]]:
    """The other words that occur with a word, by w · c, which estimates their PMI."""
    w, contexts = model.vectors("W"), model.vectors("C")
    row = w.index(word)
    scores = products(contexts, w.rows([row])[0])
    if (own := contexts.row_of.get(w.words[row])) is not None:
        scores[own] = np.nan
    best = largest(scores, n)
    exact = contexts.rows(best) @ w.rows([row])[0]
    return [(contexts.words[column], score) for column, score in zip(best.tolist(), exact.tolist())]
