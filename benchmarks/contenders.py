"""Each way from a text file to vectors. A run has a process to itself, so its peak memory is its own."""

import gzip
import lzma
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import core
from core.arrays import THREADS, Array
from core.embeddings import Embeddings, factorise

_MIN_COUNT = 5
_LINE = re.compile(r".{1,20000}(?= |$)", re.MULTILINE)


@dataclass(frozen=True)
class Job:
    corpus: Path
    dimensions: int
    preset: str
    """The preset whose matrix the solvers factorise."""
    folder: Path

    def file(self, name: str) -> Path:
        """Where a contender's result is kept."""
        matrix_of = f"-{self.preset}" if name in SOLVERS else ""
        return self.folder / f"{self.corpus.name}-{self.dimensions}-{name}{matrix_of}.npz"


@dataclass(frozen=True, eq=False)
class Run:
    vectors: core.WordVectors
    seconds: float
    cpu_seconds: float
    peak_bytes: float
    eigenvalues: Array
    """Empty but for the solvers."""


Output = tuple[Any, Array, Array]
"""Words, their vectors, and eigenvalues."""
_NO_EIGENVALUES = np.empty(0)


def _pmi_lab(preset: str, job: Job) -> Callable[[], Output]:
    # These would be imported on first use, and imports are not timed. numba's start-up is.
    for library in "pandas", "chardet", "threadpoolctl":
        import_module(library)

    def work() -> Output:
        settings = core.Settings.preset(preset, dimensions=job.dimensions)
        vectors = core.build(core.read_corpus([job.corpus]), settings).vectors()
        return vectors.words, vectors.matrix, _NO_EIGENVALUES

    return work


def _lines(corpus: Path) -> list[str]:
    """The peers need lines, and a corpus may be a single one, so long lines are cut at a space."""
    data = corpus.read_bytes()
    if corpus.suffix in (".gz", ".xz"):
        data = gzip.decompress(data) if corpus.suffix == ".gz" else lzma.decompress(data)
    return _LINE.findall(data.decode())


def _hyperhyper(options: dict[str, Any], job: Job) -> Callable[[], Output]:
    hyperhyper = import_module("hyperhyper")

    def work() -> Output:
        corpus = hyperhyper.Corpus.from_sents(_lines(job.corpus), no_below=_MIN_COUNT)
        with tempfile.TemporaryDirectory() as folder:
            bunch = hyperhyper.Bunch(folder, corpus)
            vectors = bunch.svd(dim=job.dimensions, keyed_vectors=True, evaluate=False, **options)
        return vectors.index_to_key, vectors.vectors, _NO_EIGENVALUES

    return work


def _word2vec(job: Job, *, skip_gram: bool, tuned: bool = False) -> Callable[[], Output]:
    from gensim.models import Word2Vec

    def work() -> Output:
        lines = [re.findall(r"\w+", line.lower()) for line in _lines(job.corpus)]
        # A small corpus needs more passes.
        epochs = int(np.clip(40e6 / sum(map(len, lines)), 5, 30))
        options = {"sample": 1e-4, "epochs": epochs} if tuned else {}
        model = Word2Vec(lines, vector_size=job.dimensions, sg=skip_gram, workers=THREADS, **options)
        rows = model.wv.vectors + model.syn1neg if tuned else model.wv.vectors
        return model.wv.index_to_key, rows, _NO_EIGENVALUES

    return work


def _solver(solve: Callable[[core.WordVectors, int], Embeddings], job: Job) -> Callable[[], Output]:
    """Only the factorisation is timed: every solver gets PMI Lab's matrix."""
    from core.cooccurrence import count
    from core.pmi import weigh
    from core.stream import token_stream
    from core.vocabulary import choose_vocabulary

    import_module("sklearn.utils.extmath")
    corpus, settings = core.read_corpus([job.corpus]), core.Settings.preset(job.preset)
    vocabulary = choose_vocabulary(corpus, settings)
    counts = count(token_stream(corpus, vocabulary, settings), vocabulary, settings)
    table = weigh(counts, settings, settings.weighting)

    def work() -> Output:
        embeddings = solve(table, job.dimensions)
        return table.words, embeddings.mean.matrix, np.asarray(embeddings.eigenvalues)

    return work


