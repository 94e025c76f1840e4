"""Save and export: the project file, the vectors, and the Python that builds them again."""

from functools import partial

import streamlit as st

import core
from core import formats
from core.formats.project import read_project
from core.formats.script import write_script
from dashboard import pipeline, projects, state
from dashboard.panels.toolbar import project_button
from dashboard.widgets import export, layout, text, words

LARGEST_DENSE = 100_000_000


def open_project(picker: str) -> None:
    for _, data in state.take_uploads(picker):
        try:
            projects.open_project(read_project(data))
        except core.InputError as error:
            state.visitor().notices.append(f"{error} Your work here is unchanged.")


layout.header(
    "Take your work with you. Every table and chart also has its own menu, at its top right corner."
)
project, vector_files = st.columns(2, gap="large")
with project:
    text.heading("Project file")
    text.write(
        "Your texts, tables, ratings, settings, lesson and current view in one file, to keep or to hand out."
    )
    project_button("save-project", type="primary")
    picker = f"project-{state.visitor().uploads}"
    st.file_uploader("Open a project file", key=picker, on_change=open_project, args=(picker,))
with vector_files, text.guarded():
    text.heading("Vectors")
    model, recipe = pipeline.model(), pipeline.recipe()
    vectors = words.vectors_input(model, label="Which")
    if len(vectors) * vectors.dimensions > LARGEST_DENSE and vectors.is_sparse:
        text.problem(
            f"{len(vectors):,} × {vectors.dimensions:,} numbers are too many to write out. "
            "Choose W, C or their mean, or keep fewer words."
        )
    else:
        with layout.row():
            export.download("word2vec text", "vectors.vec", partial(formats.write_word2vec, vectors))
            export.download(
                "word2vec binary", "vectors.bin", partial(formats.write_word2vec, vectors, binary=True)
            )
            export.download("Embedding Projector", "projector.zip", partial(formats.write_projector, vectors))
    text.heading("The same model in Python")
    script = write_script(recipe.sources, recipe.lines, model.settings, vectors.kind)
    st.code(script if len(script) < 3_000 else script[:3_000] + " …", wrap_lines=True)
    with layout.row():
        export.download("Save the script", "model.py", lambda: script)
        for material in state.materials("text", "counts").values():
            if material in recipe.sources and material.name.startswith("pasted "):
                export.download(
                    "Save what you pasted",
                    material.name,
                    partial(bytes, material.files[0].data),
                    key=material.digest,
                )
    if recipe.is_private:
        text.fine_print("Run it in the folder that holds your files.")
