"""Bytes to text."""

import codecs
import re

from ..errors import InputError

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_NAMES = {"ascii": "UTF-8", "utf-8": "UTF-8", "utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}


def decode(
    data: bytes, name: str, encoding: str | None = None, *, lines: bool = True
) -> tuple[str, list[str]]:
    """The text and notes on its encoding. With `lines`, every kind of line end becomes a line feed."""
    import chardet

    encoding = encoding or chardet.detect(data, max_bytes=max(1, len(data)))["encoding"]
    if encoding is None:
        raise InputError(f"“{name}” is not text in a known encoding. Save it as UTF-8, or name its encoding.")
    try:
        text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
        shown = _NAMES.get(codecs.lookup(encoding).name, encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"“{encoding}” is not a known encoding. Try utf-8 or windows-1252.") from error
    notes = [f"Encoding: {shown}."]
    if unreadable := text.count("\ufffd"):
        notes.append(f"Characters that are unreadable as {shown}, and marked \ufffd: {unreadable:,}.")
    if lines:
        text = unify_line_ends(_COLOUR_CODE.sub("", text) if "\x1b" in text else text)
    return text, notes


def unify_line_ends(text: str) -> str:
    for line_end in _LINE_ENDS:
        if line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text.replace("\u2029", "\n\n")
