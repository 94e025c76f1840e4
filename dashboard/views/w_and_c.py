"""W and C: why the two differ, how word2vec relates to them, and the paper's experiment."""

from dashboard.options.w_and_c import SECTION
from dashboard.panels import eigenvalues, experiment, skipgram
from dashboard.widgets import layout

LEADS = {
    "spectrum": (
        "The PMI matrix has negative eigenvalues, and W times itself cannot make those. That is why W ≠ C."
    ),
    "flips": (
        "C is W with the sign turned in each column whose eigenvalue is negative. Their mean is 0 there."
    ),
    "errors": (
        "w·c gives PMI back with the least error, E. The mean a = (w + c)/2 has E − F, and w alone E − 2F."
    ),
    "linearity": (
        "Least squares is a linear map of PMI vectors, so their sums and differences carry over. Is word2vec?"
    ),
    "word2vec": "word2vec never counts, yet its loss is least where w·c equals PMI − log k.",
    "gradient": (
        "word2vec's errors pass through the logistic σ and are weighted "
        "by probability, so its map is not linear."
    ),
    "experiment": (
        "The paper finds that least squares (LSQ) beats word2vec, and that W ≠ C beats W = C. Is it so here?"
    ),
    "summed": (
        "Like KL, the summed difference of two embeddings is a weighted sum of PMI differences. Does it work?"
    ),
}
SECTIONS = {
    "spectrum": eigenvalues.signs,
    "flips": eigenvalues.flips,
    "errors": eigenvalues.errors,
    "linearity": skipgram.linearity,
    "word2vec": skipgram.shifted_pmi,
    "gradient": skipgram.gradient,
    "experiment": experiment.experiment,
    "summed": experiment.summed_difference,
}

SECTIONS[layout.sections(SECTION, LEADS)]()
