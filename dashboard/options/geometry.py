"""Options of the PMI geometry page."""

from .option import number, one_of, text

SECTION = one_of(
    "geometry",
    {"surface": "The surface", "similarity": "Similarity", "paraphrase": "Paraphrase", "analogy": "Analogy"},
)
DATA = one_of("surface.data", {"table": "Cat table", "corpus": "Corpus"})
CONTEXT_COUNT = one_of("surface.size", {2: "Two", 3: "Three"})
PROPERTY = number("surface.property", 3, 1, 5)
SURFACE_WORDS, SURFACE_CONTEXTS = text("surface.words"), text("surface.contexts")
ON_SURFACE = (text("surface.first"), text("surface.second"))
SUBTRACTED = (text("similarity.first"), text("similarity.second"))
ADDED = (text("paraphrase.first"), text("paraphrase.second"))
CANDIDATE = text("paraphrase.candidate")
QUESTION = tuple(text(f"parallel.{place}") for place in ("a", "a2", "b", "b2"))
