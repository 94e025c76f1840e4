"""PMI Lab's mathematics: text → counts → PMI → W and C → measures, evaluation and maps."""

from . import limits, samples
from .analogies import AnalogyScore, evaluate_analogies
from .answers import answer_analogy
from .axioms import Axiom, angle, check_axioms, rescaled, unit_identity_working
from .cell_workings import count_working, pmi_working, probability_working
from .changes import aligned_maps, neighbourhood_changes
from .comparing import compare_scores, paired_interval, sweep
from .concordance import corpus_lines
from .corpus import Corpus
from .correlation import Correlation, correlate, ranks
from .correlation_workings import pearson_working, rank_working, spearman_working
from .document import Document
from .errors import InputError, UnknownWordError
from .evaluation import Evaluation, evaluate
from .exercises import Exercise
from .formats import (
    File,
    Layout,
    read_analogies,
    read_columns,
    read_corpus,
    read_counts,
    read_documents,
    read_ratings,
    read_vectors,
)
from .judgements import Analogies, Question, Ratings
from .measures import MEASURES, compare, compare_pairs
from .model import Model, build
from .practice import KINDS, Verdict, exercise, mark
from .projection import Projection, project, project_on_words, project_together
from .reasons import cosine_shares, first_order_neighbours
from .search import neighbours
from .settings import Settings
from .vectors import WordVectors
from .word_sums import nearest_to_sum, parse_sum
from .working import Working
from .workings import blocking_zeros, measure_working
