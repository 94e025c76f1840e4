"""Every working is read back as arithmetic: what a student would type must give what the next line says."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats

import core
from core import MEASURES, Corpus, InputError, Settings, WordVectors, build, measure_working, samples
from core.working import LINE_WIDTH, number, plain, width

HOSTILE = ("$\\href{qq}%", "qq_#&}")
CORPUS = Corpus.from_documents(samples.documents("three-sentences"))
TO_PYTHON = (
    (r"\\text\{(?:bits|nats)\}|\\quad \{\}|\\left|\\right|\\[ ;,]", " "),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
    (r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\lvert(.*?)\\rvert", r"abs(\1)"),
    (r"\\(log_2|ln) ([\d.]+)", r"\\\1 (\2)"),
    (r"\\cdot\b", "*"),
    (r"\^", "**"),
    (r"(?<=[\d)]) +(?=\\l|sqrt)|(?<=\))(?=\()", "*"),
    (r"\\(log_2|ln|max)", r"\1"),
)
FUNCTIONS = {"sqrt": math.sqrt, "log_2": math.log2, "ln": math.log, "abs": abs, "max": max}
quick = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def calculate(latex):
    """One side of an equation as a number; None if it has symbols, a list or a troublesome zero."""
    for pattern, replacement in TO_PYTHON:
        latex = re.sub(pattern, replacement, latex)
    if not re.fullmatch(r"(?:sqrt|log_2|ln|abs|max\([-\d., ]*\)|[\d.+*/() -])+", latex):
        return None
    try:
        return eval(latex.strip(), FUNCTIONS)
    except (ZeroDivisionError, ValueError):
        return None


def check(working, expected):
    """Returns how many equations were recalculated."""
    assert working.value == pytest.approx(expected, abs=1e-9, nan_ok=True)
    assert (
        working.steps[-1].removesuffix(rf"\ \text{{{working.unit}}}").endswith(f"= {number(working.value)}")
    )
    assert max(map(width, working.steps)) <= LINE_WIDTH
    assert "qq" not in "".join([working.formula, *working.steps])
    assert all(len(row) == len(working.terms_header) for row in working.terms)
    checked = 0
    for equation in "\n".join(working.steps).replace("\n\\quad {}", " ").splitlines():
        sides = [value for side in equation.split("=") if (value := calculate(side)) is not None]
        for left, right in pairwise(sides):
            assert left == pytest.approx(right, rel=2e-3, abs=3e-3), equation
            checked += 1
    return checked


def table_of(cells):
    return WordVectors(HOSTILE, cells, tuple(f"qq{n}" for n in range(cells.shape[1])))


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("base", [2, math.e])
def test_the_cat_table_can_be_redone_on_a_calculator(measure, base):
    counts = build(samples.cat_table(), Settings(log_base=base)).vectors("counts")
    working = measure_working(counts, "cat", "airport", measure)
    assert check(working, core.compare(counts, "cat", "airport", measure)) >= 2 * len(MEASURES[measure].sums)
    assert working.terms == ()
    assert "x is “cat” and y is “airport”" in working.notes[0]


def test_l1_is_written_out():
    working = measure_working(samples.cat_table(), "cat", "feline", "l1")
    assert r"\lvert 59 - 2 \rvert + \lvert 5 - 0 \rvert" in working.steps[0]
    assert working.steps[-1].endswith("= 57 + 5 + 299 = 361")


@quick
@given(
    arrays(float, st.tuples(st.just(2), st.integers(1, 20)), elements=st.sampled_from([0, 0, 1, 2, 9, 304])),
    st.sampled_from([None, 0.01, 1]),
)
def test_a_measures_working_ends_in_its_score(cells, smoothing):
    counts = table_of(sparse.csr_array(cells))
    tables = [counts, table_of(cells), *([build(counts).vectors("pmi")] if cells.any() else [])]
    for vectors in tables:
        for measure in MEASURES:
            working = measure_working(vectors, *HOSTILE, measure, smoothing=smoothing)
            check(working, core.compare(vectors, *HOSTILE, measure, smoothing=smoothing))
            assert math.isnan(working.value) == ("undefined" in " ".join(working.notes))


def test_a_long_sum_shows_its_largest_terms_and_the_others():
    cells = np.zeros((2, 1_000))
    cells[0, :20] = np.arange(20)
    working = measure_working(table_of(sparse.csr_array(cells)), *HOSTILE, "l1")
    assert working.terms_header == ("context", "x", "y", "|x − y|")
    assert working.terms[0] == ("qq19", 19, 0, 19)
    assert working.terms[-1] == ("the other 992", "", "", sum(range(12)))
    assert sum(row[-1] for row in working.terms) == working.value == 190


def test_an_infinite_kl_names_its_zero():
    table = samples.cat_table()
    assert core.blocking_zeros(table, "cat", "feline") == ("computer",)
    assert core.blocking_zeros(table, "feline", "cat") == ()
    for words, measure in (("cat", "feline"), "kl"), (("feline", "cat"), "reverse-kl"):
        notes = measure_working(table, *words, measure).notes
        assert notes[-1].startswith("“cat” occurs with “computer”, and “feline” never does.")
    assert "with 1 added" in measure_working(table, "cat", "feline", "kl", smoothing=1).notes[0]


@quick
@given(
    st.builds(
        Settings,
        window=st.sampled_from([1, 2, 5, 50]),
        window_weighting=st.sampled_from(["flat", "linear", "harmonic"]),
        boundary=st.sampled_from(["sentence", "document"]),
        subsample=st.sampled_from([0, 0.1]),
        subsample_passes=st.sampled_from([1, 3]),
        fill=st.sampled_from([-1, -3]),
        log_base=st.sampled_from([2, math.e]),
        context_smoothing=st.sampled_from([1, 0.75]),
        shift=st.sampled_from([1, 5]),
    ),
    st.sampled_from([("the", "cat"), ("the", "the"), ("chases", "mouse"), ("dog", "cheese")]),
)
def test_a_cells_workings_end_in_the_cell(chosen, pair):
    model = build(CORPUS, chosen)
    counts = model.vectors("counts")

    def cell(kind):
        return model.vectors(kind)[pair[0]][counts.column(pair[1])]

    check(core.count_working(model, *pair), cell("counts"))
    assert check(core.probability_working(model, *pair), cell("counts") / counts.matrix.sum()) == 3
    for kind in "pmi", "ppmi":
        assert check(core.pmi_working(model, *pair, kind), cell(kind)) >= (5 if cell("counts") else 3)


def test_a_count_is_split_by_distance():
    assert core.count_working(build(CORPUS, Settings(window=2)), "the", "cat").steps == (
        "n(w, c) = 2 + 1 = 3",
    )


def test_the_cells_of_a_count_table():
    model = build(table_of(np.array([[3.0, 0, 1], [0, 0, 0]])))
    check(core.count_working(model, HOSTILE[0], "qq0"), 3)
    for word, context, empty in (HOSTILE[1], "qq0", HOSTILE[1]), (HOSTILE[0], "qq1", "qq1"):
        working = core.pmi_working(model, word, context, "ppmi")
        check(working, math.nan)
        assert working.notes[-1].startswith(f"“{empty}” has no counts")
    with pytest.raises(InputError, match="Choose pmi or ppmi"):
        core.pmi_working(model, HOSTILE[0], "qq0", "W")


@quick
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(0, 400)), min_size=1, max_size=15))
def test_ranks_and_coefficients_end_in_their_values(points):
    x, y = np.array(points, float).T
    assert check(core.rank_working(x, 0), stats.rankdata(-x)[0]) == 1
    correlation = core.correlate(x, y)
    for working, value in (
        (core.pearson_working(correlation), correlation.pearson),
        (core.spearman_working(correlation, ["qq"] * len(x)), correlation.spearman),
    ):
        recalculated = check(working, value)
        assert correlation.problem in working.notes[-1] if correlation.problem else recalculated >= 3
        if working.terms:
            xy, xx, yy = np.sum([row[3:] for row in working.terms], axis=0)
            assert xy / math.sqrt(xx * yy) == pytest.approx(value)


def test_the_unit_identity_reaches_one_number_both_ways():
    working = core.unit_identity_working(samples.cat_table(), "cat", "airport")
    assert check(working, 2 - 2 * core.compare(samples.cat_table(), "cat", "airport")) >= 5
    check(core.unit_identity_working(samples.cat_table(), "cat", "cat"), 0)
    check(core.unit_identity_working(table_of(np.array([[1.0], [0]])), *HOSTILE), math.nan)


@pytest.mark.parametrize(
    ("value", "text", "latex"),
    [
        (1200.0, "1200", "1200"),
        (-0.0, "0", "0"),
        (285.56786, "285.5679", "285.5679"),
        (-0.000123456, "−0.0001235", "-0.0001235"),
        (2.5e-12, "2.5e−12", r"2.5 \cdot 10^{-12}"),
        (-math.inf, "−∞", r"-\infty"),
        (math.nan, "undefined", r"\text{undefined}"),
    ],
)
def test_numbers_keep_four_digits(value, text, latex):
    assert (plain(value), number(value)) == (text, latex)
