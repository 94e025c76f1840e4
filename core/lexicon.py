"""The words in the distinct pieces of a text (what stands between white space).

A text has far fewer distinct pieces than tokens, and fewer shapes still: "cats," and "dogs," are both
"aaaa,". The word rules cannot tell pieces of one shape apart, so they run once for each shape.
"""

from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

import numpy as np
import pyarrow.compute as pc

from .arrays import Array
from .segmentation import Cuts, cut
from .spelling import normalise_all
from .strings import bytes_and_offsets, strings

_TO_SHAPE = bytes.maketrans(
    (ascii_lowercase + ascii_uppercase + digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    pieces: Any
    """A pyarrow array of strings."""
    cuts: Cuts
    spellings: Any
    """A pyarrow array of the distinct words, normalised but with their capitals."""
    entry_spelling: Array
    """For each entry of `cuts`, its number among the spellings."""


def memory_to_segment(pieces: Any) -> int:
    """The measured peak of `segment`, in bytes. Text without spaces is all distinct pieces."""
    return 48 * pieces.nbytes


def segment(pieces: Any) -> Lexicon:
    data, offsets = bytes_and_offsets(pieces)
    shapes = strings(data.translate(_TO_SHAPE), offsets).dictionary_encode()
    of_shapes = cut(shapes.dictionary)
    cuts, entries = of_shapes.take(shapes.indices.to_numpy())
    bounds = _spans_in_bytes(shapes.dictionary, of_shapes).take(entries, axis=0)
    bounds += np.repeat(offsets[:-1], np.diff(cuts.first_entry))[:, None]
    words_and_gaps = strings(data, np.append(bounds, len(data)))
    words = normalise_all(words_and_gaps.take(np.arange(0, bounds.size, 2)))
    # Underscores around a word are plain text's italics.
    numbered = pc.ascii_trim(words, "_").dictionary_encode()
    return Lexicon(pieces, cuts, numbered.dictionary, numbered.indices.to_numpy())


def _spans_in_bytes(pieces: Any, cuts: Cuts) -> Array:
    data, offsets = bytes_and_offsets(pieces)
    # In UTF-8 every byte starts a character, but for those that begin with the bits 10.
    characters = np.flatnonzero(np.frombuffer(data + b" ", np.uint8) >> 6 != 0b10)
    firsts = np.repeat(np.searchsorted(characters, offsets[:-1]), np.diff(cuts.first_entry))[:, None]
    return characters[firsts + cuts.span] - characters[firsts]
