"""What vectors are scored against: rated word pairs and analogy questions."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Ratings:
    """Word pairs, each with a score that is higher for closer words."""

    name: str
    pairs: tuple[tuple[str, str], ...]
    scores: tuple[float, ...]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.pairs)


@dataclass(frozen=True, slots=True)
class Question:
    """`a` is to `a_star` as `b` is to any of `answers`."""

    a: str
    a_star: str
    b: str
    answers: tuple[str, ...]
    category: str = ""


@dataclass(frozen=True, eq=False)
class Analogies:
    name: str
    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.questions)
