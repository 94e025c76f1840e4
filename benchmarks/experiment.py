"""The paper's experiment on a corpus, as Markdown tables: python -m benchmarks.experiment CORPUS"""

import argparse
import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace

import core
from core.experiment import Estimate, Experiment, run_experiment
from core.linearity import measure_linearity
from core.optional import has_gensim
from core.progress import Progress, silent
from core.settings import PRESETS, Method
from core.skipgram import shifted_fit
from core.spectrum import factorised, spectrum
from core.summed_difference import SUMMED, survey_measures

from .features import keep_all
from .markdown import table


def figure(estimate: Estimate, sign: str = "") -> str:
    if math.isnan(estimate.value):
        return "undefined"
    interval = "" if math.isnan(estimate.low) else f" [{estimate.low:.3f}, {estimate.high:.3f}]"
    return f"{estimate.value:{sign}.3f}{interval}".replace("-", "−")


def scores_table(experiment: Experiment) -> str:
    tasks = experiment.tasks.values()
    rows = [
        [row, *(figure(task.scores[row]) for task in tasks), f"{timing.cpu_seconds:.0f} s"]
        for row, timing in experiment.timings.items()
    ]
    coverage = ["Coverage", *(f"{task.used:,} of {task.total:,}" for task in tasks), ""]
    return table(["", *experiment.tasks, "CPU time"], [*rows, coverage])


def claims_table(experiment: Experiment) -> str:
    def verdict(difference: Estimate) -> str:
        return f"{difference.outcome}: {figure(difference, '+')}"

    tasks = experiment.tasks.values()
    rows = [[claim, *(verdict(task.differences[claim]) for task in tasks)] for claim in experiment.claims]
    return table(["", *experiment.tasks], rows)


def measures_table(model: core.Model) -> str:
    surveys = survey_measures(model)
    halves = list(surveys.values())
    rows = [[label, *(figure(half.agreement[label]) for half in halves)] for label in halves[0].agreement]
    spans = ("{:.3f} to {:.3f}".format(*half.over_signs).replace("-", "−") for half in halves)
    return table(["On LSQ's W", *surveys], [*rows, [f"{SUMMED}, random column signs", *spans]])


def theory_lines(models: dict[str, core.Model]) -> str:
    found = spectrum(models["lsq"])
    errors = ", ".join(f"{name} {errors[-1]:.3f}" for name, errors in found.typical_errors.items())
    lines = [
        f"Negative eigenvalues: {found.negatives()} of {len(found.eigenvalues)}; "
        f"they range from {found.eigenvalues.min():,.0f} to {found.eigenvalues.max():,.0f}.",
        f"Root mean squared error of a cell: {errors}.",
    ]
    embeddings = {method: factorised(model)[1] for method, model in models.items()}
    fits = measure_linearity(factorised(models["lsq"])[0], embeddings)
    lines += [f"Held-out R² of a linear map, {method}: {fit.r_squared:.3f}." for method, fit in fits.items()]
    if "word2vec" in models:
        pearson = shifted_fit(models["word2vec"]).correlation.pearson
        lines.append(f"word2vec's w·c against PMI − log k on frequent seen pairs: r = {pearson:.3f}.")
    return "\n".join(lines)


def report(corpus: core.Corpus, settings: core.Settings, progress: Progress = silent) -> Iterable[str]:
    cache = keep_all()

    def build(settings: core.Settings, progress: Progress) -> core.Model:
        return core.build(corpus, settings, progress=progress, cache=cache)

    experiment = run_experiment(build, settings, progress=progress)
    yield f"{experiment.tokens:,} tokens, {experiment.words:,} words, d = {experiment.settings.dimensions}"
    yield from (*experiment.notes, "", scores_table(experiment), claims_table(experiment))
    methods: tuple[Method, ...] = ("lsq", "word2vec") if has_gensim() else ("lsq",)
    models: dict[str, core.Model] = {
        method: build(replace(settings, method=method), silent) for method in methods
    }
    yield measures_table(models["lsq"])
    yield theory_lines(models)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", help="text files, plain or compressed")
    parser.add_argument("--preset", choices=PRESETS, default="paper")
    parser.add_argument("--dimensions", type=int, help="the preset's unless given")
    parser.add_argument("--epochs", type=int, help="word2vec's passes over the corpus; 5 unless given")
    options = parser.parse_args(arguments)
    changes = {
        name: value for name in ("dimensions", "epochs") if (value := getattr(options, name)) is not None
    }
    said: set[str] = set()

    def say_once(done: float, doing: str) -> None:
        if doing not in said:
            said.add(doing)
            print(f"{done:4.0%} {doing}", file=sys.stderr)

    try:
        settings = core.Settings.preset(options.preset, **changes)
        for text in report(core.read_corpus(options.corpus), settings, say_once):
            print(text, flush=True)
    except core.InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
