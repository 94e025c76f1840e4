import io
import json
import zipfile

import pytest

import core
from core import InputError, Layout
from core.formats.project import VERSION, read_project, write_project
from tests.formats.makers import INPUTS, zipped

VERSION_1 = (INPUTS / "version-1.pmilab").read_bytes()


def with_index(**changes):
    with zipfile.ZipFile(io.BytesIO(VERSION_1)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {"project.json": json.dumps(json.loads(members["project.json"]) | changes)}).data


def with_material(**changes):
    return with_index(
        materials=[{"role": "text", "names": ["a"], "layout": {}, "first_words": None} | changes]
    )


def test_a_version_1_file_opens_to_the_same_numbers():
    project = read_project(VERSION_1)
    texts, table, ratings = project.materials
    assert (project.page, project.view["window"], project.view["weighting"]) == ("correlation", 2, "ppmi")
    assert project.view["sources"] == [f"own-{texts.digest}"]
    assert project.view["ratings"] == f"own-{ratings.digest}"
    assert project.lesson[0]["view"]["sources"] == [f"own-{table.digest}"]
    assert core.read_corpus(texts.files).frequencies["bär"] == 4
    assert table.layout == Layout(decimal=",")
    assert core.read_counts(table.files[0], table.layout).matrix.sum() == 3743
    assert core.read_ratings(ratings.files[0], ratings.layout).scores[:3] == (8.5, 9, 7.25)


def test_a_project_comes_back_as_it_was_saved():
    def contents(project):
        materials = [(m.role, m.files, m.layout, m.first_words) for m in project.materials]
        return materials, project.page, project.view, project.lesson

    project = read_project(VERSION_1)
    assert contents(read_project(write_project(project))) == contents(project)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a project file"),
        (VERSION_1[:-30], "damaged"),
        (VERSION_1[:50] + b"?" + VERSION_1[51:], "damaged"),
        (zipped({"a.txt": "text"}).data, "no project.json"),
        (zipped({"project.json": "[" * 100_000}).data, "damaged"),
        (with_index(format="other"), "not a project file of PMI Lab"),
        (with_index(version=VERSION + 1, materials="new"), f"version {VERSION + 1}.*Update PMI Lab"),
        (with_index(version="1"), "malformed"),
        (with_index(view=[]), "malformed"),
        (with_index(lesson=["step"]), "malformed"),
        (with_material(role="program"), "malformed"),
        (with_material(names=["a", "b", "c"]), "missing"),
        (with_material(layout={"colour": "red"}), "malformed"),
        (with_material(layout={"separator": "x"}), "damaged"),
        (with_material(first_words=0), "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_give_the_reason(data, reason):
    with pytest.raises(InputError, match=reason):
        read_project(data)
