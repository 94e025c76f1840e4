"""The Neighbours page."""

from core.vectors import KIND_LABELS

from .option import number, one_of, some_of, text
from .shared import MEASURE_LABELS

SECTION = one_of(
    "neighbours", {"nearest": "Nearest words", "why": "Why these two?", "trust": "Can I trust it?"}
)
BESIDE = one_of("beside", {"orders": "Like it, with it", "measures": "Measures", "vectors": "Vectors"})
MEASURES_BESIDE = some_of("beside_measures", MEASURE_LABELS, ("cosine", "l2", "dot"))
KINDS_BESIDE = some_of("beside_vectors", KIND_LABELS, ("counts", "ppmi", "mean", "imported"))
HOW_MANY = number("how_many", 10, 1, 50)

OTHER = text("neighbour")
"""Empty: the word's nearest."""
TABLE = one_of("shares_in", {kind: KIND_LABELS[kind] for kind in ("ppmi", "pmi", "counts")})
GROUP = one_of(
    "shares_of", {"shared": "Shared", "only_first": "Only the first", "only_second": "Only the second"}
)
CONTEXT = text("lines_with")
"""Empty, or not on offer: the first one listed."""
