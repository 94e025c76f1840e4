"""Which full stops end a sentence. Capitals are not required after one: students type in lower case."""

from collections.abc import Callable

import numpy as np

from .arrays import Array
from .segmentation import FULL_STOP, OTHER_STOP

_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "vs", "cf", "al", "approx", "pp", "vol", "mt"}
    | {"bzw", "ca", "nr", "vgl", "evtl", "ggf", "sog", "inkl", "chr", "mio", "mrd"}
)
_BEFORE_GERMAN_ORDINAL = frozenset(
    {"am", "im", "vom", "zum", "zur", "der", "die", "das", "des", "dem", "den", "ins", "beim"}
)


def sentence_ends(tokens: Array, stops: Array, spellings: list[str]) -> Array:
    """Positions of the tokens that end a sentence, given the punctuation that follows each token."""
    dotted = np.flatnonzero(stops == FULL_STOP)
    after = np.minimum(dotted + 1, len(tokens) - 1)

    def holds(test: Callable[[str], bool], positions: Array) -> Array:
        distinct, back = np.unique(tokens[positions], return_inverse=True)
        return np.array([test(spellings[n]) for n in distinct.tolist()], dtype=bool)[back]

    goes_on = holds(_is_abbreviation, dotted)
    letter = np.flatnonzero(holds(_is_letter, dotted))
    goes_on[letter] |= np.where(
        holds(_is_letter, after[letter]),
        stops[after[letter]] == FULL_STOP,  # "z. B.", but not "a b c. d e f."
        holds(lambda word: word.isupper() and word != "I", dotted[letter]),  # "J. Smith"
    )
    number = np.flatnonzero(holds(lambda word: word.isdecimal() and len(word) <= 2, dotted))
    before = np.maximum(dotted[number] - 1, 0)
    goes_on[number] |= holds(lambda word: word.lower() in _BEFORE_GERMAN_ORDINAL, before)  # "am 3. Mai"
    return np.concatenate([dotted[~goes_on], np.flatnonzero(stops == OTHER_STOP)])


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.lower() != word.upper()


def _is_abbreviation(word: str) -> bool:
    return word.lower() in _ABBREVIATIONS or (word[-2:-1] == "." and word[-1].isalpha())
