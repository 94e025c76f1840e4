"""Vectors as word2vec files and for the Embedding Projector."""

import io
import re
import zipfile
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import THREADS, Array, in_threads
from ..errors import InputError
from ..limits import MAX_VECTOR_BYTES, require_memory
from ..vectors import WordVectors

_NUMBERS_A_TASK = 250_000
_TEXT_BYTES_A_NUMBER = 12
_ADVICE = "Export the embeddings (W, C or their mean) or a table of fewer words."


def write_word2vec(vectors: WordVectors, *, binary: bool = False) -> bytes:
    """Numbers are float32. White space in a word becomes "_", because the format ends a word there."""
    _check_size(vectors, 4 if binary else _TEXT_BYTES_A_NUMBER)
    file = io.BytesIO()
    file.write(f"{len(vectors)} {vectors.dimensions}\n".encode())
    rows = _binary_rows(vectors) if binary else _text_rows(vectors, " ")
    for word, row in zip(_without_spaces(vectors.words), rows):
        file.write(b"%b %b\n" % (word.encode(errors="replace"), row))
    return file.getvalue()


def write_projector(vectors: WordVectors) -> bytes:
    """A zip of vectors.tsv and metadata.tsv. With one column, the Projector wants no header in the latter."""
    _check_size(vectors, _TEXT_BYTES_A_NUMBER)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("vectors.tsv", "w", force_zip64=True) as numbers:
            numbers.writelines(row + b"\n" for row in _text_rows(vectors, "\t"))
        labels = "".join(re.sub(r"[\t\r\n]", " ", word) + "\n" for word in vectors.words)
        archive.writestr("metadata.tsv", labels.encode(errors="replace"))
    return file.getvalue()


def _check_size(vectors: WordVectors, bytes_a_number: int) -> None:
    size = len(vectors) * vectors.dimensions * bytes_a_number
    if size > MAX_VECTOR_BYTES:
        raise InputError(
            f"Written out in full, {len(vectors):,} × {vectors.dimensions:,} numbers would take about "
            f"{size / 1e9:,.1f} GB, and the limit is {MAX_VECTOR_BYTES / 1e9:g} GB. {_ADVICE}"
        )
    require_memory(1.5 * size, "This export", _ADVICE)


def _without_spaces(words: tuple[str, ...]) -> Iterator[str]:
    taken = set(words)
    for word in words:
        joined = re.sub(r"[ \t\r\n]", "_", word)
        while joined != word and joined in taken:
            joined += "_"
        taken.add(joined)
        yield joined


def _blocks(vectors: WordVectors) -> list[range]:
    """Rows in groups that are small even when dense."""
    step = max(1, _NUMBERS_A_TASK // vectors.dimensions)
    return [range(start, min(start + step, len(vectors))) for start in range(0, len(vectors), step)]


def _dense(vectors: WordVectors, rows: range) -> Array:
    return np.ascontiguousarray(vectors.rows(rows), "<f4")


def _binary_rows(vectors: WordVectors) -> Iterator[bytes]:
    return (row.tobytes() for rows in _blocks(vectors) for row in _dense(vectors, rows))


def _text_rows(vectors: WordVectors, separator: str) -> Iterator[bytes]:
    """Each number in the shortest form that reads back as the same float32."""

    def write(rows: range) -> list[bytes]:
        numbers = pc.cast(pa.array(_dense(vectors, rows).ravel()), pa.string())
        offsets = np.arange(len(rows) + 1, dtype=np.int32) * vectors.dimensions
        return (
            pc.binary_join(pa.ListArray.from_arrays(offsets, numbers), separator)
            .cast(pa.binary())
            .to_pylist()
        )

    blocks, step = _blocks(vectors), 4 * THREADS
    for start in range(0, len(blocks), step):
        for lines in in_threads(write, blocks[start : start + step]):
            yield from lines
