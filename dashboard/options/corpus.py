"""Options of the Corpus to PMI page."""

from .option import number, one_of, text

_STEPS = {"tokens": "Tokens", "window": "Window", "counts": "Counts", "probabilities": "Probabilities"}
SECTION = one_of("corpus", _STEPS | {"pmi": "PMI", "ppmi": "PPMI"}, "pmi")
WORDS, CONTEXTS = text("corpus.words"), text("corpus.contexts")
SEEN = number("corpus.seen", 0, 0, 1_000_000)
DOCUMENT = number("corpus.document", 1, 1, 1_000_000)
OCCURRENCE = number("corpus.occurrence", 1, 1, 100_000_000)
