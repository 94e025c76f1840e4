"""Measures: L1, L2, cosine and KL on a small table."""

import streamlit as st

import core
from core.contexts import telling_columns
from dashboard import pipeline, state
from dashboard.charts.arrows import arrows
from dashboard.options import measures as options
from dashboard.panels import measured_table, rankings
from dashboard.widgets import controls, layout, text, words
from dashboard.widgets.chart import chart
from dashboard.widgets.grid import grid
from dashboard.widgets.table import Cell, Row, table

LEADS = {
    "picture": (
        "Each word is a row of numbers. Four measures say which rows are close, and they do not agree."
    ),
    "axioms": "A metric is zero only for equal rows, the same both ways, and never shorter by a detour.",
}
MISPRINTS = (
    "The counts are from Katja Markert's lecture. Its slides print L1(cat, feline) as 356, as on the "
    "picture's two contexts; all three give 57 + 5 + 299 = 361. They also cut off 285.57, 0.8288 and "
    "0.2279 instead of rounding."
)
CONTEXTS_SHOWN = 4

section, view = layout.sections(options.SECTION, LEADS), state.visitor().view
top = layout.row()
left, right = st.columns([0.42, 0.58])
with top:
    pair_controls = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    controls.steps("Scale the second", options.FACTOR, width=layout.wide(150))
    controls.switch("All to length 1", options.UNIT_LENGTH)
    from_corpus = controls.switch("Corpus words", options.FROM_CORPUS)
    more = layout.popover("More")

with right:
    if from_corpus:
        with layout.row():
            model, word_box = pipeline.model(), st.container()
            whole = words.vectors_input(model, options.KIND)
            with word_box:
                typed = words.words_input("Words", whole, options.WORDS, core.samples.cat_table().words)
        known = words.known_words(typed, whole, options.MOST_CELLS[0])
        original = pipeline.quick(("rows", whole.kind, *known), lambda: whole.select(known))
    else:
        grid(
            "counts",
            state.get(options.TABLE),
            lambda cells: state.change(options.TABLE.to(cells)),
            most=options.MOST_CELLS,
            asides=measured_table.what_cells_become(view),
        )
        with more:
            controls.select("Compare the rows as", options.KIND, measured_table.TYPED_KINDS)
            controls.button(
                "Back to the lecture's table", options.TABLE.reset(), disabled=options.TABLE.name not in view
            )

with right, text.guarded():
    if not from_corpus:
        original = measured_table.from_typed(view)
    first, second = measured_table.pair(original, view)
    vectors, smoothing = measured_table.shown(original, view), measured_table.smoothing(view)
    with pair_controls:
        controls.select("Compare", options.FIRST, vectors.words, usual=first, width=layout.wide(125))
        others = [word for word in vectors.words if word != first]
        controls.select("with", options.SECOND, others, usual=second, width=layout.wide(125))
    columns = telling_columns(whole, known, 20) if from_corpus else list(vectors.column_labels)
    usual = (
        ("animal", "species")
        if "animal" in columns and not from_corpus
        else (columns[0], columns[-1 if len(columns) < 2 else 1])
    )
    with more:
        added = controls.several("More measures", options.MORE_MEASURES, select_all=False)
        controls.select("For KL, add to every count", options.SMOOTHING)
    measures = [name for name in (*options.USUAL_MEASURES, *added) if core.MEASURES[name].applies_to(vectors)]

    if from_corpus:
        part = vectors.select(vectors.words, columns[:CONTEXTS_SHOWN])
        rows: list[Row] = [[word, *map(float, part[word])] for word in part.words]
        title = f"{vectors.label}: {part.dimensions} of {vectors.dimensions:,} columns; the measures use all"
        if not state.presenting():
            table("Vectors", [Cell(""), *part.column_labels], rows, title=title, scroll=len(rows) > 6)
    elif vectors.kind != "counts":
        text.note(f"The measures compare {vectors.label}, in {vectors.unit}. KL and its kin use the counts.")
    for remark in (
        ()
        if from_corpus
        else (*original.notes, *(f"“{word}” has no counts, so no PMI." for word in original.undefined))
    ):
        text.note(remark)

    if section == "axioms":
        failures = rankings.axioms(vectors, measures, smoothing)
        rankings.unit_identity(vectors, first, second)
        if from_corpus:
            text.try_this("add a word: more rows leave more room for a shorter detour.")
        else:
            text.try_this(
                "make one row twice another. The cosine then takes two different rows for the same."
            )
        with left:
            rankings.counterexamples(failures)
    else:
        rankings.rankings(original, vectors, (first, second), measures, smoothing)
        text.try_this("scale the second word by 100. Which rankings move, and which measures do not care?")
        if options.TABLE.name not in view and not from_corpus:
            text.fine_print(MISPRINTS)
        with left, text.guarded():
            if len(columns) < 2:
                raise core.InputError("The picture needs two contexts. Add one.")
            picture = st.container()
            with layout.row():
                across = controls.select(
                    "Across", options.ACROSS, columns, usual=usual[0], label_visibility="collapsed"
                )
                rest = [column for column in columns if column != across]
                up = controls.select("Up", options.UP, rest, usual=usual[1], label_visibility="collapsed")
            flat = vectors.select(vectors.words, [across, up])
            picks = [options.SECOND.to(word) for word in flat.words]
            with picture:
                chart(
                    "Arrows",
                    arrows(layout.canvas(0.42, less=1.7), flat, first, second, picks),
                    title="On two contexts only",
                )
