"""When two spellings are one word."""

import re
import unicodedata
from typing import Any

import pyarrow.compute as pc

from .strings import map_unless_ascii

APOSTROPHES = "’‘ʼ`´′＇"
# The zero-width non-joiner stays between Arabic letters, where it changes what is seen.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u200b\u200d-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
    "|(?<![\u0600-\u06ff])\u200c|\u200c(?![\u0600-\u06ff])"
)
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")


def normalise(word: str) -> str:
    """One form for look-alikes: accents composed, ligatures undone, one apostrophe, nothing unseen."""
    if word.isascii():
        return word.replace("`", "'")
    return unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", _INVISIBLE.sub("", word)))


def lower(word: str) -> str:
    """Lower case. Not `casefold`, which would merge Maße and Masse."""
    return word.replace("İ", "i").lower()


def normalise_all(words: Any) -> Any:
    """`normalise` for a pyarrow array."""
    return pc.replace_substring(map_unless_ascii(normalise, words), "`", "'")


def lower_all(words: Any) -> Any:
    """`lower` for a pyarrow array."""
    return pc.ascii_lower(map_unless_ascii(lower, words))
