"""Which full stops end a sentence. Capitals are not required after one: students type in lower case."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from .arrays import Array
from .segmentation import FULL_STOP, OTHER_STOP
from .strings import flags

_ABBREVIATION = (
    "(?i:mr|mrs|ms|dr|prof|st|jr|sr|vs|cf|al|approx|pp|vol|mt"
    "|bzw|ca|nr|vgl|evtl|ggf|sog|inkl|chr|mio|mrd)"
    r"|.*\.\pL"
)
_BEFORE_GERMAN_ORDINAL = "(?i:am|im|vom|zum|zur|der|die|das|des|dem|den|ins|beim)"
_LETTER, _INITIAL, _SMALL_NUMBER = r"[\p{Lu}\p{Ll}]", r"[^\P{Lu}I]", r"\p{Nd}{1,2}"


def sentence_ends(tokens: Array, stops: Array, spellings: Any) -> Array:
    """Positions of the tokens that end a sentence, given the punctuation that follows each token."""
    dotted = np.flatnonzero(stops == FULL_STOP)
    after = np.minimum(dotted + 1, len(tokens) - 1)

    def are(pattern: str, positions: Array) -> Array:
        return flags(pc.match_substring_regex(spellings.take(tokens[positions]), f"^(?:{pattern})$"))

    goes_on = are(_ABBREVIATION, dotted)
    letter = np.flatnonzero(are(_LETTER, dotted))
    goes_on[letter] |= np.where(
        are(_LETTER, after[letter]),
        stops[after[letter]] == FULL_STOP,  # "z. B.", but not "a b c. d e f."
        are(_INITIAL, dotted[letter]),  # "J. Smith"
    )
    number = np.flatnonzero(are(_SMALL_NUMBER, dotted))
    goes_on[number] |= are(_BEFORE_GERMAN_ORDINAL, np.maximum(dotted[number] - 1, 0))  # "am 3. Mai"
    return np.concatenate([dotted[~goes_on], np.flatnonzero(stops == OTHER_STOP)])
