"""Whether a line end ends a sentence, or is only where the text was wrapped."""

from typing import Literal

import numpy as np

from .arrays import Array

LineReading = Literal["auto", "wrapped", "sentences"]

_WRAP_WIDTHS = (35, 140)


def find_wrapped(widths: Array, ends_sentence: Array, document_of: Array, has_punctuation: Array) -> Array:
    """For each document, whether it is hard-wrapped prose.

    The first three arguments have one entry for each line that another line follows directly. Wrapping
    leaves those lines about equally wide, and few of them happen to end where a sentence does.
    """
    documents = len(has_punctuation)
    lines = np.bincount(document_of, minlength=documents)
    if not len(widths):
        return lines > 0
    by_width = widths[np.lexsort((widths, document_of))]
    middle = np.minimum(np.cumsum(lines) - (lines + 1) // 2, len(widths) - 1)
    usual = by_width[middle]
    deviation = np.abs(widths / usual[document_of] - 1)

    def share(of_lines: Array) -> Array:
        return np.bincount(document_of, of_lines, documents) / np.maximum(lines, 1)

    # Without full stops, a few lines of like width are more likely a list of sentences.
    # So are lines of the very same width, which wrapping hardly ever leaves.
    is_ragged_block = (lines >= 20) & (share(deviation <= 0.12) >= 0.95) & (share(deviation == 0) < 0.9)
    even = np.where(has_punctuation, share(deviation <= 0.25) >= 0.6, is_ragged_block)
    plausible = (usual >= _WRAP_WIDTHS[0]) & (usual <= _WRAP_WIDTHS[1])
    return (lines > 0) & plausible & even & (share(ends_sentence) < 0.5)
