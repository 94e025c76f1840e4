"""Files of any kind as named documents."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..corpus import Corpus
from ..document import Document
from ..errors import InputError
from ..limits import MAX_TEXT_BYTES, within_memory
from ..lines import LineReading
from ..phrases import listed
from ..progress import Progress, part, silent
from . import prose
from .cells import Layout, read_cells
from .decoding import decode, unify_line_ends
from .notes import quoted
from .numbers import as_text
from .pdf import pdf_text
from .sources import Entry, File, Source, list_entries, office_kind, suffix, too_much_text
from .table import find_table

_NOT_TEXT = re.compile(
    r"\.(png|jpe?g|gif|svg|webp|bmp|tiff?|heic|ico|mp[34]|m4a|wav|mov|avi|css|js|[ot]tf|woff2?|opf|ncx|exe)"
)
_LESS_TEXT_THAN_BYTES = (".pdf", ".docx", ".odt", ".xlsx", ".ods")
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
_OTHER_FORMATS = {"doc": "an old Word file", "slides": "a presentation", "rtf": "an RTF file"}


def read_corpus(
    sources: Source | Iterable[Source],
    *,
    encoding: str | None = None,
    column: str | None = None,
    lines: LineReading = "auto",
    progress: Progress = silent,
) -> Corpus:
    """Read files, folders or archives, and cut their text into words and sentences."""
    documents = read_documents(sources, encoding=encoding, column=column, progress=part(progress, 0, 0.3))
    return Corpus.from_documents(documents, lines=lines, progress=part(progress, 0.3, 1))


@within_memory()
def read_documents(
    sources: Source | Iterable[Source],
    *,
    encoding: str | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> list[Document]:
    """One document for each file. `column` names the text column of tables.

    A file that cannot be read is an error if it was named, and a note if it was in a folder or archive.
    """
    sources = [sources] if isinstance(sources, str | Path | File) else sources
    entries = [entry for source in sources for entry in list_entries(source)]
    is_other = [entry.is_member and bool(_NOT_TEXT.fullmatch(suffix(entry.name))) for entry in entries]
    skipped = [f"“{entry.name}” is not text." for entry, other in zip(entries, is_other) if other]
    entries = [entry for entry, other in zip(entries, is_other) if not other]
    _check_stated_sizes(entries)

    documents, room, layout = [], MAX_TEXT_BYTES, Layout(encoding=encoding, column=column)
    for number, entry in enumerate(entries):
        step = part(progress, number / len(entries), (number + 1) / len(entries))
        step(0, f"Reading {entry.name}")
        is_dense = suffix(entry.name) not in _LESS_TEXT_THAN_BYTES
        data = entry.read(room if is_dense else MAX_TEXT_BYTES)
        try:
            text, notes = _extract(File(entry.name, data), layout, step)
        except InputError as error:
            if not entry.is_member:
                raise
            skipped.append(str(error))
            continue
        if (room := room - (len(data) if is_dense else len(text))) < 0:
            raise too_much_text(entry.name)
        text, frame_notes = prose.cut_gutenberg_frame(text)
        if text and not text.isspace():
            documents.append(Document(entry.name, text, (*notes, *frame_notes)))
        else:
            skipped.append(f"“{entry.name}” is empty.")

    reasons = " ".join(skipped[:10]) + (f" And {len(skipped) - 10:,} more." if len(skipped) > 10 else "")
    if not documents:
        raise InputError(f"There is no text to read. {reasons or 'Choose at least one file.'}")
    if skipped:
        documents[0] = replace(documents[0], notes=(*documents[0].notes, f"Other files left out: {reasons}"))
    return documents


def _check_stated_sizes(entries: list[Entry]) -> None:
    """Refuse too much text before any of it is unpacked."""
    total = 0
    for entry in entries:
        total += 0 if suffix(entry.name) in _LESS_TEXT_THAN_BYTES else entry.size
        if total > MAX_TEXT_BYTES:
            raise too_much_text(entry.name)


def _extract(file: File, layout: Layout, progress: Progress) -> tuple[str, list[str]]:
    """The text of one file, and notes on how it was read."""
    name, data, ending = file.name, file.data, suffix(file.name)
    kind = "rtf" if data.startswith(b"{\\rtf") else office_kind(data, name)
    if kind in _OTHER_FORMATS:
        raise InputError(f"“{name}” is {_OTHER_FORMATS[kind]}. Save it as .docx, PDF or plain text.")
    if kind == "docx":
        return prose.docx_text(data, name), []
    if kind == "odt":
        return prose.odt_text(data, name), []
    if data.startswith(b"%PDF-") or (ending == ".pdf" and data):
        return pdf_text(data, name, progress)
    if kind == "workbook" or (ending in (".csv", ".tsv") and data.strip()):
        return _text_column(file, layout)
    text, notes = decode(data, name, layout.encoding)
    if ending in (".html", ".htm", ".xhtml") or _HTML_START.match(text):
        return prose.html_text(text), notes
    if ending in (".md", ".markdown"):
        return prose.markdown_text(text), notes
    return text, notes


def _text_column(file: File, layout: Layout) -> tuple[str, list[str]]:
    """Each cell of the column is a paragraph. Unless one is named, it is the column with the most letters."""
    table = find_table(read_cells(file, layout, prose=True), layout)
    if layout.column is None:
        sample = [row.cells for row in table.rows[:1000]]
        letters = [sum(c.isalpha() for cell in cells for c in as_text(cell)[:500]) for cells in zip(*sample)]
        column = letters.index(max(letters))
    else:
        column = table.column(layout.column)
    text = "\n\n".join(filter(None, (as_text(row.cells[column]) for row in table.rows)))
    others = [quoted(name) for n, name in enumerate(table.names) if n != column]
    note = f"Text column: {quoted(table.names[column])}" + (f", not {listed(others, 5)}." if others else ".")
    return unify_line_ends(text), [*table.notes(note)]
