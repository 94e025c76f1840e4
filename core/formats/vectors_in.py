"""Vector files: word2vec text and binary, GloVe and fastText .vec."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..limits import MAX_DIMENSIONS, MAX_VECTOR_BYTES, MAX_VOCABULARY, require_memory, within_memory
from ..phrases import counted, listed
from ..progress import Progress, silent
from ..vectors import WordVectors
from .decoding import decode
from .notes import unused_notes
from .sources import Entry, Source, only_entry
from .vector_rows import Part, binary_parts, text_parts

_SAMPLE = 500_000
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})[ \t]*(?:\r?\n|\r)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_NUMBER = re.compile(rb"[+-]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|nan|inf)", re.IGNORECASE)
_MODELS = {
    rb"\xba\x16\x4f\x2f": "a fastText model; upload the .vec file that comes with it",
    rb"\x80[\x02-\x05]": "a Python pickle, such as a gensim model; save it with save_word2vec_format",
    rb"\x93NUMPY": "a NumPy array, which has no words; save the vectors in word2vec format",
}
_ADVICE = "Read only the first words, such as 100,000."


@within_memory()
def read_vectors(
    source: Source, *, limit: int | None = None, encoding: str | None = None, progress: Progress = silent
) -> WordVectors:
    """Recognise the format by its content, and read all words or the first `limit`."""
    if limit is not None and limit < 1:
        raise InputError("The number of words to read must be at least 1.")
    entry = only_entry(source)
    with entry.open() as (stream, likely_size):
        start = stream.read(_SAMPLE)
        size = likely_size()
        for signature, what in _MODELS.items():
            if re.match(signature, start):
                raise InputError(f"“{entry.name}”: this is {what}.")
        if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # In UTF-16, spaces and digits are not single bytes.
            stream, encoding = io.BytesIO(decode(entry.read(), entry.name, encoding)[0].encode()), "utf-8"
            start = stream.read(_SAMPLE)
        start = start.removeprefix(b"\xef\xbb\xbf")
        header = _HEADER.match(start)
        stated, start = (int(header[1]), start[header.end() :]) if header else (None, start)
        dimensions, is_binary = _find_format(start, int(header[2]) if header else None, entry.name)
        parts = (binary_parts if is_binary else text_parts)(start, stream, dimensions)
        row_size = 4 * dimensions + 20 if is_binary else len(start) / (start.count(b"\n") + 1)
        expected = min(size / max(row_size, 1), np.inf if stated is None else stated, limit or np.inf)
        _check_limits(0.9 * expected, dimensions, entry)
        require_memory(expected * (5.5 * dimensions + 200), f"Reading “{entry.name}”", _ADVICE)
        gathered = _gather(parts, limit, expected, dimensions, entry, progress)

    words = gathered.words[:limit]
    if not words:
        raise _not_vectors(entry.name)
    matrix = gathered.matrix[: len(words)]
    text, notes = decode(
        b"\n".join(words), entry.name, encoding or ("utf-8" if is_binary else None), lines=False
    )
    kind = "word2vec binary" if is_binary else "word2vec text" if header else "GloVe text, without a header"
    notes.insert(0, f"Format: {kind}.")
    if len(words) == limit and limit != stated:
        notes.append(f"Only the first {counted(len(words), 'word')} were asked for.")
    elif stated is not None and stated != len(words):
        notes.append(f"The header says {counted(stated, 'word')}, but {len(words):,} were found.")
    reason = f"not a word and {counted(dimensions, 'number')}"
    notes += unused_notes({line + (2 if header else 1): reason for line in gathered.skipped}, "Line")
    return _without_faults(unicodedata.normalize("NFC", text).split("\n"), matrix, notes, entry.name)


def _not_vectors(name: str) -> InputError:
    return InputError(
        f"No word vectors were found in “{name}”. Each line needs a word and its numbers with spaces "
        "between them, as word2vec, GloVe and fastText write them."
    )


def _find_format(start: bytes, stated: int | None, name: str) -> tuple[int, bool]:
    """The number of dimensions, and whether the numbers are binary."""
    sizes = Counter(
        _trailing_numbers(line) for line in re.split(rb"[\r\n]+", start, maxsplit=30)[:30] if line.strip()
    )
    found = sizes.most_common(1)[0][0] if sizes else 0
    is_binary = bool(stated) and stated not in sizes and (not found or bool(_CONTROL.search(start[:4000])))
    if not is_binary and not found:
        raise _not_vectors(name)
    if not is_binary and stated is not None and stated not in sizes:
        raise InputError(
            f"The header of “{name}” says {counted(stated, 'dimension')}, but its lines have {found:,} "
            "numbers. Correct the first line, or remove it."
        )
    dimensions = stated or found
    if dimensions > MAX_DIMENSIONS:
        raise InputError(
            f"“{name}” has {dimensions:,} dimensions, and the limit is {MAX_DIMENSIONS:,}. "
            "Use smaller vectors."
        )
    return dimensions, is_binary


def _trailing_numbers(line: bytes) -> int:
    fields = line.split()[1:]
    return next((n for n, text in enumerate(reversed(fields)) if not _NUMBER.fullmatch(text)), len(fields))


def _check_limits(words: float, dimensions: int, entry: Entry) -> None:
    if words > MAX_VOCABULARY:
        raise InputError(
            f"“{entry.name}” has more than {MAX_VOCABULARY:,} words, which is the limit. {_ADVICE}"
        )
    if words * dimensions * 4 > MAX_VECTOR_BYTES:
        raise InputError(f"“{entry.name}” has more than {MAX_VECTOR_BYTES / 1e9:g} GB of numbers. {_ADVICE}")


def _gather(
    parts: Iterator[Part],
    limit: int | None,
    expected: float,
    dimensions: int,
    entry: Entry,
    progress: Progress,
) -> Part:
    whole = Part([], np.empty((int(1.05 * expected), dimensions), np.float32))
    for part in parts:
        whole.extend(part)
        count = len(whole.words)
        if len(whole.skipped) > max(1000, count):
            raise _not_vectors(entry.name)
        _check_limits(min(count, limit or count), dimensions, entry)
        # What a wrong estimate let pass is still stopped while there is room to say so.
        if count > expected:
            require_memory(whole.matrix.nbytes / 4, f"Reading on in “{entry.name}”", _ADVICE)
        if limit is not None and count >= limit:
            break
        progress(min(1, count / max(1, expected)), f"Reading {entry.name}")
    return whole


def _without_faults(words: list[str], matrix: Array, notes: list[str], name: str) -> WordVectors:
    """Leave out repeated words and vectors that are not finite, and say so."""
    if cut := [word for word in words if "\ufffd" in word]:
        notes.append(f"Damaged words: {listed(cut)}.")
    with np.errstate(invalid="ignore"):  # 0 × x is 0 only for finite x; it is the fastest test of a row.
        keep = np.einsum("ij,j->i", matrix, np.zeros(matrix.shape[1], np.float32)) == 0
    if not keep.all():
        broken = (words[n] for n in np.flatnonzero(~keep))
        notes.append(f"Left out, because their numbers are undefined or infinite: {listed(broken)}.")
    if len(set(words)) < len(words):
        first: dict[str, int] = {}
        repeats = [n for n in np.flatnonzero(keep).tolist() if first.setdefault(words[n], n) != n]
        keep[repeats] = False
        if repeats:
            notes.append(
                f"Repeated words, of which the first vector is kept: {listed(words[n] for n in repeats)}."
            )
    if not keep.any():
        raise _not_vectors(name)
    if not keep.all():
        words, matrix = [words[n] for n in np.flatnonzero(keep)], matrix[keep]
    return WordVectors(tuple(words), matrix, kind="imported", notes=tuple(notes))
