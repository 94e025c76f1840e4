"""Where bytes come from: paths, uploads, folders, archives and compressed files."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from ..errors import InputError
from ..limits import MAX_ARCHIVE_ENTRIES, MAX_TEXT_BYTES, require_memory

BLOCK = 4_000_000

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_OFFICE_PARTS = {
    "word/document.xml": "docx",
    "word/document2.xml": "docx",
    "xl/workbook.xml": "workbook",
    "xl/workbook.bin": "workbook",
    "ppt/presentation.xml": "slides",
}
_OPEN_DOCUMENTS = {b"text": "odt", b"spreadsheet": "workbook", b"presentation": "slides"}
_JUNK = re.compile(
    r"(^|/)(__MACOSX/|META-INF/|\.[^./]|~\$|(Thumbs\.db|desktop\.ini|mimetype|Icon\r)$)", re.IGNORECASE
)
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_DEEPEST_NESTING = 4


@dataclass(frozen=True)
class File:
    """An upload or pasted text. It is never written to disk."""

    name: str
    data: bytes = field(repr=False)


Source = str | Path | File


class Opened(NamedTuple):
    stream: IO[bytes]
    likely_size: Callable[[], float]
    """After unpacking, judged by how well the part that has been read was compressed."""


@dataclass(frozen=True)
class Entry:
    """One file that is not read yet."""

    name: str
    size: int
    """As the folder or archive states it. A compressed file unpacks to more."""
    open_packed: Callable[[], IO[bytes]]
    is_member: bool = False
    """Whether it was found in a folder or archive, and not named by the user."""
    depth: int = 0

    @contextmanager
    def open(self) -> Iterator[Opened]:
        """The bytes, uncompressed as they are read."""
        with _reading(self.name), ExitStack() as stack:
            stream = packed = stack.enter_context(self.open_packed())
            start = packed.read(10)
            packed.seek(0)
            for signature, unpack in _COMPRESSIONS.items():
                if re.match(signature, start):
                    stream = stack.enter_context(unpack(packed))
            yield Opened(stream, lambda: self.size * stream.tell() / max(1, packed.tell()))

    def read(self, room: int = MAX_TEXT_BYTES) -> bytes:
        """All bytes. Unpacking stops as soon as they are, or are clearly going to be, more than `room`."""
        if self.size > room:
            raise too_much_text(self.name)
        gathered = io.BytesIO()
        with self.open() as (stream, likely_size):
            while block := stream.read(BLOCK):
                gathered.write(block)
                size = max(self.size, gathered.tell(), 0.8 * likely_size() * (gathered.tell() > 3 * BLOCK))
                if size > room:
                    raise too_much_text(self.name)
                require_memory(3 * size - gathered.tell(), f"Reading “{self.name}”", "Use a smaller file.")
        return gathered.getvalue()


def suffix(name: str) -> str:
    """The ending that says what a file holds: ".csv" for "a.CSV.gz"."""
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix


def too_much_text(name: str) -> InputError:
    return InputError(
        f"With “{name}” the input comes to more than {MAX_TEXT_BYTES / 1e6:,.0f} MB after unpacking, "
        "which is the limit. Use fewer or shorter files."
    )


def damaged(name: str, kind: str = "file") -> InputError:
    return InputError(
        f"“{name}” cannot be read: the {kind} is damaged, incomplete or protected by a password. "
        "Save or download it again, without a password."
    )


def list_entries(source: Source) -> list[Entry]:
    """The files of a source in the order of their names, with folders and archives opened."""
    if isinstance(source, File):
        # A browser uploads a folder as single files, each with its path for a name.
        is_member = "/" in source.name
        entry = Entry(source.name, len(source.data), partial(io.BytesIO, source.data), is_member)
        return [] if is_member and _JUNK.search(source.name) else _expand(entry)
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"There is no file or folder “{source}”. Check the path.")
    if not path.is_dir():
        return _expand(_on_disk(path, path.name))
    found: list[Entry] = []
    for inner in path.rglob("*"):
        name = inner.relative_to(path).as_posix()
        if not _JUNK.search(name) and inner.is_file():
            found.append(_on_disk(inner, name))
            _check_count(len(found), path.name)
    return _members(found, path.name, 0)


def only_entry(source: Source) -> Entry:
    """The one file of a source that is to hold a table or vectors."""
    entries = list_entries(source)
    wanted = [entry for entry in entries if not re.search(r"(^|/)(readme|licen[cs]e)", entry.name.lower())]
    if len(entries) == 1 or len(wanted) == 1:
        return (wanted or entries)[0]
    names = ", ".join(entry.name for entry in entries[:5]) + (", …" if len(entries) > 5 else "")
    raise InputError(f"There are {len(entries):,} files here ({names}). Unpack them and choose one.")


def office_kind(data: bytes, name: str) -> str:
    """Which of "docx", "odt", "workbook", "slides" and "doc" the bytes are; empty if none."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "doc" if "WordDocument".encode("utf-16-le") in data else "workbook"
    if not data.startswith(b"PK\x03\x04"):
        return ""
    with _reading(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(info.file_size for info in archive.infolist() if info.filename.endswith((".xml", ".bin")))
        if size > MAX_TEXT_BYTES:
            raise too_much_text(name)
        require_memory(10 * size, f"Reading “{name}”", "Save it as plain text or CSV.")
        return _office_kind(archive)


def _office_kind(archive: zipfile.ZipFile) -> str:
    names = set(archive.namelist())
    if {"mimetype", "content.xml"} <= names:
        with archive.open("mimetype") as stream:
            return _OPEN_DOCUMENTS.get(stream.read(100).rpartition(b".")[2].strip(), "")
    return next((kind for part, kind in _OFFICE_PARTS.items() if part in names), "")


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"“{name}” may not be read. Close it in other programs or copy it.") from error
    except _DAMAGE as error:
        raise damaged(name) from error


