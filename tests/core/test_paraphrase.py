import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import entropy

import core
from core import samples
from core.offsets import parallelogram
from core.paraphrase import BACKGROUND, gap_between, word_pair

quick = settings(derandomize=True, max_examples=40, deadline=None)
WORDS = ["ant", "bee", "cow", "dog", "elk"]
texts = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1, max_size=6).map(
    lambda sentences: [WORDS, *sentences]
)
WEIGHTS = {"flat": lambda k, n: 1, "linear": lambda k, n: (n - k + 1) / n, "harmonic": lambda k, n: 1 / k}


def model_of(sentences, **changes):
    corpus = core.Corpus.from_text(" ".join(" ".join(words) + "." for words in sentences))
    return core.build(corpus, core.Settings(min_count=1, log_base=math.e, **changes))


def shares_by_loops(sentences, window, weighting):
    pairs, triples = Counter(), Counter()
    for words in sentences:
        for centre, c in enumerate(words):
            near = [
                (word, WEIGHTS[weighting](abs(place - centre), window))
                for place, word in enumerate(words)
                if 0 < abs(place - centre) <= window
            ]
            for word, weight in near:
                pairs[word, c] += weight
            for (i, first), (j, second) in permutations(near, 2):
                triples[i, j, c] += first * second
    return (Counter({key: n / found.total() for key, n in found.items()}) for found in (pairs, triples))


@quick
@given(texts, st.integers(1, 4), st.sampled_from(list(WEIGHTS)), st.sampled_from(WORDS[:3]))
def test_each_term_against_a_count_by_loops(sentences, window, weighting, j):
    pairs, triples = shares_by_loops(sentences, window, weighting)
    p = {word: sum(pairs[word, c] for c in WORDS) for word in WORDS}
    p_ij = sum(triples["ant", j, c] for c in WORDS)
    found = word_pair(model_of(sentences, window=window, window_weighting=weighting), "ant", j)
    gap = found.gap_to("elk")
    assert set(gap.contexts) == {c for c in WORDS if triples["ant", j, c]}
    assume(p_ij)
    assert found.tau == pytest.approx(math.log(p_ij / (p["ant"] * p[j])), abs=1e-11)
    for place, c in enumerate(gap.contexts):
        p_ijc = triples["ant", j, c]
        sigma = math.log((p_ijc / p[c]) / ((pairs["ant", c] / p[c]) * (pairs[j, c] / p[c])))
        q_k = (1 - BACKGROUND) * pairs["elk", c] / p["elk"] + BACKGROUND * p[c]
        assert gap.sigma[place] == pytest.approx(sigma, abs=1e-11)
        assert gap.rho[place] == pytest.approx(math.log(p_ijc / p_ij / q_k), abs=1e-11)


@quick
@given(texts)
def test_the_terms_add_up_to_the_sum_of_the_pmi_rows(sentences):
    model = model_of(sentences)
    pmi, found = model.vectors("pmi"), word_pair(model, "ant", "bee")
    assert np.allclose(found.summed, (pmi["ant"] + pmi["bee"])[found.columns], atol=1e-11)
    assert np.allclose(found.summed, found.joint - found.sigma + found.tau, atol=1e-11)


@quick
@given(texts)
def test_an_analogys_error_is_the_gap_between_two_paraphrases(sentences):
    model = model_of(sentences)
    pmi = model.vectors("pmi")
    gap = gap_between(word_pair(model, "ant", "dog"), word_pair(model, "bee", "cow"))
    error = pmi["dog"] - (pmi["bee"] - pmi["ant"] + pmi["cow"])
    assert "elk" in gap.contexts
    assert np.allclose(gap.total, error[[pmi.column(c) for c in gap.contexts]], atol=1e-11)


@quick
@given(texts)
def test_paraphrases_are_ranked_by_kl(sentences):
    model = model_of(sentences)
    counts, found = model.vectors("counts"), word_pair(model, "ant", "bee")
    joint = np.bincount(found.columns, found.q, len(WORDS))
    p = counts.column_sums / counts.column_sums.sum()
    kl = {
        k: entropy(joint, (1 - BACKGROUND) * counts[k] / counts[k].sum() + BACKGROUND * p) for k in WORDS[2:]
    }
    assert [score for _, score in found.paraphrases(2)] == pytest.approx(sorted(kl.values())[:2], abs=1e-5)


def test_words_that_never_meet_have_no_support():
    found = word_pair(model_of([["ant", "bee", "cow"], ["dog", "elk", "cow"]]), "ant", "dog")
    gap = found.gap_to("cow")
    assert found.paraphrases() == [] and not gap.is_supported
    assert math.isnan(found.tau) and math.isnan(gap.mean(gap.rho))


def test_a_count_table_has_no_triples():
    with pytest.raises(core.InputError, match="sentences"):
        word_pair(core.build(samples.cat_table()), "cat", "feline")


def test_a_perfect_parallelogram_and_a_right_angle():
    points = np.array([[1.0, 0], [1, 2], [4, 0], [4, 2], [6, 0]])
    vectors = core.WordVectors(tuple("abcde"), points, kind="imported")
    perfect, unrelated = parallelogram(vectors, *"abcd"), parallelogram(vectors, *"abce")
    assert (perfect.error, perfect.cosine, perfect.rank, perfect.nearest) == (0, 1, 1, "d")
    assert (unrelated.error, unrelated.cosine, unrelated.rank) == (1, 0, 2)
    assert np.allclose(unrelated.offsets, [[2, 0], [0, 2]])


def test_the_rank_in_sparse_pmi_is_that_of_the_dense_rows():
    pmi = model_of([WORDS, ["ant", "cow", "fox"], ["gnu", "bee", "dog"]], window=1).vectors("pmi")
    target = pmi["bee"] - pmi["ant"] + pmi["cow"]
    order = sorted(["dog", "elk", "fox", "gnu"], key=lambda word: np.linalg.norm(pmi[word] - target))
    found = parallelogram(pmi, "ant", "bee", "cow", "dog")
    assert (found.rank, found.nearest) == (order.index("dog") + 1, order[0])
