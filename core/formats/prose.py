"""The running text of HTML, Markdown, Word and OpenDocument files. A blank line ends a paragraph."""

import io
import re
import zipfile
from collections.abc import Iterable
from typing import Any

from ..limits import require_memory
from .decoding import unify_line_ends
from .sources import damaged

_ADVICE = "Split the file, or save it as plain text."
_HTML_HIDDEN = ("head", "script", "style", "template", "noscript", "svg", "nav", "rt", "rp", "select")
_HTML_BLOCKS = {
    *("address", "article", "aside", "blockquote", "button", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"),
    *("main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*?\n(---|\.\.\.)\n", re.DOTALL)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_WORD_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODF_MARKS = {"p": "\n\n", "h": "\n\n", "line-break": "\n", "tab": " ", "s": " "}
_ODF_COMMENT = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}annotation"
_GUTENBERG_MARK = re.compile(r"\*\*\* ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*", re.I)
_GUTENBERG_CLOSING = re.compile(r"\nEnd of (the |this )?Project Gutenberg.{0,300}\Z", re.I | re.DOTALL)


def html_text(markup: str, *, keep_lines: bool = False) -> str:
    """What a browser shows, without menus and pronunciation aids."""
    from lxml import etree

    require_memory(4 * len(markup) + 300 * markup.count("<"), "Reading this markup", _ADVICE)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None
    if root is None:
        return ""
    etree.strip_elements(root, *_HTML_HIDDEN, with_tail=False)
    # Unicode's line and paragraph separators stand for breaks, unlike the source's line ends.
    parts, open_pre = [], int(keep_lines)
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, is_start = element.tag, event == "start"
        open_pre += (tag == "pre") * (1 if is_start else -1)
        text = (element.text if is_start else element.tail) or ""
        if tag in _HTML_BLOCKS:
            parts.append("\u2029")
        elif tag == "br" and not is_start:
            text = "\u2028" + text.lstrip("\n")
        parts.append(text if open_pre else text.replace("\n", " "))
    return _paragraphs("".join(parts).split("\u2029"))


def markdown_text(markdown: str) -> str:
    import cmarkgfm

    require_memory(8 * len(markdown) + 700 * sum(map(markdown.count, "*_[`\n")), "Reading Markdown", _ADVICE)
    # The HTML is only taken apart again, so raw HTML may pass.
    markup = cmarkgfm.markdown_to_html_with_extensions(
        _FRONT_MATTER.sub("", markdown), cmarkgfm.Options.CMARK_OPT_UNSAFE, ["table", "strikethrough"]
    )
    return html_text(markup, keep_lines=True)


def docx_text(data: bytes, name: str) -> str:
    """The body with its tables and text boxes, and with tracked changes accepted."""
    import docx
    from lxml import etree

    try:
        body = docx.Document(io.BytesIO(data)).element.body
    except Exception as error:  # Each layer of the library has errors of its own.
        raise damaged(name, "Word file") from error
    etree.strip_elements(body, _WORD_FALLBACK, *(_WORD + tag for tag in ("del", "moveFrom", "pPr", "rt")))
    marks = {_WORD + tag: mark for tag, mark in _WORD_MARKS.items()}
    parts = (marks.get(element.tag) or element.text or "" for element in body.iter(_WORD + "t", *marks))
    return _paragraphs("".join(parts).split("\n\n"))


def odt_text(data: bytes, name: str) -> str:
    from lxml import etree

    try:
        content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
        root: Any = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except Exception as error:
        raise damaged(name, "document") from error
    etree.strip_elements(root, _ODF_COMMENT, _ODF + "note", _ODF + "tracked-changes", with_tail=False)
    for tag, mark in _ODF_MARKS.items():
        for element in root.iter(_ODF + tag):
            element.tail = mark + (element.tail or "")
    return _paragraphs("".join(root.itertext()).split("\n\n"))


def cut_gutenberg_frame(text: str) -> tuple[str, list[str]]:
    """What stands between Project Gutenberg's START and END lines, for each book in the text; and a note."""
    kept, start, is_open = [], 0, True
    for number, mark in enumerate(_GUTENBERG_MARK.finditer(text)):
        is_end = mark[1].upper() == "END"
        if is_open and (is_end or number):
            kept.append(_GUTENBERG_CLOSING.sub("", text[start : mark.start()].rstrip()))
        start, is_open = mark.end(), not is_end
    if not start:
        return text, []
    book = "\n\n".join(part.strip() for part in [*kept, text[start:] if is_open else ""]).strip()
    return book, ["Project Gutenberg's header and licence were cut."]


def _paragraphs(blocks: Iterable[str]) -> str:
    return unify_line_ends("\n\n".join(filter(None, map(str.strip, blocks))))
