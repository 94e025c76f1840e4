"""From a view to core values. The only file that caches or starts background work."""

import os
import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import wait
from contextlib import suppress
from functools import cache
from typing import Any

import psutil
import streamlit as st

import core
from core import samples
from core.formats.project import Material
from core.progress import Progress, part

from . import state
from .recipe import Recipe, key_of, read
from .store import Store
from .visitor import Visitor
from .widgets.waiting import CancelledError, progress_bar
from .workshop import DroppedError, Workshop

Builder = Callable[[core.Settings, Progress], core.Model]

_SECONDS_WITHOUT_BAR = 0.25
_SECONDS_BETWEEN_UPDATES = 0.1
_SECONDS_TO_LOAD_THE_FIRST_PAGE = 2
"""A build that nobody waits for yet would slow the serving of the browser's scripts."""
_starting = threading.Lock()


def workshop() -> Workshop:
    with _starting:
        return _one_workshop()


@cache
def _one_workshop() -> Workshop:
    usual = max(1_000, psutil.virtual_memory().total // 4_000_000)
    store = Store(int(os.environ.get("PMILAB_CACHE_MB", usual)) * 1_000_000)
    shop = Workshop(store, keep_seconds=st.get_option("server.disconnectedSessionTTL"))
    threading.Thread(target=shop.keep_tidy, name="pmilab-tidy", daemon=True).start()
    return shop


def recipe(view: Mapping[str, Any] | None = None) -> Recipe:
    """Of the current view, or of another: a pinned one, or a lesson step's."""
    visitor = state.visitor()
    return Recipe.of(visitor.view if view is None else view, visitor.materials)


def model(of: Recipe | None = None, purpose: str = "model", *, is_shown: bool = True) -> core.Model:
    """The current model or another, waited for with a progress bar. Two at once need two purposes."""
    chosen = of or recipe()
    built = _result(purpose, chosen.key, _building(chosen), "Reading the corpus", chosen.is_private)
    if is_shown:
        state.this_run().models[purpose] = chosen.describe(built.settings)
    return built


def model_if_ready() -> core.Model | None:
    """Never waits. It starts the build, so that the model is there by the time that a page needs it."""
    with suppress(core.InputError):
        chosen, visitor = recipe(), state.visitor()
        with suppress(KeyError):
            return workshop().store.get(chosen.key, visitor)
        if visitor.waits_for.get("model") != chosen.key != visitor.cancelled:
            delay = 0 if "model" in visitor.waits_for else _SECONDS_TO_LOAD_THE_FIRST_PAGE
            visitor.waits_for["model"] = chosen.key
            job = chosen.key, _building(chosen), "Reading the corpus", _holder(chosen.is_private)
            threading.Timer(delay, workshop().submit, job).start()
    return None


def builder(of: Recipe) -> Builder:
    """For background work: builds from the recipe's sources with any settings, reusing the cached steps."""
    store, holder = workshop().store, _holder(of.is_private)

    def step(key: Hashable, compute: Callable[[], Any]) -> Any:
        return store.get_or_compute((of.source_key, key), compute, holder)

    def build(settings: core.Settings, progress: Progress) -> core.Model:
        source = step("source", lambda: of.load(part(progress, 0, 0.25)))
        return core.build(source, settings, progress=part(progress, 0.25, 1), cache=step)

    return build


def slow[Result](
    purpose: str, key: Hashable, work: Callable[[Progress], Result], of: Recipe | None = None
) -> Result:
    """Work on a model, in the background. `purpose` is shown; `key` holds all else that the result needs.

    It survives other clicks, and is dropped when the same purpose gets another key. `work` must not touch
    Streamlit or `state`.
    """
    chosen = of or recipe()
    return _result(purpose, (chosen.key, purpose, key), work, purpose, _may_be_private(chosen))


def quick[Result](key: Hashable, compute: Callable[[], Result], of: Recipe | None = None) -> Result:
    """Work on a model that is too short for the queue, and too long to repeat at every click."""
    chosen = of or recipe()
    return workshop().store.get_or_compute((chosen.key, key), compute, _holder(_may_be_private(chosen)))


def contents(material: Material) -> Any:
    """What one of the user's files holds; see `recipe.read`."""
    return _result("file", key_of(material), lambda progress: read(material, progress), "Reading", True)


def ratings(name: str) -> core.Ratings:
    """Built-in ones by name, or the user's by id. Use the result itself as a cache key."""
    own = state.materials("ratings")
    return contents(own[name]) if name in own else samples.ratings(name)


def evaluation(
    vectors: core.WordVectors, rated: core.Ratings, measure: str = "cosine", of: Recipe | None = None
) -> core.Evaluation:
    return quick((vectors.kind, rated, measure), lambda: core.evaluate(vectors, rated, measure), of)


def analogies(name: str) -> core.Analogies:
    own = state.materials("analogies")
    return contents(own[name]) if name in own else samples.analogies()


def _building(chosen: Recipe) -> Callable[[Progress], core.Model]:
    build = builder(chosen)
    return lambda progress: build(chosen.settings, progress)


def _may_be_private(chosen: Recipe) -> bool:
    return chosen.is_private or bool(state.visitor().materials)


def _holder(private: bool) -> Visitor | None:
    return state.visitor() if private else None


def _result[Result](
    purpose: str, key: Hashable, work: Callable[[Progress], Result], doing: str, private: bool
) -> Result:
    visitor, shop = state.visitor(), workshop()
    while True:
        visitor.waits_for[purpose] = key
        with suppress(KeyError):
            return shop.store.get(key, visitor)
        if visitor.cancelled == key:
            visitor.waits_for[purpose] = None
            raise CancelledError
        job = shop.submit(key, work, doing, _holder(private))
        if not wait([job.future], _SECONDS_WITHOUT_BAR).done:
            with progress_bar(key) as update:
                while not wait([job.future], _SECONDS_BETWEEN_UPDATES).done:
                    place = f"Waiting in line, with {shop.jobs_ahead(job)} ahead of you"
                    update(job.done, job.doing if job.started else place)
        with suppress(DroppedError):  # It was given up just before this visitor asked.
            return job.future.result()
