"""The workings of the figures that explain neighbours, analogies and comparisons."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .analogies import EPSILON, RULE_LABELS, Rule
from .answers import Asked, analogy_score, analogy_terms, question_cosines, target_length
from .changes import Change
from .comparing import RESAMPLES, ScoreComparison
from .model import Model
from .reasons import Reasons, Share
from .stability import Stability
from .vectors import WordVectors
from .word_sums import Term, with_sum
from .working import Working, chain, number, operand, plain, some
from .workings import measure_working


def first_order_working(model: Model, word: str, context: str) -> Working:
    w, c = model.vectors("W"), model.vectors("C")
    pair = WordVectors(("w", "c"), np.stack([w[word], c[context]]), kind="imported")
    working = measure_working(pair, "w", "c", "dot")
    estimated = "PMI − log k" if model.settings.method == "word2vec" else model.settings.weighting.upper()
    note = f"x is the row of “{word}” in W, and y that of “{context}” in C. It estimates their {estimated}."
    return replace(working, title=f"W · C of {word} and {context}", notes=(note, *working.notes[1:]))


def share_working(reasons: Reasons, share: Share) -> Working:
    above, below = (
        rf"{operand(x)} \cdot {operand(y)}" for x, y in ((share.first, share.second), reasons.lengths)
    )
    return Working(
        f"The share of {share.context} in the cosine",
        r"s_c = \frac{x_c \cdot y_c}{\lVert x \rVert \; \lVert y \rVert}",
        tuple(chain("s_c", rf"\frac{{{above}}}{{{below}}}", number(share.share))),
        share.share,
        notes=(
            "Above are the two words' cells for this context, and below the lengths of their rows.",
            f"The shares of all contexts add up to the cosine, {plain(reasons.cosine)}.",
        ),
    )


def sum_working(vectors: WordVectors, terms: Sequence[Term], word: str, measure: str) -> Working:
    pair = with_sum(vectors, terms, word, measure)
    working = measure_working(pair, pair.words[0], word, measure)
    scaled = ", each word scaled to length 1 first" if measure == "cosine" else ""
    note = f"x is {pair.words[0]}{scaled}, and y is “{word}”. The vectors are rows of {vectors.label}."
    return replace(working, notes=(note, *working.notes[1:]))


def analogy_working(vectors: WordVectors, asked: Asked, word: str, rule: Rule) -> Working:
    if rule == "l2":
        return sum_working(vectors, analogy_terms(asked), word, "l2")
    cosines, value = question_cosines(vectors, asked, word), analogy_score(vectors, asked, word, rule)
    notes = [f"w is “{word}”, a is “{asked[0]}”, a* is “{asked[1]}” and b is “{asked[2]}”. Larger is better."]
    a, a_star, b = map(operand, cosines)
    if rule == "3cosadd":
        formula = r"\frac{\cos(w, a^*) - \cos(w, a) + \cos(w, b)}{\lVert a^* - a + b \rVert}"
        filled = rf"\frac{{{a_star} - {a} + {b}}}{{{number(target_length(vectors, asked))}}}"
        notes.append(
            "a, a* and b are at length 1. The divisor makes s the cosine with their sum, and changes no rank."
        )
    else:
        formula = r"\frac{h(w, a^*) \cdot h(w, b)}{h(w, a) + \varepsilon}, \quad h = \frac{1 + \cos}{2}"
        a, a_star, b = (rf"\tfrac{{1 + {cosine}}}{{2}}" for cosine in (a, a_star, b))
        filled = rf"\frac{{{a_star} \cdot {b}}}{{{a} + {number(EPSILON)}}}"
        notes.append("h moves each cosine into the range from 0 to 1.")
    steps = tuple(chain("s", filled, number(value)))
    return Working(f"{RULE_LABELS[rule]} of {word}", f"s = {formula}", steps, value, notes=tuple(notes))


def accuracy_working(name: str, correct: int, used: int, total: int) -> Working:
    notes = (
        f"{used:,} of {total:,} questions are answerable: all their words have a vector.",
        "A question is right if its answer comes first, not counting the three question words.",
    )
    return _ratio(f"Accuracy on {name}", "right", "answerable", correct, used, notes)


def stability_working(found: Stability, neighbour: str | None = None) -> Working:
    """Of one neighbour, or of all together."""
    method = (
        f"Each of {found.rounds} resamples draws {found.unit_count:,} {found.unit} with replacement, "
        "and builds the vectors again with the same settings."
    )
    if neighbour is not None:
        title = f"How often {neighbour} stays a neighbour"
        return _ratio(title, "stays", "resamples", found.stays[neighbour], found.rounds, (method,))
    chances = found.rounds * len(found.stays)
    notes = (method, f"Each of {len(found.stays)} neighbours has one chance in each resample.")
    return _ratio(
        "The share of neighbours that stay", "stays", "chances", sum(found.stays.values()), chances, notes
    )


def change_working(change: Change) -> Working:
    notes = (
        f"Of its {len(change.in_a)} nearest words by cosine, among the words that both models have.",
        f"Kept: {some(change.kept, 50)}." if change.kept else "None is kept.",
    )
    title = f"The share of neighbours that {change.word} keeps"
    return _ratio(title, "kept", "neighbours", len(change.kept), len(change.in_a), notes)


def difference_working(scores: ScoreComparison) -> Working:
    filled = f"{operand(scores.b.agreement)} - {operand(scores.a.agreement)}"
    notes = (
        f"ρ is Spearman's on the {scores.a.used:,} pairs that both know, with a distance's sign turned.",
        f"The pairs were drawn again {RESAMPLES:,} times with replacement, the same ones for A and B. "
        f"The middle 95% of the differences run from {plain(scores.low)} to {plain(scores.high)}.",
        "This covers the luck of the pairs, and not that of the corpus.",
    )
    steps = tuple(chain(r"\Delta", filled, number(scores.difference)))
    return Working("B minus A", r"\Delta = \rho_B - \rho_A", steps, scores.difference, notes=notes)


def _ratio(title: str, part: str, whole: str, above: int, below: int, notes: tuple[str, ...]) -> Working:
    value = above / below if below else float("nan")
    steps = tuple(chain("p", rf"\frac{{{above}}}{{{below}}}", number(value)))
    return Working(title, rf"p = \frac{{\text{{{part}}}}}{{\text{{{whole}}}}}", steps, value, notes=notes)
