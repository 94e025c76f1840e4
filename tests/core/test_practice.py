import math
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance

from core import KINDS, InputError, exercise, mark


@cache
def exercises(kind):
    return [exercise(kind, seed) for seed in range(40)]


def numbers(task):
    return np.array([row[1:] for row in task.rows], float)


def window_count(task, *, sides=(-1, 1), crossing=False):
    word, window = re.search(r"window of “(\w+)”\? The window has (\d)", task.question).groups()
    units = [task.text.replace(".", "")] if crossing else task.text.split(".")
    return sum(
        tokens[i] == word and tokens[j] == "the" and abs(j - i) <= int(window) and np.sign(j - i) in sides
        for tokens in map(str.split, units)
        for i in range(len(tokens))
        for j in range(len(tokens))
    )


def pmi(task, base=2):
    word, context = re.search(r"PMI\((\w+), (\w+)\)", task.question).groups()
    cell = [row[0] for row in task.rows].index(word), task.header.index(context) - 1
    return math.log(numbers(task)[cell] / stats.contingency.expected_freq(numbers(task))[cell], base)


def rank(task, method="average", sign=-1):
    place = [row[0] for row in task.rows].index(re.search(r"pair (\w)\?", task.question)[1])
    return stats.rankdata(sign * numbers(task)[:, 0], method)[place]


def shortcut(task):
    x, y = stats.rankdata(numbers(task), axis=0).T
    return 1 - 6 * np.sum((x - y) ** 2) / (len(x) * (len(x) ** 2 - 1))


ANSWERS = {
    "count": window_count,
    "pmi": pmi,
    "l1": lambda task: distance.cityblock(*numbers(task)),
    "l2": lambda task: distance.euclidean(*numbers(task)),
    "cosine": lambda task: 1 - distance.cosine(*numbers(task)),
    "kl": lambda task: stats.entropy(*numbers(task), base=2),
    "ranks": rank,
    "pearson": lambda task: np.corrcoef(numbers(task).T)[0, 1],
    "spearman": lambda task: stats.spearmanr(numbers(task)).statistic,
}
SLIPS = [
    ("count", "left side only", lambda task: window_count(task, sides=[-1])),
    ("count", "right side only", lambda task: window_count(task, sides=[1])),
    ("count", "crosses the end", lambda task: window_count(task, crossing=True)),
    ("pmi", "natural logarithm", lambda task: pmi(task, math.e)),
    ("pmi", "base 10", lambda task: pmi(task, 10)),
    ("l1", "That is L2", ANSWERS["l2"]),
    ("l2", "root is missing", lambda task: distance.sqeuclidean(*numbers(task))),
    ("cosine", "dot product", lambda task: np.dot(*numbers(task))),
    ("kl", "first word gives the weights", lambda task: stats.entropy(*numbers(task)[::-1], base=2)),
    ("kl", "natural logarithm", lambda task: stats.entropy(*numbers(task))),
    ("kl", "Divide each row", lambda task: sum(x * math.log2(x / y) for x, y in numbers(task).T)),
    ("ranks", "ranked apart", lambda task: rank(task, "min")),
    ("ranks", "ranked apart", lambda task: rank(task, "max")),
    ("ranks", "other end", lambda task: rank(task, sign=1)),
    ("pearson", "That is Spearman", ANSWERS["spearman"]),
    ("pearson", "covariance", lambda task: np.cov(numbers(task).T)[0, 1]),
    ("spearman", "That is Pearson", ANSWERS["pearson"]),
    ("spearman", "only without ties", shortcut),
    (
        "spearman",
        "ties apart",
        lambda task: np.corrcoef(stats.rankdata(-numbers(task).T, "ordinal", axis=1))[0, 1],
    ),
]


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_follows_from_what_the_student_sees(kind):
    for task in exercises(kind):
        answer = ANSWERS[kind](task)
        assert task.working.value == pytest.approx(answer)
        assert mark(task, f"{answer:.2f}").correct
        assert not mark(task, f"{answer + 0.03:.2f}").correct
        assert not task.working.terms
        assert min(abs(slip.value - answer) for slip in task.slips) > 0.05


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_decides_the_exercise(kind):
    assert exercise(kind, 3) == exercises(kind)[3]
    assert len({(task.text, task.rows) for task in exercises(kind)}) > 35


@pytest.mark.parametrize(("kind", "message", "slip"), SLIPS)
def test_a_slip_is_named(kind, message, slip):
    for task in exercises(kind):
        verdict = mark(task, f"{slip(task):.2f}")
        assert not verdict.correct
        assert message in verdict.message


def with_answer(value):
    task = exercise("pmi", 0)
    return replace(task, working=replace(task.working, value=value), slips=())


@pytest.mark.parametrize(
    "typed",
    ["-2.5", "−2,5", " – 2.50 ", "-5/2", "−5 / 2", "-2 1/2", "-2½", "= -2.5 bits", "-2.49", "-2.5004"],
)
def test_ways_to_type_a_number(typed):
    assert mark(with_answer(-2.5), typed).correct


def test_rounding():
    task = with_answer(0.8288)
    assert [mark(task, typed).correct for typed in (".83", "0.82", "0.8", "1")] == [True, True, False, False]
    assert "two decimals" in mark(task, "0.8").message
    assert not mark(replace(task, is_exact=True), "0.83").correct


@pytest.mark.parametrize("typed", ["", "cat", "nan", "inf", "1/0", "1,2,3", "2 3", "1+1", "9" * 5_000])
def test_a_non_number_is_not_marked(typed):
    with pytest.raises(InputError, match="Type one number"):
        mark(exercise("l1", 0), typed)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(InputError, match="Choose one of: count"):
        exercise("l3", 0)
    with pytest.raises(InputError, match="0 or more"):
        exercise("l1", -1)
