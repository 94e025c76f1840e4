"""Vector files: word2vec text and binary, GloVe and fastText .vec."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import THREADS, Array, in_threads
from ..errors import InputError
from ..limits import MAX_DIMENSIONS, MAX_VECTOR_BYTES, MAX_VOCABULARY, require_memory
from ..progress import Progress, silent
from ..vectors import WordVectors
from .decoding import decode
from .notes import counted, listed, unused_notes
from .sources import BLOCK, Entry, Source, only_entry

_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})[ \t]*(?:\r?\n|\r)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_NUMBER = re.compile(rb"[+-]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|nan|inf)", re.IGNORECASE)
_MODELS = {
    rb"\xba\x16\x4f\x2f": "a fastText model; upload the .vec file that comes with it",
    rb"\x80[\x02-\x05]": "a Python pickle, such as a gensim model; save it with save_word2vec_format",
    rb"\x93NUMPY": "a NumPy array, which has no words; save the vectors in word2vec format",
}
_ADVICE = "Read only the first words, such as 100,000."


@dataclass
class _Part:
    """The vectors of one block of the file."""

    words: list[bytes]
    matrix: Array
    lines: int = 0
    skipped: list[int] = field(default_factory=list)
    """Lines that are not a word and its numbers, counted from the start of the block."""


def read_vectors(
    source: Source, *, limit: int | None = None, encoding: str | None = None, progress: Progress = silent
) -> WordVectors:
    """Recognise the format by its content, and read all words or the first `limit`."""
    if limit is not None and limit < 1:
        raise InputError("The number of words to read must be at least 1.")
    entry = only_entry(source)
    with entry.open() as stream:
        start = stream.read(BLOCK)
        for signature, what in _MODELS.items():
            if re.match(signature, start):
                raise InputError(f"“{entry.name}”: this is {what}.")
        if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # In UTF-16, spaces and digits are not single bytes.
            stream, encoding = io.BytesIO(decode(entry.read(), entry.name, encoding)[0].encode()), "utf-8"
            start = stream.read(BLOCK)
        start = start.removeprefix(b"\xef\xbb\xbf")
        header = _HEADER.match(start)
        stated, start = (int(header[1]), start[header.end() :]) if header else (None, start)
        dimensions, is_binary = _find_format(start, int(header[2]) if header else None, entry.name)
        parts = (_binary_parts if is_binary else _text_parts)(start, stream, dimensions)
        row_size = 4 * dimensions + 20 if is_binary else len(start) / (start.count(b"\n") + 1)
        expected = min(entry.size / max(row_size, 1), np.inf if stated is None else stated, limit or np.inf)
        _check_size(0.9 * expected, dimensions, entry)
        gathered = _gather(parts, limit, stated or expected, entry, progress)

    words = [word for part in gathered for word in part.words][:limit]
    if not words:
        raise _not_vectors(entry.name)
    matrix = np.concatenate([part.matrix for part in gathered])[:limit]
    text, notes = decode(
        b"\n".join(words), entry.name, encoding or ("utf-8" if is_binary else None), lines=False
    )
    kind = "word2vec binary" if is_binary else "word2vec text" if header else "GloVe text, without a header"
    notes.insert(0, f"Format: {kind}.")
    if len(words) == limit and limit != stated:
        notes.append(f"Only the first {counted(len(words), 'word')} were asked for.")
    elif stated is not None and stated != len(words):
        notes.append(f"The header says {counted(stated, 'word')}, but {len(words):,} were found.")
    notes += _skipped_notes(gathered, 2 if header else 1, dimensions)
    return _without_faults(unicodedata.normalize("NFC", text).split("\n"), matrix, notes, entry.name)


def _not_vectors(name: str) -> InputError:
    return InputError(
        f"No word vectors were found in “{name}”. Each line needs a word and its numbers with spaces "
        "between them, as word2vec, GloVe and fastText write them."
    )


def _find_format(start: bytes, stated: int | None, name: str) -> tuple[int, bool]:
    """The number of dimensions, and whether the numbers are binary."""
    sizes = Counter(_trailing_numbers(line) for line in start[:300_000].splitlines()[:30] if line.strip())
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
            f"“{name}” has {dimensions:,} dimensions, and the limit is {MAX_DIMENSIONS:,}. Use smaller vectors."
        )
    return dimensions, is_binary


def _trailing_numbers(line: bytes) -> int:
    fields = line.split()[1:]
    return next((n for n, text in enumerate(reversed(fields)) if not _NUMBER.fullmatch(text)), len(fields))


def _check_size(words: float, dimensions: int, entry: Entry) -> None:
    if words > MAX_VOCABULARY:
        raise InputError(
            f"“{entry.name}” has more than {MAX_VOCABULARY:,} words, which is the limit. {_ADVICE}"
        )
    if words * dimensions * 4 > MAX_VECTOR_BYTES:
        raise InputError(f"“{entry.name}” has more than {MAX_VECTOR_BYTES / 1e9:g} GB of numbers. {_ADVICE}")
    require_memory(words * (8 * dimensions + 200), f"Reading “{entry.name}”", _ADVICE)


def _gather(
    parts: Iterator[_Part], limit: int | None, expected: float, entry: Entry, progress: Progress
) -> list[_Part]:
    gathered, count, skipped = [], 0, 0
    for part in parts:
        gathered.append(part)
        count, skipped = count + len(part.words), skipped + len(part.skipped)
        if skipped > max(1000, count):
            raise _not_vectors(entry.name)
        # Half of the memory, that of the parts, is taken already.
        _check_size(min(count, limit or count), part.matrix.shape[1] // 2, entry)
        if limit is not None and count >= limit:
            break
        progress(min(1, count / max(1, min(expected, limit or expected))), f"Reading {entry.name}")
    return gathered


def _binary_parts(block: bytes, stream: IO[bytes], dimensions: int) -> Iterator[_Part]:
    size = 4 * dimensions
    # The second branch takes the unfinished record at the end of the block.
    record = re.compile(rb"\n?([^ ]*) (.{%d})|(.+)" % size, re.DOTALL)
    while block and len(block) < 2 * BLOCK:
        records = record.findall(block)
        rest = records.pop()[2] if records[-1][2] else b""
        if records:
            words, numbers, _ = zip(*records)
            matrix = np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dimensions)
            yield _Part([word.replace(b"\n", b"") for word in words], matrix)
        more = stream.read(BLOCK)
        block = more and rest + more


def _text_parts(start: bytes, stream: IO[bytes], dimensions: int) -> Iterator[_Part]:
    blocks = [start + stream.readline(BLOCK)]
    while blocks:
        yield from in_threads(lambda block: _parse_text(block, dimensions), blocks)
        blocks = [block + stream.readline(BLOCK) for _ in range(THREADS) if (block := stream.read(BLOCK))]


def _parse_text(block: bytes, dimensions: int) -> _Part:
    """Lines with one space before each number are parsed in bulk; others are brought into that form first."""
    lines = block.splitlines()
    try:
        words, _, numbers = zip(*(line.rstrip().partition(b" ") for line in lines))
        return _Part(list(words), _parse_numbers(list(numbers), dimensions), len(lines))
    except ValueError:
        pass
    tidy_words, tidy_numbers, skipped = [], [], []
    for number, line in enumerate(lines):
        word, *fields = line.rsplit(None, dimensions) or [b""]
        if len(fields) == dimensions and _are_numbers(text := b" ".join(fields).replace(b",", b".")):
            tidy_words.append(word.strip())
            tidy_numbers.append(text)
        elif word:
            skipped.append(number)
    return _Part(tidy_words, _parse_numbers(tidy_numbers, dimensions), len(lines), skipped)


def _are_numbers(text: bytes) -> bool:
    try:
        pc.cast(pc.split_pattern(pa.array([text], pa.binary()), " ").flatten(), pa.float32())
    except ValueError:
        return False
    return True


def _parse_numbers(rows: list[bytes], dimensions: int) -> Array:
    fields = pc.split_pattern(pa.array(rows, pa.binary()), " ")
    if np.any(pc.list_value_length(fields).to_numpy() != dimensions):
        raise ValueError("The rows differ in length.")
    return np.asarray(pc.cast(fields.flatten(), pa.float32())).reshape(-1, dimensions)


def _skipped_notes(parts: list[_Part], first_line: int, dimensions: int) -> list[str]:
    reasons = {}
    for part in parts:
        reasons |= {first_line + n: f"not a word and {counted(dimensions, 'number')}" for n in part.skipped}
        first_line += part.lines
    return unused_notes(reasons, "Line")


def _without_faults(words: list[str], matrix: Array, notes: list[str], name: str) -> WordVectors:
    """Leave out repeated words and vectors that are not finite, and say so."""
    if cut := [word for word in words if "\ufffd" in word]:
        notes.append(f"Damaged words: {listed(cut)}.")
    keep = np.isfinite(matrix).all(axis=1)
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
