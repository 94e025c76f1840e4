"""One analogy question: its answers in order, and its parallelogram."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .analogies import Rule, check_rule, closeness
from .arrays import Array, largest, unit_rows
from .cosines import cosines, dot_products
from .errors import InputError
from .examples import example_words
from .judgements import Question
from .measures import compare, compare_pairs
from .search import squared_lengths
from .vectors import WordVectors
from .word_sums import Term, sum_vector, with_sum

Asked = tuple[str, str, str]
"""a, a* and b."""

_EXAMPLES = (
    ("man", "king", "woman", "queen"),
    ("mann", "könig", "frau", "königin"),
    ("he", "his", "she", "her"),
    ("er", "sein", "sie", "ihr"),
    ("男", "父", "女", "母"),
)


@dataclass(frozen=True)
class Candidate:
    word: str
    rank: int
    score: float
    """Larger is better, but for L2, which is a distance."""


@dataclass(frozen=True)
class Answers:
    best: tuple[Candidate, ...]
    expected: Candidate | None
    """None if no answer was expected, or it does not take part."""
    candidates: int
    """How many words took part."""


def answer_analogy(
    vectors: WordVectors,
    a: str,
    a_star: str,
    b: str,
    rule: Rule = "3cosadd",
    *,
    n: int = 5,
    expected: str | None = None,
    compete: bool = False,
) -> Answers:
    """The n best answers. The three question words take part only if they `compete`."""
    check_rule(rule)
    rows, squares = np.array([vectors.index(word) for word in (a, a_star, b)]), squared_lengths(vectors)
    if rule != "l2" and not squares[rows].all():
        word = vectors.words[rows[squares[rows].argmin()]]
        raise InputError(f"The vector of “{word}” is zero, so it has no cosine. Choose another word.")
    products = dot_products(vectors, rows) if rule == "l2" else cosines(vectors, rows)
    scores = closeness(products.astype(np.float64), squares, np.array([[0, 1, 2]]), rule)[0]
    scores[np.isinf(scores)] = np.nan
    if not compete:
        scores[rows] = np.nan

    def candidate(row: int) -> Candidate:
        ahead = np.count_nonzero(scores > scores[row]) + np.count_nonzero(scores[:row] == scores[row])
        word = vectors.words[row]
        return Candidate(word, int(ahead) + 1, analogy_score(vectors, (a, a_star, b), word, rule))

    wanted = vectors.index(expected) if expected else None
    return Answers(
        tuple(map(candidate, largest(scores, n).tolist())),
        None if wanted is None or np.isnan(scores[wanted]) else candidate(wanted),
        int(np.count_nonzero(~np.isnan(scores))),
    )


def example_question(vectors: WordVectors) -> Question:
    """A question to open on. Without the words of a known one, it has no expected answer."""
    for a, a_star, b, answer in _EXAMPLES:
        if all(word in vectors for word in (a, a_star, b, answer)):
            return Question(a, a_star, b, (answer,))
    a, a_star, b = (example_words(vectors, ("", "", "")) * 3)[:3]
    return Question(a, a_star, b, ())


def analogy_terms(asked: Asked) -> tuple[Term, ...]:
    a, a_star, b = asked
    return Term(1, a_star), Term(-1, a), Term(1, b)


def question_cosines(vectors: WordVectors, asked: Asked, word: str) -> Array:
    return compare_pairs(vectors, [(word, other) for other in asked])


def analogy_score(vectors: WordVectors, asked: Asked, word: str, rule: Rule) -> float:
    """One word's score, in double precision."""
    if rule == "l2":
        pair = with_sum(vectors, analogy_terms(asked), word, "l2")
        return compare(pair, pair.words[0], word, "l2")
    products = question_cosines(vectors, asked, word)[:, None]
    score = float(closeness(products, np.ones(1), np.array([[0, 1, 2]]), rule)[0, 0])
    return score / target_length(vectors, asked) if rule == "3cosadd" else score


def target_length(vectors: WordVectors, asked: Asked) -> float:
    """Of a* − a + b with each at length 1. Divided by it, 3CosAdd is the cosine with that sum."""
    return float(np.linalg.norm(sum_vector(vectors, analogy_terms(asked)))) or math.nan


@dataclass(frozen=True, eq=False)
class Parallelogram:
    """Points in the plane through a, a* and b, with a at the origin and a* to its right."""

    corners: Array
    """a, a*, b and a* − a + b. Their distances are true."""
    words: tuple[str, ...]
    shadows: Array
    """For each of `words`, the nearest point of the plane."""
    heights: Array
    """How far each of `words` is from the plane."""


def parallelogram(
    vectors: WordVectors, asked: Asked, words: Sequence[str], rule: Rule = "3cosadd"
) -> Parallelogram:
    """For the cosine rules, of the vectors at length 1."""
    points = vectors.rows([vectors.index(word) for word in (*asked, *words)])
    points = points if rule == "l2" else unit_rows(points)
    points = points - points[0]
    basis, sides = np.linalg.qr(points[1:3].T)
    if len(sides) < 2 or np.abs(np.diag(sides)).min() <= 1e-9 * np.abs(points).max():
        raise InputError("The three words lie on one line, so there is no parallelogram. Change one of them.")
    basis *= np.sign(np.diag(sides))
    flat = points @ basis
    heights = np.linalg.norm(points - flat @ basis.T, axis=1)
    return Parallelogram(np.vstack([flat[:3], flat[1] + flat[2]]), tuple(words), flat[3:], heights[3:])
