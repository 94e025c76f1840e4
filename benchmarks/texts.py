"""The time of each feature on awkward generated text, as a Markdown table: python -m benchmarks.texts"""

import argparse
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

import core

from .features import features, keep_all, timed_or_refused
from .markdown import duration, table

_WORDS, _TOPICS, _SENTENCE = 20_000, 50, 15
_LATIN = [consonant + vowel for consonant in "bdfgklmnprst" for vowel in "aeiou"]
_KATAKANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロ"


def sentences(tokens: int, syllables: Sequence[str], space: str) -> list[str]:
    """Invented words whose frequencies follow Zipf's law. Half of each sentence is from one topic."""
    random, shape = np.random.default_rng(0), (tokens // _SENTENCE, _SENTENCE)
    words = ["".join(random.choice(list(syllables), random.integers(2, 5))) for _ in range(_WORDS)]
    shares = 1 / np.arange(1, _WORDS + 1)
    drawn = random.choice(_WORDS, shape, p=shares / shares.sum())
    topical = drawn // _TOPICS * _TOPICS + random.integers(_TOPICS, size=(shape[0], 1))
    rows = np.where(random.random(shape) < 0.5, topical, drawn).tolist()
    return [space.join(words[number] for number in row) for row in rows]


def awkward_texts(tokens: int) -> dict[str, list[str]]:
    """The content of each file of each input."""
    latin = sentences(tokens, _LATIN, " ")
    return {
        "Tiny": ["the cat chases the mouse. the dog chases the cat. the mouse eats cheese."],
        # No spaces: a particle stands between the words, and is a token itself.
        "Japanese script": ["。\n".join(sentences(tokens // 2, _KATAKANA, "の"))],
        "One line": [" ".join(latin)],
        "5,000 files": [". ".join(latin[first::5_000]) for first in range(min(5_000, len(latin)))],
    }


def column(texts: Sequence[str]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(texts))]
        for path, text in zip(files, texts):
            path.write_text(text, "utf-8")
        read, steps = cache(partial(core.read_corpus, Path(folder))), keep_all()
        build = cache(lambda: core.build(read(), cache=steps))
        times = {"Reading": timed_or_refused(read), "Building": timed_or_refused(build)}
        times |= {name: timed_or_refused(call) for name, call in features(build(), steps, files).items()}
    cells = {name: "refused" if seconds is None else duration(seconds) for name, seconds in times.items()}
    return {"Tokens": f"{read().token_count:,}", "Words": f"{len(build().vectors()):,}", **cells}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=1_000_000, help="the size of all but the tiny text")
    texts = awkward_texts(parser.parse_args(arguments).tokens)
    column(texts["Tiny"])  # The first use of some features imports a library.
    columns = [column(files) for files in texts.values()]
    print(table(["First time", *texts], ([name, *(each[name] for each in columns)] for name in columns[0])))


if __name__ == "__main__":
    main()
