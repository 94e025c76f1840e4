"""Options of the W and C page."""

from core.limits import MAX_DIMENSIONS

from .option import flag, number, one_of, text

SECTION = one_of(
    "wc",
    {
        "spectrum": "Eigenvalues",
        "flips": "Flips",
        "errors": "Errors",
        "linearity": "Linearity",
        "word2vec": "word2vec",
        "gradient": "Gradient",
        "experiment": "Experiment",
        "summed": "Summed difference",
    },
)
WORDS = text("wc.words")
KEPT = number("wc.kept", MAX_DIMENSIONS, 1, MAX_DIMENSIONS)
"""How many of the model's dimensions the errors are shown for; at most all."""
TRAIN = flag("wc.train")
"""Whether word2vec may train on a corpus so large that it takes minutes."""
RUN = flag("wc.run")
