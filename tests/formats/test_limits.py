import gzip
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import psutil
import pytest
from scipy import sparse

import core
from core import File, InputError, limits
from core.formats import write_word2vec
from tests.formats.makers import INPUTS, saved, typed, zipped


def test_text_past_the_limit_is_refused_before_it_is_unpacked(tmp_path):
    # Its checksum is wrong, so a reader that went on to the end would report damage.
    packed = (gzip.compress(b"a " * 500_000) * 400)[:-8] + bytes(8)
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(limits.MAX_TEXT_BYTES + 1)
    for source in (File("a.gz", packed), tmp_path / "large.txt"):
        with pytest.raises(InputError, match=r"more than 200 MB.*Use fewer or shorter files"):
            core.read_documents(source)


def test_the_members_of_an_archive_count_together():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in "abc":
            archive.writestr(name, "text")
            archive.getinfo(name).file_size = 70_000_000
    with pytest.raises(InputError, match="more than 200 MB"):
        core.read_documents(File("a.zip", file.getvalue()))


def test_too_many_files(monkeypatch):
    monkeypatch.setattr("core.formats.sources.MAX_ARCHIVE_ENTRIES", 2)
    with pytest.raises(InputError, match=r"more than 2 files.*Join"):
        core.read_documents(zipped(dict.fromkeys("abc", "text")))


def test_too_many_cells():
    with pytest.raises(InputError, match="more than 5,000,000 cells"):
        core.read_counts(typed(("a" + ",1" * 2_500 + "\n") * 2_001))


def test_a_stray_cell_far_from_the_table():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ100000"] = "a", "stray"
    with pytest.raises(InputError, match="stray cells"):
        core.read_counts(File("a.xlsx", saved(book)))


def test_vectors_past_the_limits_can_be_read_in_part():
    many = File("many", b"".join(b"w%d 1 2\n" % n for n in range(limits.MAX_VOCABULARY + 1)))
    with pytest.raises(InputError, match=r"more than 500,000 words.*only the first"):
        core.read_vectors(many)
    assert len(core.read_vectors(many, limit=10)) == 10
    with pytest.raises(InputError, match="1,001 dimensions"):
        core.read_vectors(typed("a" + " 1" * 1_001))


def test_a_huge_sparse_table_is_not_written_out():
    words = tuple(map(str, range(50_000)))
    with pytest.raises(InputError, match="Export the embeddings"):
        write_word2vec(core.WordVectors(words, sparse.csr_array((50_000, 50_000), dtype=np.float32)))


@pytest.mark.parametrize(
    ("own", "limit_file"),
    [
        ("0::/", "memory.max"),
        ("0::/jobs/one", "jobs/memory.max"),
        ("5:cpu:/\n4:memory:/job", "memory/job/memory.limit_in_bytes"),
    ],
)
def test_a_cgroup_limit_is_heeded(own, limit_file, tmp_path, monkeypatch):
    (tmp_path / "own").write_text(own)
    (tmp_path / limit_file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / limit_file).write_text(str(psutil.Process().memory_info().rss + 50_000_000))
    monkeypatch.setattr(limits, "_GROUPS", tmp_path)
    monkeypatch.setattr(limits, "_OWN_GROUPS", tmp_path / "own")
    assert core.read_corpus(typed("cat " * 1_000)).token_count == 1_000
    with pytest.raises(InputError, match=r"MB are free. Use less text"):
        core.read_corpus(typed("猫が好き。" * 200_000))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_AS"), reason="This system has no limit on address space.")
def test_a_ulimit_is_heeded():
    program = """
import core, psutil
text, process = core.Document("a", "cat dog " * 5_000_000), psutil.Process()
process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 250_000_000, psutil.RLIM_INFINITY))
core.Corpus.from_documents([text])
"""
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=INPUTS.parents[1], capture_output=True, text=True
    )
    assert "InputError: Reading this much text needs about" in run.stderr


def test_an_estimate_that_was_too_low_still_ends_in_a_message(monkeypatch):
    monkeypatch.setattr("core.corpus.split", lambda *_: np.empty(2**60, np.uint8))
    with pytest.raises(InputError, match="memory ran out"):
        core.read_corpus(typed("cat"))
