"""Your files: bring them, see how they were read, and correct that."""

import streamlit as st

from dashboard import state
from dashboard.options.files import ROLE
from dashboard.panels import file_reading, uploads
from dashboard.widgets import controls, layout, text

USED_FOR = {
    "text": "Each file is a named document of the corpus.",
    "counts": "A count table takes the corpus's place: PMI and embeddings are built from it.",
    "vectors": "Imported vectors take the corpus's place on every page that needs no counts.",
    "ratings": "Ratings appear wherever a rating set is chosen.",
    "analogies": "Questions appear on the Analogies page.",
    "columns": "Any two columns can be correlated on the Correlation page.",
}

role = layout.sections(
    ROLE, {name: f"{use} Files stay in memory, for you alone." for name, use in USED_FOR.items()}
)
bringing, reading = st.columns([0.36, 0.64], gap="medium")
with bringing:
    uploads.form(role, "page")  # type: ignore[arg-type]
with reading:
    brought = list(state.materials(role).values())
    for material, name in reversed(controls.told_apart({each: each.name for each in brought}).items()):
        file_reading.card(material, name)
    if not brought:
        text.heading("Nothing here yet. A file of this kind looks like this:")
        st.code(file_reading.EXAMPLES[role], language=None)
        text.try_this(
            "drop in a file as you have it. What was understood appears here, with a way to change it."
        )
