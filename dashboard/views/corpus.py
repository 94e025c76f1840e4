"""Corpus to PMI: tokens, a window, and the tables that follow from them."""

import streamlit as st

from dashboard import pipeline
from dashboard.options.corpus import SECTION
from dashboard.panels import corpus_steps
from dashboard.widgets import layout

LEADS = {
    "tokens": "The text is cut into sentences and tokens. Rare words and stop words are dropped.",
    "window": "Each token counts its neighbours within the window. The window closes over dropped words.",
    "counts": "Adding up all windows gives how often each word stands near each context.",
    "probabilities": "A count divided by the sum of all counts is the probability of that pair.",
    "pmi": "PMI compares a pair with chance: above 0 if the two meet more often, below 0 if less.",
    "ppmi": "PPMI keeps the pairs that meet more often than chance, and sets all others to 0.",
}

step = layout.sections(SECTION, LEADS)
model = pipeline.model()
with st.container():
    if step == "tokens":
        corpus_steps.tokens(model)
    elif step == "window":
        corpus_steps.window(model)
    else:
        corpus_steps.cell_table(model, step)
