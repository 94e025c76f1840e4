"""The words in the distinct pieces of a text (what stands between white space).

A text has far fewer distinct pieces than tokens, and fewer shapes still: "cats," and "dogs," are both
"aaaa,". The word rules cannot tell pieces of one shape apart, so they run once for each shape.
"""

from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Array
from .segmentation import Cuts, cut
from .spelling import normalise
from .strings import bytes_and_offsets, strings

_TO_SHAPE = bytes.maketrans(
    (ascii_lowercase + ascii_uppercase + digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    pieces: Any
    """A pyarrow array of strings."""
    cuts: Cuts
    spellings: list[str]
    """The distinct words, normalised but with their capitals."""
    entry_spelling: Array
    """For each entry of `cuts`, its number among the spellings."""


def memory_to_segment(pieces: Any) -> int:
    """The measured peak of `segment`, in bytes. Text without spaces is all distinct pieces."""
    return 34 * pieces.nbytes


def segment(pieces: Any) -> Lexicon:
    data, offsets = bytes_and_offsets(pieces)
    shapes = strings(data.translate(_TO_SHAPE), offsets).dictionary_encode()
    cuts = cut(shapes.dictionary).take(shapes.indices.to_numpy())
    return Lexicon(pieces, cuts, *_spellings(_words(data, offsets, cuts)))


def _words(data: bytes, offsets: Array, cuts: Cuts) -> Any:
    """The text of each entry."""
    # In UTF-8 every byte starts a character, but for those that begin with the bits 10.
    characters = np.flatnonzero(np.frombuffer(data + b" ", np.uint8) >> 6 != 0b10)
    piece_starts = np.repeat(np.searchsorted(characters, offsets[:-1]), np.diff(cuts.first_entry))
    bounds = characters[cuts.span + piece_starts[:, None]]
    words_and_gaps = strings(data, np.append(bounds, len(data)))
    return words_and_gaps.take(np.arange(0, bounds.size, 2))


def _spellings(words: Any) -> tuple[list[str], Array]:
    """The distinct words, and each word's number among them."""
    written = words.dictionary_encode()
    distinct = written.dictionary
    is_other = pc.or_(pc.invert(pc.string_is_ascii(distinct)), pc.match_substring(distinct, "`"))
    others = pa.array(map(normalise, distinct.filter(is_other).to_pylist()), pa.large_string())
    # Underscores around a word are plain text's italics.
    numbered = pc.ascii_trim(pc.replace_with_mask(distinct, is_other, others), "_").dictionary_encode()
    return numbered.dictionary.to_pylist(), numbered.indices.take(written.indices).to_numpy()
