"""The project file: a zip of one JSON file and the user's files, byte for byte. See docs/project-file.md."""

import hashlib
import io
import json
import lzma
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args

from ..errors import InputError
from ..limits import MAX_ARCHIVE_ENTRIES, MAX_VECTOR_BYTES, require_memory
from .cells import Layout
from .sources import File

VERSION = 1
Role = Literal["text", "counts", "vectors", "ratings", "analogies", "columns"]

_INDEX = "project.json"
_FORMAT = "pmilab-project"
_LARGEST_INDEX = 20_000_000


@dataclass(frozen=True, eq=False)
class Material:
    """Files that a user brought at one time, what they are for, and how to read them."""

    role: Role
    files: tuple[File, ...] = field(repr=False)
    layout: Layout = field(default_factory=Layout)
    first_words: int | None = None
    """For vectors: read only so many."""

    @property
    def paths(self) -> list[str]:
        """The files and folders that the user chose."""
        return list(dict.fromkeys(file.name.partition("/")[0] for file in self.files))

    @property
    def name(self) -> str:
        first, *more = self.paths
        return first + (f" and {len(more):,} more" if more else "")

    @cached_property
    def digest(self) -> str:
        """Of the role, names and content. Saved views refer to it, so the recipe is part of the format."""
        digest = hashlib.sha256(self.role.encode())
        for file in self.files:
            digest.update(json.dumps([file.name, len(file.data)]).encode())
            digest.update(file.data)
        return digest.hexdigest()[:32]


@dataclass(frozen=True, eq=False)
class Project:
    materials: tuple[Material, ...]
    page: str
    view: dict[str, Any]
    lesson: tuple[dict[str, Any], ...] = ()
    """The steps of the user's own lesson."""
    view_before_lesson: dict[str, Any] | None = None
    """If it was saved during a lesson, what leaving that lesson brings back."""


def write_project(project: Project) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        materials = []
        for number, material in enumerate(project.materials):
            for place, file in enumerate(material.files):
                archive.writestr(f"files/{number}/{place}", file.data)
            materials.append(
                {
                    "role": material.role,
                    "names": [file.name for file in material.files],
                    "layout": asdict(material.layout),
                    "first_words": material.first_words,
                }
            )
        index = {"format": _FORMAT, "version": VERSION, "page": project.page, "view": project.view}
        index |= {"lesson": project.lesson, "view_before_lesson": project.view_before_lesson}
        archive.writestr(_INDEX, json.dumps(index | {"materials": materials}, indent=1))
    return packed.getvalue()


def read_project(data: bytes) -> Project:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _read_index(archive)
            entries = enumerate(_typed(index["materials"], list))
            materials = tuple(_read_material(archive, number, entry) for number, entry in entries)
        lesson = tuple(_typed(step, dict) for step in _typed(index["lesson"], list))
        before = _typed(index.get("view_before_lesson"), dict | None)
        return Project(materials, _typed(index["page"], str), _typed(index["view"], dict), lesson, before)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError) as error:
        raise InputError("This is not a project file, or it is damaged: it cannot be unpacked.") from error
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("This project file is damaged: a part is missing or malformed.") from error


def _read_index(archive: zipfile.ZipFile) -> dict[str, Any]:
    if _INDEX not in archive.namelist():
        raise InputError(f"This is not a project file: it has no {_INDEX}.")
    size = sum(entry.file_size for entry in archive.infolist())
    too_many = len(archive.infolist()) > MAX_ARCHIVE_ENTRIES
    if too_many or size > MAX_VECTOR_BYTES or archive.getinfo(_INDEX).file_size > _LARGEST_INDEX:
        raise InputError("This project file is past the limits of size. Save it with fewer files.")
    require_memory(2 * size, "Opening this project", "Close other programs.")
    index = _typed(json.loads(archive.read(_INDEX)), dict)
    if index.get("format") != _FORMAT:
        raise InputError("This is not a project file of PMI Lab.")
    if _typed(index["version"], int) > VERSION:
        raise InputError(
            f"This project file has version {index['version']}, and this PMI Lab reads up to {VERSION}. "
            "Update PMI Lab."
        )
    return index


def _read_material(archive: zipfile.ZipFile, number: int, entry: dict[str, Any]) -> Material:
    names = [_typed(name, str) for name in _typed(entry["names"], list)]
    if entry["role"] not in get_args(Role) or not names:
        raise ValueError(entry["role"])
    files = tuple(File(name, archive.read(f"files/{number}/{place}")) for place, name in enumerate(names))
    choices = _typed(entry["layout"], dict).items()
    typed = {name: _typed(value, (bool if name == "header" else str) | None) for name, value in choices}
    try:
        layout = Layout(**typed)
    except InputError as error:  # Its advice is for someone who chose the layout.
        raise ValueError(typed) from error
    first_words = _typed(entry["first_words"], int | None)
    if first_words is not None and first_words < 1:
        raise ValueError(first_words)
    return Material(entry["role"], files, layout, first_words)


def _typed(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value
