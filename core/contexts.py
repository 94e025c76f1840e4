"""Looking into one word's row: its strongest contexts, and one of its windows in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from .arrays import Array, largest
from .errors import InputError
from .model import Model
from .stream import distance_weights
from .vectors import WordVectors

_TOKENS_BEYOND_WINDOW = 12
_MOST_TOKENS_A_SIDE = 150


def cells(model: Model, kind: str, words: Sequence[str], contexts: Sequence[str] | None = None) -> Array:
    """A dense block of "counts", "probabilities" p(w, c), "pmi" or "ppmi"."""
    if kind == "probabilities":
        return cells(model, "counts", words, contexts) / model.vectors("counts").row_sums.sum()
    table = model.vectors(kind)
    columns = None if contexts is None else [table.column(context) for context in contexts]
    return table.rows([table.index(word) for word in words], columns)


def strongest_contexts(model: Model, kind: str, word: str, n: int = 10, *, seen: float = 0) -> list[str]:
    """Of the contexts that were counted with the word, `seen` times or more, those with the largest cells."""
    table, counts = (
        model.vectors("pmi" if kind == "pmi" else "ppmi" if kind == "ppmi" else "counts"),
        model.vectors("counts"),
    )
    together = counts[word]
    if counts.dimensions != table.dimensions:
        together = together[[counts.column_of[context] for context in table.column_labels]]
    values = np.where((together > 0) & (together >= seen), table[word], np.nan)
    return [table.column_labels[column] for column in largest(values, n)]


def telling_columns(vectors: WordVectors, words: Sequence[str], n: int) -> list[str]:
    """Columns that show what sets these words apart: in turn, each word's most over-represented ones."""
    counts = vectors.counts
    if vectors.dimensions <= n or counts is None:
        return list(vectors.column_labels[:n])
    rows = counts.rows([counts.index(word) for word in words])
    expected = rows.sum(axis=1, keepdims=True) * counts.column_sums / counts.column_sums.sum()
    with np.errstate(divide="ignore", invalid="ignore"):
        # Logarithms of the counts keep "the" from winning everywhere.
        weights = np.log1p(rows) ** 2 * np.log(rows / expected)
    in_turn = (column for turn in zip_longest(*(largest(row, n) for row in weights)) for column in turn)
    labels = [counts.column_labels[column] for column in in_turn if column is not None]
    return list(dict.fromkeys([*labels, *vectors.column_labels[:n]]))[:n]


@dataclass(frozen=True)
class Window:
    """One occurrence of a word, with the tokens around it."""

    tokens: tuple[tuple[str, str], ...]
    """Each with a role: "word", "context", "dropped" before counting, or ""."""
    pairs: tuple[tuple[str, int, float], ...]
    """Each context, its distance, and what it adds to the count."""
    document: str
    occurrences: int


def window_of(model: Model, word: str, occurrence: int = 0) -> Window:
    """`occurrence` counts from 0, and starts again after the last."""
    (corpus, vocabulary), stream, reach = model.text(), model.stream, model.settings.window
    centres = stream.places_of(vocabulary.id_of(word))
    if not len(centres):
        raise InputError(f"Subsampling dropped every “{word}”. Subsample less, or choose another word.")
    centre = int(centres[occurrence % len(centres)])
    places, inside = (array[0] for array in stream.windows(np.array([centre]), reach))
    places, position = places[inside], int(stream.positions[centre])
    in_window = [position, *stream.positions[places].tolist()]

    start, end = corpus.starts[model.settings.boundary][stream.units[centre] :][:2]
    first = max(start, min(in_window) - _TOKENS_BEYOND_WINDOW, position - _MOST_TOKENS_A_SIDE)
    last = min(end, max(in_window) + _TOKENS_BEYOND_WINDOW + 1, position + _MOST_TOKENS_A_SIDE)
    near = stream.positions[max(0, centre - _MOST_TOKENS_A_SIDE) : centre + _MOST_TOKENS_A_SIDE]
    roles = dict.fromkeys(near.tolist(), "") | dict.fromkeys(in_window, "context") | {position: "word"}
    tokens = [
        (token, roles.get(at, "dropped"))
        for at, token in enumerate(tokens_between(model, first, last), first)
    ]
    more = [("…", "")]
    weights = distance_weights(model.settings) / model.settings.samples
    pairs = [(vocabulary.words[stream.ids[at]], abs(at - centre)) for at in places.tolist()]
    return Window(
        (*more * int(first > start), *tokens, *more * int(last < end)),
        tuple((context, distance, float(weights[distance - 1])) for context, distance in pairs),
        corpus.names[int(corpus.unit_of(position, "document"))],
        len(centres),
    )


def tokens_between(model: Model, first: int, last: int) -> list[str]:
    """Tokens as they are counted."""
    corpus, vocabulary = model.text()
    types = vocabulary.types
    return [types.words[number] for number in types.of_spelling[corpus.tokens[first:last]].tolist()]


def first_sentences(
    model: Model, document: int, n: int, most_tokens: int = 40
) -> list[list[tuple[str, str]]]:
    """The tokens of a document's first sentences, each with the role "dropped" or ""."""
    corpus, vocabulary = model.text()
    begin, end = np.searchsorted(
        corpus.starts["sentence"], corpus.starts["document"][document : document + 2]
    )
    starts = corpus.starts["sentence"][begin : min(end, begin + n) + 1].tolist()
    return [
        [
            (token, "" if vocabulary.id_of(token) >= 0 else "dropped")
            for token in tokens_between(model, first, min(last, first + most_tokens))
        ]
        + [("…", "")] * (last - first > most_tokens)
        for first, last in zip(starts, starts[1:])  # noqa: RUF007
    ]
