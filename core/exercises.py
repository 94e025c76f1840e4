"""One random draft of each kind of exercise, with the answers that the usual slips give."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .cell_workings import count_working, pmi_working
from .corpus import Corpus
from .correlation import Correlation, correlate, deviation_products, pearson, ranks
from .correlation_workings import pearson_working, rank_working, spearman_working
from .measures import compare
from .model import build
from .settings import Settings
from .vectors import WordVectors
from .working import Row, Working
from .workings import measure_working

_ANIMALS = ("cat", "dog", "fox", "owl", "mouse", "goat")
_VERBS = ("sees", "hears", "chases", "follows")
_CONTEXTS = ("eats", "runs", "sleeps", "hides")
_ROUNDED = "Round to two decimals."


@dataclass(frozen=True)
class Slip:
    """A wrong answer, and what leads to it."""

    value: float
    message: str


@dataclass(frozen=True)
class Exercise:
    question: str
    working: Working
    slips: tuple[Slip, ...]
    text: str = ""
    """A small corpus, if the question is about one."""
    header: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    """A small table, if the question is about one."""
    is_exact: bool = False
    """Whether the answer needs no rounding."""


def _slips(*slips: tuple[float | Array, str]) -> tuple[Slip, ...]:
    return tuple(Slip(float(value), message) for value, message in slips)


def _other_bases(bits: float) -> tuple[tuple[float, str], ...]:
    return (
        (bits * math.log(2), "That is the natural logarithm, in nats. Bits need base 2: divide by ln 2."),
        (bits * math.log10(2), "That is the logarithm to base 10. Bits need base 2: divide by log 2."),
    )


def _pick(random: Generator, words: tuple[str, ...], n: int) -> tuple[str, ...]:
    return tuple(words[place] for place in random.permutation(len(words))[:n])


def _counts(random: Generator, cells: Array) -> WordVectors:
    return WordVectors(_pick(random, _ANIMALS, len(cells)), cells.astype(float), _CONTEXTS[: cells.shape[1]])


def _with_table(exercise: Exercise, table: WordVectors) -> Exercise:
    rows: tuple[Row, ...] = tuple((word, *map(int, table[word])) for word in table.words)
    return replace(exercise, header=("word", *table.column_labels), rows=rows)


def _window_count(random: Generator) -> Exercise:
    cast, window = _pick(random, _ANIMALS, 3), int(random.integers(2, 4))
    pairs = [_pick(random, cast, 2) for _ in range(4)]
    sentences = [f"the {first} {_pick(random, _VERBS, 1)[0]} the {second}" for first, second in pairs]
    text, word = ". ".join(sentences) + ".", pairs[0][1]
    gaps = _gaps(sentences, word, "the")
    slips = _slips(
        (sum(-window <= gap < 0 for gap in gaps), "That is the left side only. A window has two sides."),
        (sum(0 < gap <= window for gap in gaps), "That is the right side only. A window has two sides."),
        (
            sum(abs(gap) <= window for gap in _gaps([" ".join(sentences)], word, "the")),
            "Your window crosses the end of a sentence. It must stop there.",
        ),
        (
            sum(abs(gap) < window for gap in gaps),
            f"Your window is one word short. It has {window} words on each side, without the word itself.",
        ),
    )
    question = (
        f"How often does “the” stand in the window of “{word}”? The window has {window} words on each side "
        "and stops at the end of a sentence. Give a whole number."
    )
    working = count_working(build(Corpus.from_text(text), Settings(window=window)), word, "the")
    return Exercise(question, working, slips, text, is_exact=True)


def _gaps(sentences: list[str], word: str, context: str) -> list[int]:
    """How far to the right of each `word` each `context` of its sentence stands."""
    gaps: list[int] = []
    for tokens in (np.array(sentence.split()) for sentence in sentences):
        contexts, words = np.flatnonzero(tokens == context), np.flatnonzero(tokens == word)
        gaps += np.subtract.outer(contexts, words).ravel().tolist()
    return gaps


def _pmi(random: Generator) -> Exercise:
    table = _counts(
        random, random.multinomial(random.choice([40, 50, 100]), random.dirichlet([2] * 9)).reshape(3, 3)
    )
    word, context = table.words[random.integers(3)], _CONTEXTS[random.integers(3)]
    working = pmi_working(build(table), word, context, "pmi")
    # An unseen pair would ask for the fill value. Its slips are undefined, so that the draft is dropped.
    bits = working.value if table.matrix.all() else math.nan
    total, context_total = table.row_sums.sum(), table.column_sums[table.column(context)]
    slips = _slips(
        *_other_bases(bits),
        (2**bits, "That is the ratio of the probabilities. PMI is its logarithm."),
        (-bits, "The ratio is upside down: p(w, c) goes on top."),
        (bits - math.log2(total), "Those are raw counts. Divide each by the sum of the whole table first."),
        (bits + np.log2(context_total / total), "That is log p(c | w). PMI divides by p(c) as well."),
    )
    question = f"The table holds all the counts. What is PMI({word}, {context}), in bits? {_ROUNDED}"
    return _with_table(Exercise(question, working, slips), table)


def _measure(measure: str, name: str, random: Generator) -> Exercise:
    table = _counts(random, random.integers(0, 10, (2, 4 if measure == "l1" else 3)))
    first, second = table.words
    l1, l2, dot, cosine = (compare(table, first, second, other) for other in ("l1", "l2", "dot", "cosine"))
    x_length, y_length = np.linalg.norm(table.matrix, axis=1)
    difference = np.sum(table[first] - table[second])
    signs_kept = "The differences cancel in your sum. Drop the sign of each one before you add."
    slips = {
        "l1": _slips(
            (difference, signs_kept),
            (-difference, signs_kept),
            (l2, "That is L2. L1 adds the differences without squares or a root."),
            (l2**2, "You squared the differences. L1 only drops their signs."),
        ),
        "l2": _slips(
            (l2**2, "The root is missing: that is the sum of the squares."),
            (l1, "That is L1. Square each difference, add them, and take one root of the sum."),
            (math.sqrt(l1), "The squares are missing under the root."),
            (abs(x_length - y_length), "That is the difference of the lengths. Subtract the vectors first."),
        ),
        "cosine": _slips(
            (dot, "That is the dot product. The cosine divides it by both lengths."),
            (
                cosine / (x_length * y_length),
                "The roots are missing: a length is the root of a sum of squares.",
            ),
            (dot / (x_length + y_length), "You added the two lengths. Multiply them."),
            (1 - cosine, "That is the cosine distance, 1 − cos."),
        ),
    }[measure]
    is_exact = measure == "l1"
    question = (
        f"What is the {name} “{first}” and “{second}”? {'Give a whole number.' if is_exact else _ROUNDED}"
    )
    working = measure_working(table, first, second, measure)
    return _with_table(Exercise(question, working, slips, is_exact=is_exact), table)


def _kl(random: Generator) -> Exercise:
    totals = random.choice([8, 10, 16, 20], 2, replace=False)
    table = _counts(
        random, np.array([1 + random.multinomial(n - 3, random.dirichlet([1] * 3)) for n in totals])
    )
    (first, second), (x, y) = table.words, table.matrix
    working = measure_working(table, first, second, "kl")
    slips = _slips(
        *_other_bases(working.value),
        (
            compare(table, second, first, "kl"),
            f"That is KL({second} ‖ {first}). The first word gives the weights.",
        ),
        (x @ np.log2(x / y), "Those are raw counts. Divide each row by its sum first."),
        (-working.value, "The ratios are upside down. KL is never negative."),
        (
            np.log2(x / x.sum() / (y / y.sum())).sum(),
            "The weights are missing: multiply each logarithm by x.",
        ),
    )
    question = f"These are counts. What is KL({first} ‖ {second}), in bits, without smoothing? {_ROUNDED}"
    return _with_table(Exercise(question, working, slips), table)


def _rank(random: Generator) -> Exercise:
    values = 10 * random.integers(2, 10, 7)
    index = int(random.integers(len(values)))
    working, value = rank_working(values, index), values[index]
    apart = "Tied values are not ranked apart, nor given one of their places. They share the mean of them."
    slips = _slips(
        (np.sum(values > value) + 1, apart),
        (np.sum(values >= value), apart),
        (ranks(-values)[index], "You ranked from the other end. Here rank 1 is the largest."),
        (len(set(values[values >= value])), "You counted equal values once. Each takes up a place."),
    )
    question = f"Rank 1 is the largest score. What is the rank of pair {_letter(index)}? Give it exactly."
    rows = tuple((_letter(n), int(score)) for n, score in enumerate(values))
    return Exercise(question, working, slips, header=("pair", "score"), rows=rows, is_exact=True)


def _letter(place: int) -> str:
    return chr(ord("A") + place)


def _about_points(name: str, points: Correlation, working: Working, slips: tuple[Slip, ...]) -> Exercise:
    rows = tuple((_letter(n), int(x), int(y)) for n, (x, y) in enumerate(zip(points.x, points.y)))
    question = f"What is {name} between the ratings and the scores? {_ROUNDED}"
    return Exercise(question, working, slips, header=("pair", "rating", "score"), rows=rows)


def _with_whole_mean(random: Generator) -> Array:
    draws = random.integers(1, 10, (100, 5))
    return draws[np.argmin(draws.sum(axis=1) % 5)]


def _pearson(random: Generator) -> Exercise:
    points = correlate(_with_whole_mean(random), _with_whole_mean(random))
    x, y, r, n = points.x, points.y, points.pearson, len(points.x)
    xy, xx, yy = (terms.sum() for terms in deviation_products(x, y))
    slips = _slips(
        (xy / (xx * yy), "The roots are missing in the divisor."),
        (points.spearman, "That is Spearman's ρ. Pearson's r uses the values, not their ranks."),
        (x @ y / np.sqrt((x @ x) * (y @ y)), "That is the cosine. Subtract the means first."),
        (xy / (n - 1), "That is the covariance. Divide it by both standard deviations."),
        (r * (n - 1) / n, "You divided by n above and by n − 1 below. Use the same for both."),
        (r * n / (n - 1), "You divided by n − 1 above and by n below. Use the same for both."),
    )
    return _about_points("Pearson's r", points, pearson_working(points), slips)


def _spearman(random: Generator) -> Exercise:
    points = correlate(random.integers(5, 10, 5), random.choice([10, 20, 30, 50, 90], 5))
    n, both = len(points.x), np.array([points.x, points.y])
    apart = "You ranked ties apart. Tied values share the mean of their ranks."
    slips = _slips(
        (points.pearson, "That is Pearson's r of the values. Spearman's ρ uses their ranks."),
        (
            1 - 6 * np.sum(points.rank_gaps**2) / (n**3 - n),
            "The shortcut 1 − 6Σd² / (n³ − n) holds only without ties. Use Pearson's formula on the ranks.",
        ),
        *((pearson(*np.argsort(np.argsort(end * both, kind="stable"))), apart) for end in (1, -1)),
        (-points.spearman, "You ranked one column from the other end. Rank both the same way."),
    )
    return _about_points("Spearman's ρ", points, spearman_working(points), slips)


DRAFTS: dict[str, tuple[str, Callable[[Generator], Exercise]]] = {
    "count": ("Window count", _window_count),
    "pmi": ("PMI", _pmi),
    "l1": ("L1", partial(_measure, "l1", "L1 distance between")),
    "l2": ("L2", partial(_measure, "l2", "L2 distance between")),
    "cosine": ("Cosine", partial(_measure, "cosine", "cosine of")),
    "kl": ("KL", _kl),
    "ranks": ("Ranks with ties", _rank),
    "pearson": ("Pearson", _pearson),
    "spearman": ("Spearman", _spearman),
}
"""For each kind, its label and how to draw one."""
