"""A word's nearest words, why they are near, and whether they would be in another sample of the text."""

from dashboard import pipeline
from dashboard.options.neighbours import SECTION
from dashboard.panels import nearest, trust, why_close
from dashboard.widgets import layout

section = layout.sections(
    SECTION,
    {
        "nearest": "Words that are used like a word are not always the words that occur with it.",
        "why": "Two words are close when they share contexts. Each context adds its share to the cosine.",
        "trust": "Would the same neighbours turn up in another sample of such text?",
    },
)
{"nearest": nearest, "why": why_close, "trust": trust}[section].draw(pipeline.model())
