"""The examples in the docs run and print what they show, and the docs' lists are complete."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import core
from core import formats, limits
from core.settings import BOUNDS, PRESETS

DOCS = Path(__file__).parents[1] / "docs"


def read(name):
    return (DOCS / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["methods.md", "python.md", "formats.md", "project-file.md"])
def test_the_examples_print_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A fence becomes a blank line: that ends an example's output and keeps the line numbers.
    text = re.sub(r"(?m)^```\w*$", "", read(name))
    examples = doctest.DocTestParser().get_doctest(text, {}, name, str(DOCS / name), 0)
    failed, attempted = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def test_every_public_name_is_listed():
    names = {name for name, value in vars(core).items() if name[0] != "_" and not inspect.ismodule(value)}
    names |= set(formats.__all__)
    assert names - set(re.findall(r"`(\w+)", read("python.md"))) == set()


@pytest.mark.parametrize(("name", "default"), core.Settings().as_dict().items())
def test_every_setting_is_listed_with_its_default_and_bounds(name, default):
    bounds = "{:,.10g} to {:,.10g} |".format(*BOUNDS[name]).replace("-", "−") if name in BOUNDS else ""
    assert f"| `{name}` | `{default!r}` | {bounds}" in read("methods.md")


@pytest.mark.parametrize("name", [*PRESETS, *core.MEASURES])
def test_every_preset_and_measure_is_listed(name):
    assert f"| `{name}` |" in read("methods.md")


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.startswith("MAX_")])
def test_every_limit_is_listed_with_its_value(name):
    assert f"| {getattr(limits, name):,} | `{name}` |" in read("formats.md")
