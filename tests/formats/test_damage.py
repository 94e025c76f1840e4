"""Whatever is wrong with a file, a reader gives a result or an `InputError`."""

import bz2
import gzip
import io
import lzma
import zipfile
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import core
from core import File, InputError, Layout
from core.formats import column_names, counts_from_cells, sheet_names
from core.formats.project import read_project
from tests.formats.makers import INPUTS, ods, odt, pdf, tarred, typed, word, xlsx, zipped

TABLE = b"word,x,y\na,1,2\nb,3,4\n"
ROWS = [["a", "b", 1.5], ["c", "d", 2]]
PACKED = [xlsx(A=ROWS), ods(ROWS), word(["Some text."]), odt(["Some text."]), zipped({"a.csv": TABLE})]
PACKED.append(File("project.zip", (INPUTS / "version-1.pmilab").read_bytes()))
NOT_UTF_8 = [
    "ratings_utf16.txt",
    "ratings_german_excel.csv",
    "corpus_cp932.txt",
    "vectors_binary_newlines.bin",
]
FILES = [
    *PACKED,
    *(File("a.csv", module.compress(TABLE)) for module in (gzip, bz2, lzma)),
    tarred({"a.csv": TABLE}),
    pdf(["Some text."], ["More."]),
    typed("<html><p>Some <b>text</b><br><pre>a\nb</pre>", "a.html"),
    typed("# Some *text*\n\n| a |\n|-|\n| b |", "a.md"),
    *(File(path.name, path.read_bytes()) for path in sorted(INPUTS.glob("*_control.*"))),
    *(File(name, (INPUTS / name).read_bytes()) for name in NOT_UTF_8),
]
TABLE_READERS = [core.read_counts, core.read_ratings, core.read_analogies, core.read_columns, column_names]
CELLS = st.sampled_from(
    [
        "",
        "a",
        "b",
        "word",
        "w1",
        "1",
        "-2",
        "1,5",
        "1.200",
        "1e999",
        "#",
        "# x",
        ":",
        '"',
        "-",
        "```",
        "Total",
        "\0",
    ]
)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 1, 7, 10**6]), st.binary(max_size=2)), max_size=3
)
seeded = settings(
    derandomize=True,
    max_examples=200,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def edited(data, edits):
    for share, removed, inserted in edits:
        place = int(share * len(data))
        data = data[:place] + inserted + data[place + removed :]
    return data


def read_in_every_way(file, layout):
    for read in TABLE_READERS:
        with suppress(InputError):
            read(file, layout)
    for read in (core.read_corpus, core.read_vectors, sheet_names, lambda file: read_project(file.data)):
        with suppress(InputError):
            read(file)


@seeded
@given(st.sampled_from(FILES), EDITS)
def test_damaged_and_truncated_files(file, edits):
    read_in_every_way(File(file.name, edited(file.data, edits)), Layout())


@seeded
@given(st.sampled_from(PACKED), st.integers(0, 100), EDITS)
def test_sound_archives_with_a_damaged_part(file, choice, edits):
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if "style" not in name}
    name = list(members)[choice % len(members)]
    read_in_every_way(zipped(members | {name: edited(members[name], edits)}, file.name), Layout())


@seeded
@given(
    st.lists(st.lists(CELLS, max_size=6), max_size=6),
    st.sampled_from(",;\t :|"),
    st.builds(
        Layout,
        encoding=st.sampled_from([None, None, None, "utf-16", "hex", "none"]),
        separator=st.sampled_from([None, None, ",", " "]),
        decimal=st.sampled_from([None, ","]),
        header=st.sampled_from([None, True, False]),
        column=st.sampled_from([None, None, "column 2"]),
    ),
)
def test_any_cells_with_any_layout(rows, separator, layout):
    read_in_every_way(typed("\n".join(map(separator.join, rows)), "a.csv"), layout)
    with suppress(InputError):
        counts_from_cells(rows)
