"""Where the words of short texts start and end, and which punctuation follows them."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from .arrays import Array, ranges
from .spelling import APOSTROPHES
from .strings import flags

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
class Cuts:
    """One entry for each word. Piece p has the entries first_entry[p] to first_entry[p + 1]."""

    first_entry: Array
    is_lone_stop: Array
    """For each piece, whether it is sentence-ending punctuation without a word."""
    stop: Array
    span: Array
    """The characters at which each entry starts and ends in its piece."""

    def take(self, pieces: Array) -> tuple["Cuts", Array]:
        """The cuts of some pieces, and which entries those are."""
        sizes = np.diff(self.first_entry)[pieces]
        entries = ranges(self.first_entry[pieces], sizes)
        first_entry = np.concatenate([[0], np.cumsum(sizes)], dtype=np.int32)
        stop, span = self.stop[entries], self.span.take(entries, axis=0)
        return Cuts(first_entry, self.is_lone_stop[pieces], stop, span), entries


def cut(pieces: Any) -> Cuts:
    """Segment by the Unicode word rules, with dictionaries for scripts that are written without spaces."""
    text = "\n".join([*pieces.to_pylist(), ""])
    for pattern, mask in _MASKS:
        text = pattern.sub(mask, text)
    segments = pa.array(list(WordBreaker(text, "en")), pa.large_string()).dictionary_encode()
    ids, distinct = segments.indices.to_numpy(), segments.dictionary

    def where(condition: Any) -> Array:
        return flags(condition)[ids]

    def among(marks: list[str]) -> Array:
        return where(pc.is_in(distinct, pa.array(marks, pa.large_string())))

    is_break = among(["\n"])
    piece_of = np.cumsum(is_break) - is_break
    lengths = pc.utf8_length(distinct).to_numpy()[ids]
    ends = np.cumsum(lengths)
    piece_starts = np.concatenate([[0], ends[is_break]])

    is_word = where(pc.match_substring_regex(distinct, r"[\pL\p{Nd}\p{Nl}]"))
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

    span = np.stack([entry_ends - lengths[entries], entry_ends], axis=1).astype(np.int32)
    return Cuts(first_entry.astype(np.int32), is_lone_stop, entry_stop, span)
