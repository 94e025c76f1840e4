"""Which words a map shows, in groups."""

import re

import core
from core import samples
from core.examples import example_words, split_words

from .. import pipeline, state
from ..options.map import GROUPS, NEIGHBOURS, WORDS, WORDS_FROM
from ..widgets import controls, layout, words

_TYPED = ("cat", "dog", "lion", "computer", "software", "airport", "train", "king", "queen", "man", "woman")


def controls_row(vectors: core.WordVectors) -> tuple[dict[str, list[str]] | None, str]:
    """The groups as they are typed or chosen; or, for neighbours, None and the typed word."""
    ready = {
        name: [word for word in group if word in vectors] for name, group in samples.word_groups().items()
    }
    has_groups = sum(len(ready[name]) for name in GROUPS.default) >= 8
    source = controls.select(
        "Words", WORDS_FROM, list(WORDS_FROM.labels)[not has_groups :], width=layout.wide(150)
    )
    if source == "groups":
        return {
            name: ready[name] for name in controls.several("Groups", GROUPS, select_all=False, wrap=False)
        }, ""
    if source == "neighbours":
        word = words.word_input("Word", vectors)
        controls.number("How many", NEIGHBOURS, step=5, width=layout.wide(130))
        return None, word
    example = "" if state.get(WORDS) else ", ".join(example_words(vectors, _TYPED))
    typed = controls.typed(
        "A semicolon starts a new group, as in: pets: cat, dog; royals: king", WORDS, example=example
    )
    groups: dict[str, list[str]] = {}
    for number, group in enumerate(filter(str.strip, typed.split(";")), 1):
        named = re.match(r"\s*([^:,]+):\s(.*)", group)
        groups.setdefault(named[1] if named else f"group {number}", []).extend(
            split_words(named[2] if named else group, vectors)
        )
    return groups, ""


def group_of_each(
    chosen: tuple[dict[str, list[str]] | None, str], vectors: core.WordVectors
) -> dict[str, str]:
    """The words that have a vector, each with its group. Missing words get a message here."""
    groups, typed = chosen
    if groups is None:
        word = words.known_word(typed, vectors)
        if word is None:
            return {}
        n = state.get(NEIGHBOURS)
        nearest = pipeline.quick(("map", vectors.kind, word, n), lambda: core.neighbours(vectors, word, n))
        return {word: word} | {other: "its neighbours" for other, _ in nearest}
    known = words.known_words([word for group in groups.values() for word in group], vectors)
    group_of = {vectors.find(word): name for name, group in reversed(groups.items()) for word in group}
    return {word: group_of[vectors.index(word)] for word in known}
