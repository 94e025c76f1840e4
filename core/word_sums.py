"""Sums of words, such as king − man + woman. The text is parsed, and never run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, largest, unit_rows
from .errors import InputError
from .measures import compare
from .search import products, squared_lengths
from .vectors import WordVectors

MOST_TERMS = 12

_MINUS = "-−–—－"
_SIGNS = f"{_MINUS}+＋"
_FACTOR = re.compile(r"(\d{1,6}(?:\.\d{1,6})?)\s*[*×·]\s*")
_QUOTED = re.compile(r'["“„]([^"“”]+)["”“]')
_LONGEST_WORD = 200


@dataclass(frozen=True)
class Term:
    factor: float
    word: str


def parse_sum(vectors: WordVectors, text: str) -> tuple[Term, ...]:
    """Read words joined by + and −, each perhaps with a factor: `2*king − man`.

    The longest known word wins, so "well-known" and "c++" stay whole where they have a vector. Double quotes
    make anything one word. Words without a sign between them are added.
    """
    terms: list[Term] = []
    rest = text.strip()
    while rest:
        if len(terms) == MOST_TERMS:
            raise InputError(f"A sum can have up to {MOST_TERMS} words. Leave some out.")
        factor = 1.0
        # After a word a sign is always a sign; where a word is due, it may begin one, as in "-lrb-".
        is_due = not terms
        while rest and rest[0] in _SIGNS and not (is_due and len(_known_word(vectors, rest)) > 1):
            factor, rest, is_due = -factor if rest[0] in _MINUS else factor, rest[1:].lstrip(), True
        if (number := _FACTOR.match(rest)) and len(_known_word(vectors, rest)) < number.end():
            factor, rest = factor * float(number[1]), rest[number.end() :]
        if not rest:
            raise InputError("The sum ends without its last word. Add one, as in: king − man + woman")
        if quoted := _QUOTED.match(rest):
            word, length = quoted[1], quoted.end()
        else:
            word = _known_word(vectors, rest) or re.split(rf"[{_SIGNS}\s]", rest)[0]
            length = len(word)
        terms.append(Term(factor, vectors.words[vectors.index(word)]))
        rest = rest[length:].lstrip()
    if not terms:
        raise InputError("Type some words joined by + and −, as in: king − man + woman")
    return tuple(terms)


def _known_word(vectors: WordVectors, text: str) -> str:
    """The longest known word that begins the text and ends before a sign or a space; else empty."""
    chunk = text.split(maxsplit=1)[0][:_LONGEST_WORD]
    ends = [len(chunk), *(n for n in range(len(chunk) - 1, 0, -1) if chunk[n] in _SIGNS)]
    return next((chunk[:end] for end in ends if chunk[:end] in vectors), "")


def write_sum(terms: Sequence[Term]) -> str:
    """The sum as it was understood, in a form that parses to the same terms."""

    def one(term: Term) -> str:
        size = f"{abs(term.factor):.12g}×" if abs(term.factor) != 1 else ""
        needs_quotes = len(term.word.split()) > 1 or term.word[0] in _SIGNS
        word = f'"{term.word}"' if needs_quotes else term.word
        return f"{'−' if term.factor < 0 else '+'} {size}{word}"

    return " ".join(map(one, terms)).removeprefix("+ ")


def sum_vector(vectors: WordVectors, terms: Sequence[Term], measure: str = "cosine") -> Array:
    """For the cosine each word is first scaled to length 1, so that frequent words do not outweigh others."""
    rows = vectors.rows([vectors.index(term.word) for term in terms])
    return np.array([term.factor for term in terms]) @ (unit_rows(rows) if measure == "cosine" else rows)


def with_sum(vectors: WordVectors, terms: Sequence[Term], word: str, measure: str = "cosine") -> WordVectors:
    """Two rows, the sum and a word, for a measure to compare."""
    matrix = np.stack([sum_vector(vectors, terms, measure), vectors[word]])
    return WordVectors((f"({write_sum(terms)})", word), matrix, vectors.contexts, "imported")


def nearest_to_sum(
    vectors: WordVectors,
    terms: Sequence[Term],
    n: int = 10,
    measure: str = "cosine",
    *,
    compete: bool = False,
) -> list[tuple[str, float]]:
    """The words closest to the sum by "cosine" or "l2". Its own words are left out unless they `compete`."""
    if measure not in ("cosine", "l2"):
        raise InputError("Sums of words are compared by the cosine or by L2. Choose one of them.")
    target = sum_vector(vectors, terms, measure)
    if measure == "cosine" and np.linalg.norm(target) < 1e-9:
        raise InputError("The words cancel out, and a zero vector has no cosine. Change one of them.")
    dots, squares = products(vectors, target), squared_lengths(vectors)
    with np.errstate(divide="ignore", invalid="ignore"):
        closeness = dots / np.sqrt(squares) if measure == "cosine" else 2 * dots - squares
    if not compete:
        closeness[[vectors.index(term.word) for term in terms]] = np.nan
    pairs = [with_sum(vectors, terms, vectors.words[row], measure) for row in largest(closeness, n)]
    return [(pair.words[1], compare(pair, pair.words[0], pair.words[1], measure)) for pair in pairs]
