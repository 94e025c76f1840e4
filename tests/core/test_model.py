import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core import Corpus, InputError, Settings, WordVectors, build, project, samples
from core import model as model_module
from core.formats import counts_from_cells

CORPUS = Corpus.from_documents(samples.documents("three-sentences"))
STEPS = ["choose_vocabulary", "count", "weigh", "factorise"]


@pytest.fixture
def ran(monkeypatch):
    """The names of the steps that `build` runs."""
    names = []
    for name in STEPS:

        def watched(*arguments, name=name, step=getattr(model_module, name), **options):  # noqa: B008
            names.append(name)
            return step(*arguments, **options)

        monkeypatch.setattr(model_module, name, watched)
    return names


def new_cache():
    kept = {}
    return lambda key, compute: kept[key] if key in kept else kept.setdefault(key, compute())


@pytest.mark.parametrize(
    ("changes", "steps"),
    [
        ({}, 0),
        ({"dimensions": 2}, 0),
        ({"dimensions": 6}, 0),
        ({"method": "lsq-tied"}, 1),
        ({"fill": -2}, 2),
        ({"weighting": "ppmi"}, 2),
        ({"log_base": np.e}, 2),
        ({"shift": 2}, 2),
        ({"context_smoothing": 0.5}, 2),
        ({"window": 1}, 3),
        ({"window_weighting": "harmonic"}, 3),
        ({"boundary": "document"}, 3),
        ({"subsample": 0.05}, 3),
        ({"min_count": 2}, 4),
        ({"stop_words": ("the",)}, 4),
        ({"stop_top": 1}, 4),
    ],
)
def test_a_cache_reruns_only_the_steps_that_changed(ran, changes, steps):
    cache, before = new_cache(), Settings(dimensions=4)
    build(CORPUS, before, cache=cache)
    assert ran == STEPS
    ran.clear()
    cached = build(CORPUS, replace(before, **changes), cache=cache)
    assert ran == STEPS[len(STEPS) - steps :]
    fresh = build(CORPUS, replace(before, **changes))
    np.testing.assert_array_equal(cached.vectors().matrix, fresh.vectors().matrix)


def test_fewer_dimensions_are_a_slice_of_a_larger_factorisation(ran):
    corpus = Corpus.from_text(" ".join(f"w{n}" for n in np.random.default_rng(0).integers(160, size=1_500)))
    cache = new_cache()
    large = build(corpus, Settings(dimensions=150), cache=cache)
    small = build(corpus, Settings(dimensions=120, solved_dimensions=150), cache=cache)
    assert ran.count("factorise") == 1
    np.testing.assert_array_equal(small.vectors("W").matrix, large.vectors("W").matrix[:, :120])


def test_a_tiny_corpus_says_what_was_used():
    model = build(CORPUS)
    assert (model.settings.min_count, model.settings.dimensions, model.vectors().kind) == (1, 3, "W")
    assert "minimum count is 1" in model.notes[0]
    assert "3 dimensions" in model.notes[1]


def test_more_dimensions_than_words_are_cut_with_a_note():
    model = build(CORPUS, Settings(dimensions=50))
    assert model.vectors().dimensions == 7
    assert "50 dimensions are more than this table has; 7 are used." in model.notes


def test_independent_counts_have_pmi_but_no_map():
    model = build(WordVectors(("a", "b"), np.array([[1.0, 2], [3, 6]]), ("x", "y")))
    assert model.kinds == ("counts", "pmi", "ppmi")
    assert not model.vectors("pmi")["a"].any()
    with pytest.raises(InputError, match="nothing to map"):
        model.vectors("W")


@pytest.mark.parametrize("cell", ["-3", "many", "inf"])
def test_a_bad_cell_is_named(cell):
    with pytest.raises(InputError, match=r"(?s)(?=.*feline)(?=.*animal)"):
        counts_from_cells([["", "species", "animal"], ["cat", "1", "2"], ["feline", "4", cell]])


def test_what_a_source_lacks_is_explained():
    imported = build(WordVectors(("a", "b"), np.eye(2), kind="imported"))
    assert imported.vectors().kind == "imported"
    with pytest.raises(InputError, match="imported vectors have none"):
        imported.vectors("pmi")
    with pytest.raises(InputError, match="a count table has none"):
        build(samples.cat_table()).text()
    with pytest.raises(InputError, match="no vectors “X”"):
        build(CORPUS).vectors("X")


def test_progress_rises_and_can_cancel():
    shares = []
    build(CORPUS, progress=lambda done, doing: shares.append(done))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1

    def cancel(done, doing):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        build(CORPUS, progress=cancel)


def test_another_process_gets_the_same_map_without_loading_the_dashboards_libraries():
    script = """
import core, importlib, pkgutil, sys
for module in pkgutil.walk_packages(core.__path__, "core."):
    importlib.import_module(module.name)
assert not {"streamlit", "plotly", "dashboard", "gensim", "sklearn"} & set(sys.modules)
corpus = core.Corpus.from_documents(core.samples.documents("three-sentences"))
print(core.project(core.build(corpus).vectors("W")).coordinates.tolist())
"""
    root, environment = Path(__file__).parents[2], os.environ | {"PYTHONHASHSEED": "1"}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, env=environment, text=True)
    assert output.strip() == str(project(build(CORPUS).vectors("W")).coordinates.tolist())
