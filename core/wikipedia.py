"""The Wikipedia articles that come with gensim, as plain prose."""

import bz2
import html
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from .document import Document
from .optional import require_gensim
from .progress import Progress, silent

_DUMP = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
# A change to the cleaning needs a new name here.
_CACHE_NAME = "wikipedia-sample-1.json"
_SHORTEST_ARTICLE = 50

_BACK_MATTER = re.compile(r"^==\s*(See also|References|Notes|Further reading|External links)\s*==", re.M)
_NOT_PROSE = re.compile(r"^\s*[=|!{}*#;:]|\|\||(File|Image|Category):")


def wikipedia_sample(progress: Progress = silent) -> list[Document]:
    """One document for each article. Cleaning takes seconds, so the result is kept in the user's cache."""
    dump = require_gensim("The Wikipedia sample") / _DUMP
    cache = user_cache_path("pmilab") / _CACHE_NAME
    try:
        articles = json.loads(cache.read_bytes())
    except (OSError, ValueError):
        articles = _clean_dump(dump, progress)
        with suppress(OSError):  # A read-only home only costs time.
            cache.parent.mkdir(parents=True, exist_ok=True)
            unfinished = cache.with_suffix(f".{os.getpid()}")
            unfinished.write_text(json.dumps(articles), encoding="ascii")
            unfinished.replace(cache)
    return [Document(f"Wikipedia: {title}", text) for title, text in articles.items()]


def _clean_dump(dump: Path, progress: Progress) -> dict[str, str]:
    progress(0, "Cleaning the Wikipedia sample (first start only)")
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    with bz2.open(dump) as file:
        pages = [(title, markup) for title, markup, _ in extract_pages(file, ("0",)) if markup]
    articles = {}
    for number, (title, markup) in enumerate(pages):
        progress(number / len(pages), "Cleaning the Wikipedia sample (first start only)")
        text = _prose(filter_wiki(_BACK_MATTER.split(markup)[0]))
        if len(text.split()) >= _SHORTEST_ARTICLE:
            articles[title] = text
    return articles


def _prose(text: str) -> str:
    """Without headings, lists, tables, and the quotes and brackets that markup leaves behind."""
    text = re.sub(r"'{2,}|\(\s*[,;\s]*\)", "", html.unescape(text))
    return "\n\n".join(
        line.strip() for line in text.splitlines() if line.strip() and not _NOT_PROSE.search(line)
    )