def _operator(table: core.WordVectors) -> Any:
    from scipy.sparse.linalg import LinearOperator

    def product(x: Array) -> Array:
        return table.matrix @ x + table.fill * x.sum(axis=0)

    return LinearOperator(table.matrix.shape, product, product, product, np.float32, product)


def _arpack(table: core.WordVectors, rank: int) -> Embeddings:
    from scipy.sparse.linalg import eigsh

    start = np.random.default_rng(0).standard_normal(len(table), np.float32)
    return _from_eigenpairs(table, *eigsh(_operator(table), rank, v0=start, tol=1e-4))


def _randomized(table: core.WordVectors, rank: int) -> Embeddings:
    # The public `randomized_svd` takes no operator, and so no fill. This is the same code without that check.
    from sklearn.utils.extmath import _randomized_svd

    left, sizes, right = _randomized_svd(_operator(table), rank, random_state=0)
    return _from_eigenpairs(table, sizes * np.sign(np.einsum("ij,ji->j", left, right)), left)


def _from_eigenpairs(table: core.WordVectors, values: Array, vectors: Array) -> Embeddings:
    w = vectors * np.sqrt(np.abs(values))
    return Embeddings.of(table, w, w * np.sign(values), values)


PEERS: dict[str, Callable[[Job], Callable[[], Output]]] = {
    "hyperhyper": partial(_hyperhyper, {}),
    "hyperhyper-tuned": partial(_hyperhyper, {"window": 5, "subsample_factor": 1e-4, "eig": 0.5}),
    "cbow": partial(_word2vec, skip_gram=False),
    "skip-gram": partial(_word2vec, skip_gram=True),
    "skip-gram-tuned": partial(_word2vec, skip_gram=True, tuned=True),
}
SOLVERS: dict[str, Callable[[Job], Callable[[], Output]]] = {
    "lanczos": partial(_solver, partial(factorise, symmetric=True)),
    "arpack": partial(_solver, _arpack),
    "randomized": partial(_solver, _randomized),
}
CONTENDERS = {preset: partial(_pmi_lab, preset) for preset in core.settings.PRESETS} | PEERS | SOLVERS
"""Each does its imports and returns the work that is timed."""
OURS = (*core.settings.PRESETS, "lanczos")


def run(name: str, job: Job, repeats: int) -> None:
    """Run a contender in a new process each time, and keep the fastest run."""
    job.file(name).unlink(missing_ok=True)
    arguments = (name, job.corpus, job.dimensions, job.preset, job.folder)
    command = [sys.executable, "-m", "benchmarks.contenders", *map(str, arguments)]
    for _ in range(repeats):
        done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{name} failed:\n{done.stderr[-2000:]}")


def load(name: str, job: Job) -> Run:
    with np.load(job.file(name)) as saved:
        vectors = core.WordVectors(tuple(str(saved["words"]).split("\n")), saved["rows"], kind="imported")
        seconds, cpu_seconds, peak_bytes = saved["costs"].tolist()
        return Run(vectors, seconds, cpu_seconds, peak_bytes, saved["eigenvalues"])


def _cpu_seconds() -> float:
    """With those of child processes, in which hyperhyper counts."""
    return sum(os.times()[:4])


def _run_here(name: str, corpus: str, dimensions: str, preset: str, folder: str) -> None:
    job = Job(Path(corpus), int(dimensions), preset, Path(folder))
    work = CONTENDERS[name](job)
    start, cpu_start = perf_counter(), _cpu_seconds()
    words, rows, eigenvalues = work()
    seconds, cpu_seconds = perf_counter() - start, _cpu_seconds() - cpu_start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if not job.file(name).exists() or seconds < load(name, job).seconds:
        costs = [seconds, cpu_seconds, peak]
        np.savez(job.file(name), words="\n".join(words), rows=rows, eigenvalues=eigenvalues, costs=costs)


if __name__ == "__main__":
    _run_here(*sys.argv[1:])
