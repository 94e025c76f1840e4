"""PMI Lab beside other packages and solvers, as Markdown tables: python -m benchmarks.peers CORPUS"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

import core
from core.settings import PRESETS

from .contenders import CONTENDERS, OURS, SOLVERS, Job, Run, load, run
from .markdown import duration, number, table
from .quality import ENGLISH, analogy_scores, rating_scores


def cost_table(runs: Mapping[str, Run], ours: str, title: str) -> str:
    def row(name: str, found: Run) -> list[str]:
        ratio = f"{found.seconds / runs[ours].seconds:.1f}×" if ours in runs else ""
        times = duration(found.seconds), ratio, duration(found.cpu_seconds)
        return [name, *times, f"{found.peak_bytes / 1e9:.2f} GB", f"{len(found.vectors):,}"]

    header = [title, "Time", f"Against {ours}", "CPU time", "Peak memory", "Words"]
    return table(header, (row(*item) for item in runs.items()))


def accuracy_table(solved: Mapping[str, Run]) -> str:
    """The largest eigenvalue, as a rule the fill's, would hide the others."""
    squares = {name: np.sort(found.eigenvalues.astype(float) ** 2)[:-1] for name, found in solved.items()}
    true = squares["arpack"]
    rows = (
        [name, f"{found.sum() / true.sum():.1%}", f"{np.sqrt(found[0] / true[0]):.1%}"]
        for name, found in squares.items()
    )
    return table(["Share of ARPACK's", "Sum of squared eigenvalues", "Smallest eigenvalue"], rows)


def quality_table(
    runs: Mapping[str, Run], ratings: Sequence[core.Ratings], analogies: core.Analogies | None
) -> str:
    vectors = {name: found.vectors for name, found in runs.items()}
    tasks = {each.name: rating_scores(vectors, each) for each in ratings}
    tasks |= analogy_scores(vectors, analogies) if analogies else {}
    rows = [[name, *(number(task.values[name]) for task in tasks.values())] for name in runs]
    return table(["", *tasks], [*rows, ["Known to all", *(f"{task.used:,}" for task in tasks.values())]])


def report(
    runs: Mapping[str, Run], preset: str, ratings: Sequence[core.Ratings], analogies: core.Analogies | None
) -> Iterator[str]:
    whole = {name: found for name, found in runs.items() if name not in SOLVERS}
    solved = {name: found for name, found in runs.items() if name in SOLVERS}
    for group, ours, title in (whole, preset, "File to vectors"), (solved, "lanczos", "Solver alone"):
        if group:
            yield cost_table(group, ours, title)
            yield quality_table(group, ratings, analogies)
    if "arpack" in solved:
        yield accuracy_table(solved)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path, help="a UTF-8 text file: plain, .gz or .xz")
    add("--dimensions", type=int, default=100)
    add("--preset", choices=PRESETS, default="textbook", help="for the ratios and the solvers' matrix")
    add("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS), metavar="NAME", help="%(choices)s")
    add("--repeats", type=int, default=1, help="keep the fastest of so many runs")
    add("--reuse", action="store_true", help="take other packages' results from the folder, if it has them")
    add("--folder", type=Path, default=Path(tempfile.gettempdir()) / "pmilab-benchmarks")
    add("--ratings", nargs="+", type=Path, help="rating files, in place of the English sets and analogies")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    job = Job(options.corpus.resolve(), options.dimensions, options.preset, options.folder.resolve())
    job.folder.mkdir(parents=True, exist_ok=True)
    try:
        own = [core.read_ratings(path) for path in options.ratings or ()]
        ratings = own or [core.samples.ratings(name) for name in ENGLISH]
    except core.InputError as error:
        sys.exit(str(error))
    reused = [name for name in options.only if options.reuse and name not in OURS and job.file(name).exists()]
    # On Linux a new process inherits its parent's peak memory, so no result is loaded until all have run.
    for name in options.only:
        if name not in reused:
            print(f"Running {name}", file=sys.stderr)
            run(name, job, options.repeats)
    print(f"{job.corpus.name}, d = {job.dimensions}\n")
    if reused:
        print(f"From an earlier run, so their times compare poorly: {', '.join(reused)}.\n")
    runs = {name: load(name, job) for name in options.only}
    for text in report(runs, job.preset, ratings, None if own else core.samples.analogies()):
        print(text, flush=True)


if __name__ == "__main__":
    main()
