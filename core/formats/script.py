"""A few lines of Python that build a model again."""

from collections.abc import Sequence
from dataclasses import asdict

from ..settings import Settings
from .project import Material

_IMPORT = "# Needs `pip install .` in PMI Lab's folder.\nfrom pmilab import core"


def write_script(
    sources: Sequence[str | Material], lines: str, settings: Settings, kind: str | None = None
) -> str:
    """Sources are names of built-in texts, or files, which the script expects in its working folder."""
    texts = [source for source in sources if isinstance(source, str) or source.role == "text"]
    if texts:
        reading = "" if lines == "auto" else f", lines={lines!r}"
        loading = [f"documents {'+=' if n else '='} {_reader(source)}" for n, source in enumerate(texts)]
        loading.append(f"source = core.Corpus.from_documents(documents{reading})")
    else:
        loading = [f"source = {_reader(sources[0])}"]
    changed = "".join(f"\n    {name}={value!r}," for name, value in settings.changes_from(Settings()).items())
    building = [
        f"settings = core.Settings({changed}{changed and chr(10)})",
        "model = core.build(source, settings)",
    ]
    choosing = f"vectors = model.vectors({repr(kind) if kind else ''})"
    return "\n".join([_IMPORT, "", *loading, *building, choosing, ""])


def _reader(source: str | Material) -> str:
    if isinstance(source, str):
        return f"core.samples.documents({source!r})"
    names, layout = source.paths, source.layout
    if source.role == "counts":
        return f"core.read_counts({names[0]!r}, core.Layout({_keywords(asdict(layout))[2:]}))"
    if source.role == "vectors":
        options = _keywords({"limit": source.first_words, "encoding": layout.encoding})
        return f"core.read_vectors({names[0]!r}{options})"
    return (
        f"core.read_documents({names!r}{_keywords({'encoding': layout.encoding, 'column': layout.column})})"
    )


def _keywords(values: dict[str, object]) -> str:
    return "".join(f", {name}={value!r}" for name, value in values.items() if value is not None)
