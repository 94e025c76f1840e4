"""What a model is made from, and how each of a user's files is read."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import core
from core import samples
from core.formats.project import Material
from core.lines import LineReading
from core.progress import Progress, part

from .options.settings import LINES, SOURCES, settings_of
from .options.shared import OWN

SOURCE_ROLES = ("text", "counts", "vectors")


def id_of(material: Material) -> str:
    return OWN + material.digest


def key_of(material: Material) -> Hashable:
    return material.digest, material.layout, material.first_words


def read(material: Material, progress: Progress) -> Any:
    """Documents, `WordVectors`, `Ratings`, `Analogies` or `Columns`, as its role says."""
    layout, first = material.layout, material.files[0]
    if material.role == "text":
        files = list(material.files)
        return core.read_documents(files, encoding=layout.encoding, column=layout.column, progress=progress)
    if material.role == "vectors":
        return core.read_vectors(
            first, limit=material.first_words, encoding=layout.encoding, progress=progress
        )
    return getattr(core, f"read_{material.role}")(first, layout)


@dataclass(frozen=True, eq=False)
class Recipe:
    sources: tuple[str | Material, ...]
    """Names of built-in texts, and the user's own. A count table or a vector file stands alone."""
    lines: LineReading
    settings: core.Settings

    @classmethod
    def of(cls, view: Mapping[str, Any], materials: Mapping[str, Material]) -> "Recipe":
        ids = list(dict.fromkeys(SOURCES.of(view)))
        own = [materials.get(name) for name in ids if name.startswith(OWN)]
        if not all(material and material.role in SOURCE_ROLES for material in own):
            raise core.InputError(
                "This rests on a file that is not here. Add it again, or open its project file."
            )
        if len(ids) > 1 and any(material and material.role != "text" for material in own):
            raise core.InputError("A count table or a vector file cannot be combined. Keep one source.")
        lines: Any = LINES.of(view)
        return cls(tuple(materials.get(name, name) for name in ids), lines, settings_of(view))

    @property
    def names(self) -> list[str]:
        return [samples.TEXTS[source] if isinstance(source, str) else source.name for source in self.sources]

    @property
    def is_private(self) -> bool:
        return any(isinstance(source, Material) for source in self.sources)

    @property
    def source_key(self) -> Hashable:
        return tuple(
            source if isinstance(source, str) else key_of(source) for source in self.sources
        ), self.lines

    @property
    def key(self) -> Hashable:
        return self.source_key, self.settings

    def load(self, progress: Progress) -> core.Corpus | core.WordVectors:
        documents: list[core.Document] = []
        for source in self.sources:
            reading = part(progress, 0, 0.4)
            loaded = samples.documents(source, reading) if isinstance(source, str) else read(source, reading)
            if isinstance(loaded, core.WordVectors):
                return loaded
            documents += loaded
        return core.Corpus.from_documents(documents, lines=self.lines, progress=part(progress, 0.4, 1))

    def describe(self, used: core.Settings) -> str:
        """The lines that exports carry."""
        settings = ", ".join(f"{name}={value}" for name, value in used.as_dict().items() if value is not None)
        return f"Sources: {' + '.join(self.names)}\nSettings: {settings}"
