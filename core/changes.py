"""What differs between two models: whose neighbourhoods changed, and one map of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import Array, in_threads, unit_rows
from .blas import one_blas_thread
from .cosines import cosines
from .errors import InputError
from .progress import Progress, silent
from .projection import Projection, project_together
from .vectors import WordVectors

WORDS_COMPARED = 1_000
NEIGHBOURHOOD = 50

_ANCHORS = 1_000
_SPARSE_ANCHORS = 200
_CELLS_A_BATCH = 4_000_000


def shared_words(a: WordVectors, b: WordVectors) -> tuple[tuple[str, ...], Array, Array]:
    """The words of both, with their rows in each. Those that are frequent in both come first."""
    in_b = np.array([b.row_of.get(word, -1) for word in a.words])
    in_a = np.flatnonzero(in_b >= 0)
    if len(in_a) < 3:
        raise InputError("The two models share fewer than three words. Compare texts in one language.")
    in_a = in_a[np.argsort(np.maximum(in_a, in_b[in_a]), kind="stable")]
    return tuple(a.words[row] for row in in_a.tolist()), in_a, in_b[in_a]


@dataclass(frozen=True, eq=False)
class Change:
    word: str
    in_a: tuple[str, ...]
    in_b: tuple[str, ...]
    """The word's neighbourhood in each model, closest first."""

    @property
    def kept(self) -> tuple[str, ...]:
        in_b = set(self.in_b)
        return tuple(word for word in self.in_a if word in in_b)


def neighbourhood_changes(
    a: WordVectors,
    b: WordVectors,
    *,
    words: int = WORDS_COMPARED,
    size: int = NEIGHBOURHOOD,
    progress: Progress = silent,
) -> list[Change]:
    """The most frequent shared words, those that keep the fewest of their `size` nearest words first.

    Neighbours are by cosine, and among the shared words alone: a word that one model lacks is no change of
    meaning. In a small vocabulary a neighbourhood is a quarter of it.
    """
    shared, in_a, in_b = shared_words(a, b)
    asked, size = np.arange(min(words, len(shared))), max(1, min(size, len(shared) // 4))

    def nearest(batch: Array, side: tuple[WordVectors, Array]) -> list[tuple[str, ...]]:
        vectors, rows = side
        distances = -cosines(vectors, rows[batch]).take(rows, axis=1)
        np.fmin(distances, 2, out=distances)  # A zero vector's NaN comes last.
        distances[np.arange(len(batch)), batch] = np.inf
        best = np.sort(np.argpartition(distances, size - 1, axis=1)[:, :size], axis=1)
        order = np.argsort(np.take_along_axis(distances, best, axis=1), axis=1, kind="stable")
        return [tuple(shared[n] for n in row) for row in np.take_along_axis(best, order, axis=1).tolist()]

    changes: list[Change] = []
    step = max(1, _CELLS_A_BATCH // max(len(a), len(b)))
    for first in range(0, len(asked), step):
        progress(first / len(asked), "Comparing neighbourhoods")
        batch = asked[first : first + step]
        with one_blas_thread():
            both = in_threads(partial(nearest, batch), ((a, in_a), (b, in_b)))
        changes += map(Change, shared[first : first + len(batch)], *both)
    return sorted(changes, key=lambda change: len(change.kept))


@dataclass(frozen=True, eq=False)
class AlignedMaps:
    a: Projection
    b: Projection
    anchors: int
    """How many shared words the rotation was fitted on."""
    disparity: float
    """What is left after the best rotation and scaling: 0 for the same shape, at most 1."""


def aligned_maps(a: WordVectors, b: WordVectors, words: Sequence[str]) -> AlignedMaps:
    """Turn B's space onto A's (orthogonal Procrustes), then map the words that both have in one PCA.

    The rotation is fitted on these words and the most frequent shared ones, at length 1 and centred. Both
    sets get the same spread, so that a word's move is not one of scale.
    """
    shown = [word for word in dict.fromkeys(words) if word in a.row_of and word in b.row_of]
    if len(shown) < 2:
        raise InputError("A map needs two words that both models have. Choose a more frequent word.")
    frequent = shared_words(a, b)[0][: _SPARSE_ANCHORS if a.is_sparse or b.is_sparse else _ANCHORS]
    anchors = tuple(dict.fromkeys([*shown, *frequent]))
    shapes = [_shape(vectors, anchors) for vectors in (a, b)]
    width = max(shape.shape[1] for shape in shapes)
    fixed, moving = (np.pad(shape, ((0, 0), (0, width - shape.shape[1]))) for shape in shapes)
    left, fit, right = np.linalg.svd(moving.T @ fixed)
    sets = [WordVectors(anchors, points, kind="imported") for points in (fixed, moving @ left @ right)]
    of_a, of_b = project_together(sets, shown)
    return AlignedMaps(of_a, of_b, len(anchors), max(0.0, 1 - float(fit.sum()) ** 2))


def _shape(vectors: WordVectors, words: Sequence[str]) -> Array:
    """Unit rows, centred, scaled to a sum of squares of 1, in no more columns than there are words."""
    points = unit_rows(vectors.rows([vectors.row_of[word] for word in words]))
    points -= points.mean(axis=0)
    spread = np.linalg.norm(points)
    if spread < 1e-9:
        raise InputError("In one model all words point the same way; nothing to map. Use more dimensions.")
    if points.shape[1] > len(points):
        values, directions = np.linalg.eigh(points @ points.T)
        points = directions * np.sqrt(np.maximum(values, 0))
    return points / spread
