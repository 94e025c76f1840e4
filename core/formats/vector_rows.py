"""The rows of a vector file, parsed block by block."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import THREADS, Array, in_threads
from .sources import BLOCK

# Small enough to stay in the processor's cache between the copies.
_BINARY_BLOCK = 250_000


@dataclass
class Part:
    """The vectors of a stretch of the file."""

    words: list[bytes]
    matrix: Array
    """It may have spare rows at its end."""
    lines: int = 0
    skipped: list[int] = field(default_factory=list)
    """Lines that are not a word and its numbers, counted from the start of the stretch."""

    def extend(self, following: Part) -> None:
        start, end = len(self.words), len(self.words) + len(following.words)
        if end > len(self.matrix):
            self.matrix.resize((end + end // 8, self.matrix.shape[1]), refcheck=False)
        self.matrix[start:end] = following.matrix
        self.words += following.words
        self.skipped += [self.lines + line for line in following.skipped]
        self.lines += following.lines


def binary_parts(block: bytes, stream: IO[bytes], dimensions: int) -> Iterator[Part]:
    size = 4 * dimensions
    # The second branch takes the unfinished record at the end of the block.
    record = re.compile(rb"([^ ]* ).{%d}|.+" % size, re.DOTALL)
    while block and len(block) < 2 * BLOCK:
        if labels := list(filter(None, record.findall(block))):
            ends = np.cumsum(np.fromiter(map(len, labels), np.intp, len(labels)) + size)
            rows = sliding_window_view(np.frombuffer(block, np.uint8), size)[ends - size]
            yield Part(b"".join(labels).replace(b"\n", b"").split(b" ")[:-1], rows.view("<f4"))
            block = block[ends[-1] :]
        more = stream.read(_BINARY_BLOCK)
        block = more and block + more


def text_parts(start: bytes, stream: IO[bytes], dimensions: int) -> Iterator[Part]:
    blocks = [start + stream.readline(BLOCK)]
    while blocks:
        yield from in_threads(lambda block: _parse_text(block, dimensions), blocks)
        blocks = [block + stream.readline(BLOCK) for _ in range(THREADS) if (block := stream.read(BLOCK))]


def _parse_text(block: bytes, dimensions: int) -> Part:
    """Lines with one space before each number are parsed in bulk; others are brought into that form first."""
    lines = block.splitlines()
    try:
        words, _, numbers = zip(*(line.rstrip().partition(b" ") for line in lines))
        return Part(list(words), _parse_numbers(list(numbers), dimensions), len(lines))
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
    return Part(tidy_words, _parse_numbers(tidy_numbers, dimensions), len(lines), skipped)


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
