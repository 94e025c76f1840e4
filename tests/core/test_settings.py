import math

import pytest

from core import InputError, Settings
from core.settings import BOUNDS, CHOICES, PRESETS


def test_the_default_is_the_textbook_and_presets_can_be_changed():
    assert Settings.preset("textbook") == Settings()
    assert len({Settings.preset(name) for name in PRESETS}) == len(PRESETS)
    assert Settings.preset("paper", dimensions=7).changes_from(Settings.preset("paper")) == {"dimensions": 7}
    with pytest.raises(InputError, match="Choose one of: textbook, paper, best"):
        Settings.preset("fast")


def test_the_paper_keeps_words_seen_more_than_five_times_and_fills_with_minus_one_nat():
    paper = Settings.preset("paper")
    assert (paper.min_count, paper.fill, paper.log_base, paper.dimensions) == (6, -1, math.e, 500)


def test_every_setting_is_checked():
    assert set(Settings().as_dict()) == {*BOUNDS, *CHOICES, "stop_words"}


@pytest.mark.parametrize("name", BOUNDS)
def test_numbers_are_held_to_their_bounds(name):
    low, high = BOUNDS[name]
    assert [getattr(Settings(**{name: value}), name) for value in (low, high)] == [low, high]
    for value in low - 1, high + 1, math.nan, "3":
        with pytest.raises(InputError, match=f"The {name.replace('_', ' ')} must be .* from"):
            Settings(**{name: value})


@pytest.mark.parametrize(
    "changes", [{"window": 2.5}, {"window": None}, {"boundary": "line"}, {"log_base": 10}]
)
def test_other_values_are_refused(changes):
    with pytest.raises(InputError, match="must be"):
        Settings(**changes)


def test_the_order_of_stop_words_does_not_matter():
    assert Settings(stop_words="the a the") == Settings(stop_words=["a", "the"])
