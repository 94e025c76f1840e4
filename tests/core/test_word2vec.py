import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

import core
from core import optional, samples, word2vec
from core.skipgram import shifted_fit, word_loss
from core.stream import token_stream

needs_gensim = pytest.mark.skipif(not optional.has_gensim(), reason="gensim is not installed")
SETTINGS = core.Settings(method="word2vec", dimensions=12, window=2, log_base=math.e)


@pytest.fixture(scope="module")
def corpus():
    """Two topics of six words, with a word of the other topic now and then."""
    rng = np.random.default_rng(0)
    topics = np.arange(2_000)[:, None] % 2 ^ (rng.random((2_000, 8)) < 0.05)
    words = np.array([list("abcdef"), list("uvwxyz")])[topics, rng.integers(6, size=topics.shape)]
    return core.Corpus.from_text("\n\n".join(" ".join(sentence) for sentence in words))


@pytest.fixture(scope="module")
def model(corpus):
    if not optional.has_gensim():
        pytest.skip("gensim is not installed")
    return core.build(corpus, SETTINGS)


def test_w_and_c_have_the_words_of_the_counts_and_learn_the_topics(model):
    assert model.vectors("W").words == model.vectors("C").words == model.vectors("counts").words
    assert {word for word, _ in core.neighbours(model.vectors("W"), "a", 5)} == set("bcdef")


@needs_gensim
@pytest.mark.parametrize("negatives", [1, 5])
def test_at_full_rank_the_products_approach_shifted_pmi(corpus, negatives):
    model = core.build(corpus, replace(SETTINGS, negatives=negatives, epochs=10))
    pmi, w, c = (model.vectors(kind) for kind in ("pmi", "W", "C"))
    errors = w.matrix @ c.matrix.T - (pmi.rows(range(12)) - math.log(negatives))
    # gensim never draws the word itself as a negative sample, which lifts every product a little.
    assert np.abs(errors).mean() < 0.2
    assert shifted_fit(model).typical_error == pytest.approx(np.sqrt(np.mean(errors**2)), abs=1e-5)


def test_the_seed_decides(corpus, model):
    again, other = (core.build(corpus, replace(SETTINGS, seed=seed)).vectors("W") for seed in (0, 1))
    assert np.array_equal(again.matrix, model.vectors("W").matrix)
    assert not np.array_equal(other.matrix, again.matrix)


@needs_gensim
def test_threads_and_a_harmonic_window_get_a_note(corpus, monkeypatch):
    monkeypatch.setattr(word2vec, "_MOST_WORK_FOR_ONE_THREAD", 0)
    monkeypatch.setattr(word2vec, "THREADS", 2)
    notes = " ".join(core.build(corpus, replace(SETTINGS, window_weighting="harmonic", epochs=1)).notes)
    assert "2 threads" in notes and "harmonic" in notes


@needs_gensim
def test_the_end_of_a_very_long_sentence_is_trained():
    corpus = core.Corpus.from_text("a b c " * 4_000 + "x y " * 200)
    model = core.build(corpus, SETTINGS)
    assert np.abs(model.vectors("W")["x"]).max() > 2 / 12  # It starts within ±1/d.
    assert any("Every token is used" in note for note in model.notes)


def test_steps_hand_over_every_sentence_once(corpus):
    model = core.build(corpus)
    stream = token_stream(corpus, model.vocabulary, model.settings)
    spellings = np.array(model.vocabulary.words, dtype=object)
    sentences = [words for *_, step in word2vec._steps(stream, spellings, 1_001) for words in step]
    assert sentences == spellings[stream.ids].reshape(-1, 8).tolist()


@needs_gensim
def test_the_callback_cancels_within_an_epoch(corpus, monkeypatch):
    monkeypatch.setattr(word2vec, "_WORK_A_STEP", 1)
    seen = []

    def cancel_at_third_step(done, doing):
        seen.extend([doing] * doing.startswith("Training"))
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        core.build(corpus, SETTINGS, progress=cancel_at_third_step)
    assert set(seen) == {"Training word2vec, epoch 1 of 5"}


@needs_gensim
def test_only_its_own_settings_train_again(corpus):
    steps = {}

    def trained(**changes):
        def cache(key, compute):
            return steps[key] if key in steps else steps.setdefault(key, compute())

        return core.build(corpus, replace(SETTINGS, **{"epochs": 1} | changes), cache=cache).embeddings

    assert trained() is trained(weighting="ppmi", fill=-2.0, shift=5.0, log_base=2, solved_dimensions=9)
    for change in (
        {"epochs": 2},
        {"negatives": 2},
        {"dimensions": 3},
        {"window": 1},
        {"context_smoothing": 0.5},
    ):
        assert trained(**change) is not trained()
    assert trained(method="lsq") is trained(method="lsq", epochs=3, negatives=2)


def test_a_count_table_and_a_missing_gensim_are_refused(corpus, monkeypatch):
    with pytest.raises(core.InputError, match="count table"):
        core.build(samples.cat_table(), SETTINGS)
    monkeypatch.setattr(optional, "find_spec", lambda name: None)
    with pytest.raises(core.InputError, match="needs gensim"):
        core.build(corpus, SETTINGS)


@pytest.mark.parametrize("smoothing", [1.0, 0.75])
def test_the_gradient_against_finite_differences_of_the_loss(smoothing):
    corpus = core.Corpus.from_documents(samples.documents("three-sentences"))
    model = core.build(corpus, core.Settings(window=2, negatives=3, context_smoothing=smoothing))
    counts, c = model.vectors("counts"), model.vectors("C").matrix
    noise = counts.column_sums**smoothing / np.sum(counts.column_sums**smoothing)

    def loss(w):
        row = counts["cat"]
        return -np.sum(row * np.log(expit(c @ w)) + 3 * row.sum() * noise * np.log(expit(-c @ w))) / 38

    for w in np.random.default_rng(0).standard_normal((5, 3)):
        found = word_loss(model, "cat", w)
        assert found.loss == pytest.approx(loss(w), abs=1e-12)
        assert found.gradient == pytest.approx(
            [(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(3)], abs=1e-8
        )
        assert found.least_loss < found.loss


def test_shifted_pmi_is_where_the_gradient_vanishes(corpus):
    model = core.build(corpus, replace(SETTINGS, method="lsq", shift=5.0, negatives=5))
    found = word_loss(model, "a")
    assert np.allclose(found.wanted, expit(model.vectors("pmi")["a"]))
    assert np.allclose(found.gradient, 0, atol=1e-12)
    assert found.loss == pytest.approx(found.least_loss)
