"""Every measure against every kind of vectors, on one set of ratings."""

from .evaluation import Evaluation, evaluate
from .judgements import Ratings
from .measures import MEASURES
from .model import Model
from .progress import Progress, silent


def scoreboard(
    model: Model, ratings: Ratings, progress: Progress = silent
) -> dict[tuple[str, str], Evaluation]:
    """By measure and kind. KL and Jensen–Shannon compare counts whatever is on screen, so they stand once."""
    cells = [
        (name, kind)
        for name, measure in MEASURES.items()
        for kind in model.kinds
        if kind == "counts" or not measure.on_distributions
    ]
    board = {}
    for number, (name, kind) in enumerate(cells):
        progress(number / len(cells), "Scoring every measure")
        board[name, kind] = evaluate(model.vectors(kind), ratings, name)
    return board
