"""a is to a* as b is to what?"""

from dashboard import pipeline
from dashboard.options.analogies import SECTION
from dashboard.panels import analogy_question, analogy_set
from dashboard.widgets import layout

section = layout.sections(
    SECTION,
    {
        "question": "Take the step from a to a*, repeat it from b, and see which word is nearest.",
        "sum": "Add and subtract any words, and see which word is nearest to the result.",
        "set": "One good example proves little. A question is answerable if all its words have a vector.",
    },
)
draw = {"question": analogy_question.draw_question, "sum": analogy_question.draw_sum, "set": analogy_set.draw}
draw[section](pipeline.model())
