"""PMI geometry: where PMI vectors lie, and what subtracting and adding them means."""

from dashboard.options.geometry import SECTION
from dashboard.panels import arithmetic, surface
from dashboard.widgets import layout

LEADS = {
    "surface": "PMI vectors cannot lie just anywhere: every one is on the same curved surface, S.",
    "similarity": (
        "Subtract two PMI vectors, weigh each context by its probability and add up: that is KL divergence."
    ),
    "paraphrase": (
        "Two PMI vectors add up to a third, but for a paraphrase error ρ and the words' dependence, σ and τ."
    ),
    "analogy": (
        "An analogy holds when a with b* means what a* with b means: the two offsets are then the same."
    ),
}
SECTIONS = {
    "surface": surface.draw,
    "similarity": arithmetic.similarity,
    "paraphrase": arithmetic.paraphrase,
    "analogy": arithmetic.analogy,
}

SECTIONS[layout.sections(SECTION, LEADS)]()
