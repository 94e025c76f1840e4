"""A pinned model, A, beside the current one, B."""

from dashboard.options.compare import SECTION
from dashboard.panels import compare_scores, compare_words
from dashboard.widgets import layout

section = layout.sections(
    SECTION,
    {
        "word": "Pin a model as A, change the corpus or a setting, and see it beside the new one, B.",
        "changed": "The words that keep the fewest of their nearest words from A to B.",
        "ratings": "Which model agrees better with people, and is the difference more than luck?",
        "sweep": "How the current model's agreement with people changes along one setting.",
    },
)
draw = {
    "word": compare_words.draw_word,
    "changed": compare_words.draw_changed,
    "ratings": compare_scores.draw_ratings,
    "sweep": compare_scores.draw_sweep,
}
draw[section]()
