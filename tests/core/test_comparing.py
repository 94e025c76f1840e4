import itertools

import numpy as np
import pytest
from scipy import stats

import core
from core.comparing import compare_scores, paired_interval, sweep


def noisy_scores(size=120):
    random = np.random.default_rng(1)
    human = random.integers(0, 10, size).astype(float)
    return human, human + random.normal(0, 2, size), np.round(human + random.normal(0, 5, size))


def test_the_interval_is_that_of_a_plain_bootstrap():
    def difference(human, a, b):
        return stats.spearmanr(human, a).statistic - stats.spearmanr(human, b).statistic

    data = noisy_scores()
    draws = np.random.default_rng(5).integers(120, size=(1500, 120))
    plain = np.percentile([difference(*(column[drawn] for column in data)) for drawn in draws], [2.5, 97.5])
    found = paired_interval(*data)
    assert found[0] == pytest.approx(difference(*data))
    assert found[1:] == pytest.approx(plain, abs=0.025)
    assert found == paired_interval(*data)


def test_scores_in_the_same_order_do_not_differ():
    human, a, _ = noisy_scores()
    assert paired_interval(human, a, 3 * a) == (0, 0, 0)


def test_too_few_or_constant_scores_have_no_interval():
    assert np.isnan(paired_interval([], [], [])).all()
    assert np.isnan(paired_interval(range(9), range(9), [1] * 9)).all()
    assert np.isnan(paired_interval([1, 2, 3], [1, 2, 3], [3, 2, 1])).tolist() == [False, True, True]


WORDS = tuple(f"w{n}" for n in range(30))
PAIRS = tuple(itertools.pairwise(WORDS))


@pytest.mark.parametrize("measure", ["cosine", "l2"])
def test_models_are_scored_on_the_pairs_that_both_know(measure):
    random = np.random.default_rng(0)
    a = core.WordVectors(WORDS[2:], random.normal(size=(28, 4)), kind="imported")
    full = core.WordVectors(WORDS, random.normal(size=(30, 4)), kind="imported")
    truth = core.MEASURES[measure].sign * core.compare_pairs(full, PAIRS, measure)
    found = compare_scores(a, full.select(WORDS[:-3]), core.Ratings("r", PAIRS, tuple(truth)), measure)
    assert found.a.pairs == found.b.pairs == PAIRS[2:-3]
    assert found.b.agreement == pytest.approx(1)
    assert found.difference == pytest.approx(1 - found.a.agreement)
    assert found.winner == "B"


@pytest.mark.parametrize(
    ("name", "values", "used"), [("window", [3, 1], [1, 3]), ("dimensions", [4, 99], [4, 30])]
)
def test_a_sweep_equals_separate_builds(name, values, used):
    random = np.random.default_rng(0)
    corpus = core.Corpus.from_text(" ".join(random.choice(WORDS, 900)))
    ratings = core.Ratings("r", PAIRS, tuple(random.random(29)))
    found = sweep(
        lambda settings, _: core.build(corpus, settings), core.Settings(), name, ratings, values=values
    )
    assert list(found) == used
    for value, evaluation in found.items():
        alone = core.evaluate(core.build(corpus, core.Settings(**{name: value})).vectors(), ratings)
        assert evaluation.spearman == pytest.approx(alone.spearman)


def test_a_count_table_has_no_window_to_sweep():
    table, ratings = core.samples.cat_table(), core.samples.cat_ratings()
    with pytest.raises(core.InputError, match="needs sentences"):
        sweep(lambda settings, _: core.build(table, settings), core.Settings(), "window", ratings)
