"""The running text of a PDF, which knows only lines and pages."""

import re
import threading
from collections import Counter
from statistics import median

from ..errors import InputError
from ..phrases import listed
from ..progress import Progress
from .decoding import unify_line_ends
from .notes import quoted
from .sources import damaged

_PAGE_NUMBER = re.compile(r"\W{0,3}\d{1,4}\W{0,3}")
# PDFium puts one of these marks in place of a hyphen at a line end.
_DIVIDED_WORD = re.compile(r"(?<!\w)(\w*)[\x02\ufffe]\n?(\w*)(\S*)[ \n]?")
_HYPHENATED = re.compile(r"\b(?=(\w+-\w+))")
_UNSPACED = "[\u0e00-\u0e7f\u3001-\u30ff\u4e00-\u9fff\uff01-\uff1f]"
_BREAK_IN_UNSPACED = re.compile(f"\n(?<={_UNSPACED}\n)(?={_UNSPACED})")
# PDFium may be used by one thread at a time, and each browser session has its own.
_PDFIUM = threading.Lock()


def pdf_text(data: bytes, name: str, progress: Progress) -> tuple[str, list[str]]:
    """The text layer without page numbers and running heads, with divided words joined; and notes."""
    texts = _page_texts(data, name, progress)
    if not any(texts):
        raise InputError(f"“{name}” has no text layer; it may be a scan. Run text recognition (OCR) on it.")
    notes = [f"Pages without a text layer: {texts.count(''):,} of {len(texts):,}."] if "" in texts else []
    pages = [[line.strip() for line in text.split("\n")] for text in _with_words_joined(texts) if text]
    if heads := _cut_margins(pages):
        notes.append(f"Cut as running heads or feet: {listed(map(quoted, heads), 5)}.")
    text = "\n".join(line for page in pages if page for line in _with_paragraph_ends(page))
    return _BREAK_IN_UNSPACED.sub("", text), notes


def _page_texts(data: bytes, name: str, progress: Progress) -> list[str]:
    import pypdfium2

    texts = []
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            for number, page in enumerate(pdf):
                progress(number / len(pdf), f"Reading {name}")
                texts.append(unify_line_ends(page.get_textpage().get_text_range()).strip())
                page.close()
    except pypdfium2.PdfiumError as error:
        raise damaged(name, "PDF") from error
    return texts


def _with_words_joined(texts: list[str]) -> list[str]:
    """A hyphen at a line end stays before a capital or a digit, or if the word has it elsewhere too."""
    hyphenated = {pair.lower() for text in texts for pair in _HYPHENATED.findall(text)}

    def joined(divided: re.Match[str]) -> str:
        left, right, rest = divided.groups()
        starts_anew = right[:1].isdigit() or right.istitle()
        stays = starts_anew or f"{left}-{right}".lower() in hyphenated
        return f"{left}{'-' * stays}{right}{rest}\n"

    return [_DIVIDED_WORD.sub(joined, text) for text in texts]


def _cut_margins(pages: list[list[str]]) -> list[str]:
    """Remove page numbers, and lines that begin or end many pages; return the latter."""
    heads: dict[str, str] = {}
    # Twice, because a head and a page number may follow each other.
    for edge in (0, -1, 0, -1):
        edges = [(page, re.sub(r"\d+", "0", page[edge])) for page in pages if len(page) > 1]
        counts = Counter(form for _, form in edges)
        for page, form in edges:
            if _PAGE_NUMBER.fullmatch(page[edge]):
                page.pop(edge)
            elif counts[form] >= max(3, 0.4 * len(pages)):  # Left and right pages may have different ones.
                heads.setdefault(form, page.pop(edge))
    return list(heads.values())


def _with_paragraph_ends(lines: list[str]) -> list[str]:
    """A line that stops far short of the others is a heading or the last of its paragraph."""
    usual = median(map(len, lines))
    return [line + "\n" * (len(line) < 0.7 * usual) for line in lines]
