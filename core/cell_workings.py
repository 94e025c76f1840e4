"""The working of one cell: its count, its probability and its PMI."""

import math
from dataclasses import dataclass

import numpy as np

from .concordance import corpus_lines
from .errors import InputError
from .model import Model
from .pmi import context_shares, pmi_values
from .settings import Settings
from .stream import distance_weights
from .vectors import KIND_LABELS
from .working import Working, base_note, chain, logarithm, number, plain, result

_WEIGHTS = {
    "flat": "Every pair counts 1.",
    "linear": "A pair at distance k has the weight g = (window − k + 1) / window.",
    "harmonic": "A pair at distance k has the weight g = 1 / k.",
}
_TOTALS = "n(w) and n(c) are the sums of the row and of the column, and N is the sum of the whole table."


@dataclass(frozen=True)
class _Cell:
    count: float
    word_total: float
    context_total: float
    total: float
    column: int
    names: str

    @classmethod
    def of(cls, model: Model, word: str, context: str) -> "_Cell":
        counts = model.vectors("counts")
        row, column = counts.index(word), counts.column(context)
        count, totals = float(counts.rows([row], [column])[0, 0]), counts.row_sums
        names = f"w is “{word}” and c is “{context}”."
        return cls(count, totals[row], counts.column_sums[column], totals.sum(), column, names)

    def share(self, name: str, symbol: str, count: float) -> list[str]:
        return chain(name, _over(symbol, "N"), _over(number(count), number(self.total)), self.of_total(count))

    def of_total(self, count: float) -> str:
        return number(count / self.total)


def count_working(model: Model, word: str, context: str) -> Working:
    """A count as the sum over the distances in the window."""
    cell, settings = _Cell.of(model, word, context), model.settings
    title, value = f"Count of {word} with {context}", number(cell.count)
    if model.corpus is None:
        notes = (cell.names, "The count is a cell of the table.")
        return Working(title, "n(w, c)", tuple(chain("n(w, c)", value)), cell.count, notes=notes)

    pairs, weights = corpus_lines(model, word, context, limit=1).pairs_by_distance, distance_weights(settings)
    is_flat = settings.window_weighting == "flat"
    formula = rf"n(w, c) = \sum_{{k=1}}^{{{settings.window}}} {'' if is_flat else 'g_k '}m_k"
    terms = [number(m) if is_flat else rf"{number(g)} \cdot {number(m)}" for g, m in zip(weights, pairs)]
    remarks = [
        f"{cell.names} mₖ is how often c stands k tokens from w, on either side, in the same "
        f"{settings.boundary}. {_WEIGHTS[settings.window_weighting]}",
        "Rare words and stop words are removed first, and the window closes over them.",
    ]
    if model.vectors("counts").index(word) == cell.column:
        remarks.append("A word near itself counts twice: once from each of the two tokens.")
    if settings.subsample:
        remarks.append("Subsampling drops some tokens of frequent words before the windows are formed.")
    if settings.samples > 1:
        remarks.append(f"Each mₖ is the mean over {settings.subsample_passes} subsamples.")
    steps = chain("n(w, c)", terms, value)
    return Working(title, formula, tuple(steps), cell.count, notes=tuple(remarks))


def probability_working(model: Model, word: str, context: str) -> Working:
    """The joint probability p(w, c), after the two probabilities that PMI sets it against."""
    cell = _Cell.of(model, word, context)
    steps = (
        *cell.share("p(w)", "n(w)", cell.word_total),
        *cell.share("p(c)", "n(c)", cell.context_total),
        *cell.share("p(w, c)", "n(w, c)", cell.count),
    )
    title, formula = f"Probability of {word} with {context}", r"p(w, c) = \frac{n(w, c)}{N}"
    return Working(title, formula, steps, float(cell.count / cell.total), notes=(cell.names, _TOTALS))


def pmi_working(model: Model, word: str, context: str, kind: str) -> Working:
    """One cell of "pmi" or "ppmi"."""
    if kind not in ("pmi", "ppmi"):
        raise InputError(f"There is no weighting “{kind}”. Choose pmi or ppmi.")
    cell, settings, counts = _Cell.of(model, word, context), model.settings, model.vectors("counts")
    share = context_shares(counts, settings.context_smoothing)[cell.column]
    unit, name = counts.unit, rf"\mathrm{{{KIND_LABELS[kind]}}}(w, c)"
    p_c = "p(c)" if settings.context_smoothing == 1 else r"p_\alpha(c)"
    definition = _log_ratio("p(w, c)", rf"p(w) \, {p_c}", "k", settings)
    formula = f"{name} = " + (definition if kind == "pmi" else rf"\max\left({definition},\ 0\right)")
    title, notes = f"{KIND_LABELS[kind]} of {word} with {context}", [cell.names, *_pmi_notes(settings)]
    if not cell.word_total or not cell.context_total:
        notes.append(f"“{context if cell.word_total else word}” has no counts, so the value is undefined.")
        return Working(title, formula, tuple(chain(name, number(math.nan))), math.nan, unit, tuple(notes))

    with np.errstate(divide="ignore"):
        pmi = float(pmi_values(np.asarray(cell.count), np.asarray(cell.word_total), share, settings))
    steps = _pmi_steps(cell, share, settings, result(pmi, unit))
    value = pmi
    if kind == "ppmi":
        value = max(pmi, 0.0)
        steps += chain(name, rf"\max({number(pmi)},\ 0)", result(value, unit))
    elif not cell.count:
        value = settings.fill
        steps.append(rf"\text{{fill value}} = {result(value, unit)}")
        notes.append(f"The pair never occurs, so its PMI is −∞. The fill value {plain(value)} stands for it.")
    return Working(title, formula, tuple(steps), value, unit, tuple(notes))


def _pmi_steps(cell: _Cell, share: float, settings: Settings, end: str) -> list[str]:
    steps = cell.share("p(w, c)", "n(w, c)", cell.count) + cell.share("p(w)", "n(w)", cell.word_total)
    alpha = settings.context_smoothing
    if alpha == 1:
        steps += cell.share("p(c)", "n(c)", cell.context_total)
    else:
        raised = f"{number(cell.context_total)}^{{{number(alpha)}}}"
        symbols = _over(r"n(c)^\alpha", r"\sum_b n(b)^\alpha")
        steps += chain(
            r"p_\alpha(c)", symbols, _over(raised, number(cell.context_total**alpha / share)), number(share)
        )
    shift, chance = number(settings.shift), rf"{cell.of_total(cell.word_total)} \cdot {number(share)}"
    ratio = number(cell.count / (cell.word_total * share * settings.shift))
    filled = _log_ratio(cell.of_total(cell.count), chance, shift, settings)
    return steps + chain(r"\mathrm{PMI}(w, c)", filled, f"{logarithm(settings.log_base)} {ratio}", end)


def _log_ratio(joint: str, chance: str, shift: str, settings: Settings) -> str:
    log = logarithm(settings.log_base)
    return f"{log} {_over(joint, chance)}" + (f" - {log} {shift}" if settings.shift != 1 else "")


def _pmi_notes(settings: Settings) -> list[str]:
    notes = [_TOTALS, base_note(settings.log_base)]
    if settings.context_smoothing != 1:
        alpha = plain(settings.context_smoothing)
        notes.append(f"Context smoothing raises the total of every context b to the power α = {alpha}.")
    if settings.shift != 1:
        notes.append(f"The shift is k = {plain(settings.shift)}.")
    return notes


def _over(above: str, below: str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"
