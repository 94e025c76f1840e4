"""a is to a* as b is to ?"""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Array, in_threads, unit_rows
from .blas import one_blas_thread
from .errors import InputError
from .judgements import Analogies, Question
from .progress import Progress, silent
from .vectors import WordVectors

Rule = Literal["3cosadd", "3cosmul", "l2"]
RULE_LABELS: dict[str, str] = {"3cosadd": "3CosAdd", "3cosmul": "3CosMul", "l2": "L2"}

FEW_TOKENS = 5_000_000
"""Below this, most questions of the usual sets are unanswerable or come out wrong."""
EPSILON = 1e-6
"""Keeps 3CosMul from dividing by zero."""
_WORDS_A_BLOCK = 4_096
_QUESTIONS_A_TASK = 128


@dataclass(frozen=True, eq=False)
class AnalogyScore:
    correct: int
    used: int
    total: int
    categories: dict[str, tuple[int, int, int]]
    """correct, used and total for each category."""
    missing: tuple[str, ...]
    outcomes: Array
    """For each question 1, 0, or NaN where it cannot be answered."""

    @property
    def accuracy(self) -> float:
        return _accuracy(self.correct, self.used)

    def accuracy_in(self, category: str) -> float:
        return _accuracy(*self.categories[category][:2])

    def first_answerable(self, analogies: Analogies) -> dict[str, Question]:
        """For each category that has one."""
        usable = (analogies.questions[n] for n in np.flatnonzero(~np.isnan(self.outcomes))[::-1].tolist())
        return {question.category: question for question in usable}


def _accuracy(correct: int, used: int) -> float:
    return correct / used if used else float("nan")


def check_rule(rule: str) -> None:
    if rule not in RULE_LABELS:
        raise InputError(f"There is no analogy rule “{rule}”. Choose one of: {', '.join(RULE_LABELS)}.")


def rule_space(vectors: WordVectors, rule: Rule) -> Array:
    """The rows that a rule works on: as they are for L2, of length 1 for the cosine rules."""
    if vectors.is_sparse and len(vectors) * vectors.dimensions > 25_000_000:
        raise InputError(
            "A set of analogies needs embeddings on a vocabulary of this size. Use W, C or (W+C)/2."
        )
    rows = vectors.rows(np.arange(len(vectors))) if vectors.is_sparse else vectors.matrix
    return rows if rule == "l2" else vectors.derived("unit rows", lambda: unit_rows(rows))


def closeness(products: Array, squares: Array, questions: Array, rule: Rule) -> Array:
    """How well each candidate (a column) answers each question (a, a*, b), which are rows of `products`.

    `products` are cosines, or for L2 dot products; `squares` are the candidates' squared lengths.
    """
    return _combine(_prepare(products, rule), squares, questions, rule)


def _prepare(products: Array, rule: Rule) -> Array:
    return (1 + products) / 2 if rule == "3cosmul" else products


def _combine(prepared: Array, squares: Array, questions: Array, rule: Rule) -> Array:
    a, a_star, b = questions.T
    scores = prepared[a_star]
    if rule == "3cosmul":
        scores *= prepared[b]
        scores /= prepared[a] + EPSILON
    else:
        scores -= prepared[a]
        scores += prepared[b]
    if rule == "l2":  # ‖t − w‖² = ‖t‖² − 2 (t·w − ‖w‖² / 2)
        scores -= squares / 2
    else:  # A zero vector has no cosine.
        scores[:, np.flatnonzero(squares == 0)] = -np.inf
    return scores


def evaluate_analogies(
    vectors: WordVectors, analogies: Analogies, rule: Rule = "3cosadd", *, progress: Progress = silent
) -> AnalogyScore:
    """Answer every question whose words have vectors. The three question words are never the answer."""
    check_rule(rule)
    questions = analogies.questions
    words = dict.fromkeys(word for q in questions for word in (q.a, q.a_star, q.b, *q.answers))
    row_of = {word: row for word in words if (row := vectors.find(word)) is not None}
    usable = [
        n
        for n, q in enumerate(questions)
        if q.a in row_of and q.a_star in row_of and q.b in row_of and not row_of.keys().isdisjoint(q.answers)
    ]
    rows = np.array(
        [[row_of[w] for w in (questions[n].a, questions[n].a_star, questions[n].b)] for n in usable]
    )
    answers = _best_answers(rule_space(vectors, rule), rows, rule, progress).tolist() if usable else []
    outcomes = np.full(len(questions), np.nan)
    outcomes[usable] = [row in map(row_of.get, questions[n].answers) for n, row in zip(usable, answers)]

    totals = Counter(q.category for q in questions)
    used = Counter(questions[n].category for n in usable)
    correct = Counter(questions[n].category for n in np.flatnonzero(outcomes == 1).tolist())
    categories = {name: (correct[name], used[name], total) for name, total in totals.items()}
    missing = tuple(word for word in words if word not in row_of)
    return AnalogyScore(correct.total(), len(usable), len(questions), categories, missing, outcomes)


def _best_answers(space: Array, questions: Array, rule: Rule, progress: Progress) -> Array:
    """Question sets reuse a few hundred words, so only those are multiplied with the vocabulary."""
    distinct, numbered = np.unique(questions, return_inverse=True)
    numbered, asked = numbered.reshape(questions.shape), space[distinct]
    best_rows, best_scores = np.full(len(questions), -1), np.full(len(questions), -np.inf)

    def search_block(first: int) -> None:
        block = space[first : first + _WORDS_A_BLOCK]
        prepared, squares = _prepare(asked @ block.T, rule), np.einsum("ij,ij->i", block, block)

        def search(start: int) -> None:
            batch = slice(start, start + _QUESTIONS_A_TASK)
            scores, own = _combine(prepared, squares, numbered[batch], rule), questions[batch] - first
            inside = (own >= 0) & (own < len(block))
            scores[np.nonzero(inside)[0], own[inside]] = -np.inf
            winners = scores.argmax(axis=1)
            top = scores[np.arange(len(winners)), winners]
            better = top > best_scores[batch]
            best_rows[batch][better], best_scores[batch][better] = winners[better] + first, top[better]

        in_threads(search, range(0, len(questions), _QUESTIONS_A_TASK))

    with one_blas_thread():
        for first in range(0, len(space), _WORDS_A_BLOCK):
            progress(first / len(space), "Answering analogies")
            search_block(first)
    return best_rows