def _on_disk(path: Path, name: str) -> Entry:
    return Entry(name, path.stat().st_size, lambda: path.open("rb"))


def _expand(entry: Entry) -> list[Entry]:
    """The members of an archive; any other file as it is."""
    if entry.is_member and suffix(entry.name) not in (".zip", ".tar", ".tgz"):
        return [entry]
    with entry.open() as (stream, _):
        start = stream.read(512)
    is_zip = start.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    if not is_zip and start[257:263] not in (b"ustar\x00", b"ustar "):
        return [entry]
    if entry.depth >= _DEEPEST_NESTING:
        raise InputError(f"“{entry.name}” lies too deep in other archives. Unpack them first.")
    members = _zip_members(entry) if is_zip else _tar_members(entry)
    return [entry] if members is None else _members(members, entry.name, entry.depth + 1)


def _zip_members(entry: Entry) -> list[Entry] | None:
    """None for a document or workbook, which are zip files too."""
    with entry.open() as (stream, _), zipfile.ZipFile(stream) as archive:
        if _office_kind(archive):
            return None
        listed = [info for info in archive.infolist() if not info.is_dir()]
        _check_count(len(listed), entry.name)
        require_memory(entry.size, f"Opening “{entry.name}”", "Unpack it and choose what you need.")
        stream.seek(0)
        # In memory, the archive can stay open for its members and needs no closing.
        kept = zipfile.ZipFile(io.BytesIO(stream.read()))
    return [Entry(info.filename, info.file_size, partial(kept.open, info)) for info in listed]


def _tar_members(entry: Entry) -> list[Entry]:
    members, size = [], 0
    with entry.open() as (stream, _), tarfile.open(fileobj=stream, mode="r|") as archive:
        for count, info in enumerate(archive, 1):
            _check_count(count, entry.name)
            if (size := size + info.size) > MAX_TEXT_BYTES:
                raise too_much_text(entry.name)
            if info.isfile() and (member := archive.extractfile(info)):
                require_memory(info.size, f"Opening “{entry.name}”", "Unpack it and choose what you need.")
                members.append(Entry(info.name, info.size, partial(io.BytesIO, member.read())))
    return members


def _members(found: list[Entry], container: str, depth: int) -> list[Entry]:
    members: list[Entry] = []
    for entry in sorted(found, key=lambda entry: _natural_order(entry.name)):
        if not _JUNK.search(entry.name):
            members += _expand(replace(entry, is_member=True, depth=depth))
            _check_count(len(members), container)
    if not members:
        raise InputError(f"“{container}” holds no files.")
    return members


def _natural_order(name: str) -> list[str]:
    """Chapter 2 comes before chapter 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.lower())]


def _check_count(count: int, container: str) -> None:
    if count > MAX_ARCHIVE_ENTRIES:
        raise InputError(
            f"“{container}” holds more than {MAX_ARCHIVE_ENTRIES:,} files, which is the limit. "
            "Join small files into larger ones."
        )
