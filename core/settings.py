"""Everything that decides which vectors a corpus gives."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Literal, get_args

from .corpus import Boundary
from .errors import InputError
from .limits import MAX_DIMENSIONS, MAX_VOCABULARY, MAX_WINDOW

WindowWeighting = Literal["flat", "linear", "harmonic"]
Weighting = Literal["pmi", "ppmi"]
Method = Literal["lsq", "lsq-tied", "word2vec"]
Step = Literal["vocabulary", "counts", "weights", "embeddings"]

USUAL_DIMENSIONS = 100
PRESETS: dict[str, dict[str, Any]] = {
    "textbook": {},
    "paper": {
        "window_weighting": "linear",
        "min_count": 6,
        "subsample": 1e-4,
        "log_base": math.e,
        "dimensions": 500,
    },
    "best": {
        "window": 10,
        "window_weighting": "harmonic",
        "boundary": "document",
        "subsample": 3e-5,
        "subsample_passes": 5,
        "fill": -1.5,
        "log_base": math.e,
    },
}

CHOICES: dict[str, tuple[Any, ...]] = {
    "lowercase": (True, False),
    "window_weighting": get_args(WindowWeighting),
    "boundary": get_args(Boundary),
    "weighting": get_args(Weighting),
    "log_base": (2, math.e),
    "method": get_args(Method),
}
# Whole-number bounds mean that the setting is a whole number.
BOUNDS: dict[str, tuple[float, float]] = {
    "min_count": (1, 1_000_000),
    "max_vocabulary": (2, MAX_VOCABULARY),
    "stop_top": (0, 10_000),
    "window": (1, MAX_WINDOW),
    "subsample": (0.0, 1.0),
    "subsample_passes": (1, 10),
    "seed": (0, 2**31 - 1),
    "fill": (-100.0, 0.0),
    "context_smoothing": (0.01, 1.0),
    "shift": (1.0, 1000.0),
    "dimensions": (1, MAX_DIMENSIONS),
    "solved_dimensions": (1, MAX_DIMENSIONS),
    "negatives": (1, 50),
    "epochs": (1, 200),
}
_AUTOMATIC = ("min_count", "dimensions", "solved_dimensions")
_LAST_SETTING: dict[Step, str] = {
    "vocabulary": "stop_top",
    "counts": "seed",
    "weights": "shift",
    "embeddings": "epochs",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The fields are in the order of the steps that use them. The defaults are the "textbook" preset."""

    lowercase: bool = True
    min_count: int | None = None
    """None: 5, and less for a small corpus."""
    max_vocabulary: int = MAX_VOCABULARY
    stop_words: tuple[str, ...] = ()
    stop_top: int = 0
    """Also remove this many of the most frequent words."""

    window: int = 5
    window_weighting: WindowWeighting = "flat"
    """A pair at distance k counts 1, (window − k + 1) / window, or 1 / k."""
    boundary: Boundary = "sentence"
    subsample: float = 0.0
    """word2vec's threshold t; 0 keeps every token."""
    subsample_passes: int = 1
    """Average the counts of this many subsamples."""
    seed: int = 0

    weighting: Weighting = "pmi"
    fill: float = -1.0
    """The PMI of an unseen pair, in the unit of `log_base`."""
    log_base: float = 2
    context_smoothing: float = 1.0
    """α, the power of the context counts."""
    shift: float = 1.0
    """k: log k is subtracted from PMI."""

    method: Method = "lsq"
    negatives: int = 5
    epochs: int = 5
    """`negatives` and `epochs` are for word2vec only."""

    dimensions: int | None = None
    """None: 100, and fewer for a small vocabulary."""
    solved_dimensions: int | None = None
    """Factorise to at least this many and keep the first `dimensions`, to reuse a larger factorisation."""

    def __post_init__(self) -> None:
        words = (
            self.stop_words.replace(",", " ").split() if isinstance(self.stop_words, str) else self.stop_words
        )
        object.__setattr__(self, "stop_words", tuple(sorted(set(words))))
        for name in (*CHOICES, *BOUNDS):
            check_setting(name, getattr(self, name))

    @classmethod
    def preset(cls, name: str = "textbook", **changes: Any) -> Settings:
        if name not in PRESETS:
            raise InputError(f"There is no preset “{name}”. Choose one of: {', '.join(PRESETS)}.")
        return cls(**PRESETS[name] | changes)

    @property
    def samples(self) -> int:
        """How many token streams the counts are the mean of."""
        return self.subsample_passes if self.subsample else 1

    @property
    def rank(self) -> int:
        """How many dimensions are solved for. The usual number at least, so that fewer are a mere slice."""
        return max(self.dimensions or 0, self.solved_dimensions or 0, USUAL_DIMENSIONS)

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def up_to(self, step: Step) -> tuple[Any, ...]:
        """The values that a step depends on: its own settings and those of the steps before it."""
        values = self.as_dict()
        return (step, *list(values.values())[: list(values).index(_LAST_SETTING[step]) + 1])

    def changes_from(self, other: Settings) -> dict[str, Any]:
        """The settings in which these differ from `other`."""
        return {name: value for name, value in self.as_dict().items() if value != getattr(other, name)}


def check_setting(name: str, value: Any) -> None:
    """Raise `InputError` unless the setting can have this value."""
    label = name.replace("_", " ")
    if name in CHOICES and value not in CHOICES[name]:
        raise InputError(f"The {label} must be one of: {', '.join(map(str, CHOICES[name]))}.")
    if name in BOUNDS and not (value is None and name in _AUTOMATIC):
        low, high = BOUNDS[name]
        whole = isinstance(low, int)
        if not isinstance(value, Integral if whole else Real) or not low <= float(value) <= high:
            number = "a whole number" if whole else "a number"
            raise InputError(f"The {label} must be {number} from {low:,.10g} to {high:,.10g}.")
