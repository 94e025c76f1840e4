"""Cut the distinct pieces of a text (what stands between white space) into words.

A text has far fewer distinct pieces than tokens, so Unicode segmentation runs on those alone.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from .arrays import Array
from .spelling import APOSTROPHES, normalise

NO_STOP, FULL_STOP, OTHER_STOP = 0, 1, 2

_OTHER_STOPS = list("!?…。！？｡．।॥؟۔።։")
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# Each mask keeps the length, so positions still point into the original spelling.
_MASKS = (
    (re.compile(f"[{APOSTROPHES}]"), "'"),
    # A zero-width space parts words only in Thai, Lao, Burmese and Khmer.
    (re.compile(f"\u200b(?<![{_UNSPACED}].)"), "\u2060"),
    # A forgotten space, as in "ends.The".
    (re.compile(r"\.(?<=[a-zäöüß]{2}.)(?=[A-ZÄÖÜ][a-zäöü])"), "!"),
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words of each distinct piece. Piece p has the entries first_entry[p] to first_entry[p + 1]."""

    pieces: Any
    """A pyarrow array of strings."""
    first_entry: Array
    is_lone_stop: Array
    """For each piece, whether it is sentence-ending punctuation without a word."""
    spellings: list[str]
    """The distinct words, normalised but with their capitals."""
    entry_spelling: Array
    entry_stop: Array
    entry_span: Array
    """Where each entry starts and ends in its piece."""


def memory_to_segment(pieces: Any) -> int:
    """The measured peak of `segment`, in bytes. Text without spaces is all distinct pieces."""
    return 34 * pieces.nbytes


def segment(pieces: Any) -> Lexicon:
    """Segment by the Unicode word rules, with dictionaries for scripts that are written without spaces."""
    text = "\n".join([*pieces.to_pylist(), ""])
    for pattern, mask in _MASKS:
        text = pattern.sub(mask, text)
    segments = pa.array(list(WordBreaker(text, "en")), pa.large_string()).dictionary_encode()
    ids, distinct = segments.indices.to_numpy(), segments.dictionary

    def among(marks: list[str]) -> Array:
        return _flags(pc.is_in(distinct, pa.array(marks, pa.large_string())))[ids]

    is_break = among(["\n"])
    piece_of = np.cumsum(is_break) - is_break
    lengths = pc.utf8_length(distinct).to_numpy()[ids]
    ends = np.cumsum(lengths)
    piece_starts = np.concatenate([[0], ends[is_break]])

    spellings, spelling_of = _spellings(distinct)
    is_word = spelling_of[ids] >= 0
    entries = np.flatnonzero(is_word)
    first_entry = np.searchsorted(piece_of[entries], np.arange(len(pieces) + 1))
    entry_ends = ends[entries] - piece_starts[piece_of[entries]]

    stop = FULL_STOP * among(["."]) + OTHER_STOP * among(_OTHER_STOPS)
    stop[:-1][among([",", ";"])[1:]] = NO_STOP
    stops = np.flatnonzero(stop)
    word_before = np.cumsum(is_word)[stops] - 1
    attached = word_before >= first_entry[piece_of[stops]]
    entry_stop = np.zeros(len(entries), np.int8)
    entry_stop[word_before[attached]] = stop[stops[attached]]
    is_lone_stop = np.zeros(len(pieces), bool)
    is_lone_stop[piece_of[stops]] = True
    is_lone_stop &= np.diff(first_entry) == 0

    return Lexicon(
        pieces=pieces,
        first_entry=first_entry.astype(np.int32),
        is_lone_stop=is_lone_stop,
        spellings=spellings,
        entry_spelling=spelling_of[ids[entries]],
        entry_stop=entry_stop,
        entry_span=np.stack([entry_ends - lengths[entries], entry_ends], axis=1).astype(np.int32),
    )


def _spellings(segments: Any) -> tuple[list[str], Array]:
    """The distinct words among the segments, and each segment's number among them (-1: not a word)."""
    is_word = _flags(pc.match_substring_regex(segments, r"[\pL\p{Nd}\p{Nl}]"))
    words = segments.filter(is_word)
    # The masks have left nothing to normalise in ASCII.
    is_other = pc.invert(pc.string_is_ascii(words))
    others = pa.array(map(normalise, words.filter(is_other).to_pylist()), pa.large_string())
    # Underscores around a word are plain text's italics.
    numbered = pc.ascii_trim(pc.replace_with_mask(words, is_other, others), "_").dictionary_encode()
    spelling_of = np.full(len(segments), -1, np.int32)
    spelling_of[is_word] = numbered.indices.to_numpy()
    return numbered.dictionary.to_pylist(), spelling_of


def _flags(booleans: Any) -> Array:
    return np.asarray(booleans.to_numpy(zero_copy_only=False))
