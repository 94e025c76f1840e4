"""The sidebar that all pages share: sources, settings, and what the model turned out to be."""

from typing import Any

import streamlit as st

import core
from core import samples
from core.optional import has_gensim
from core.phrases import counted
from core.settings import PRESETS

from .. import lessons, state
from ..options.settings import SETTINGS, SOURCES, preset_of, to_preset
from ..recipe import SOURCE_ROLES
from ..widgets import controls, layout, text
from . import step_form, uploads


def draw() -> Any:
    """Returns the place for `summarise`, which has to wait for the page."""
    if state.presenting():
        return None
    with st.sidebar:
        # One that is missing here shows only if a link or project names it, so that it can be taken out.
        usable = [name for name in samples.TEXTS if samples.is_available(name) or name in state.get(SOURCES)]
        offered = {name: samples.TEXTS[name] for name in usable}
        offered |= {name: material.name for name, material in state.materials(*SOURCE_ROLES).items()}
        controls.several("Corpus", SOURCES, offered, select_all=False, wrap=True, placeholder="Choose a text")
        uploads.popover("Add your own text", "text", width="stretch", size="small")
        summary = st.container(key="summary")
        if set(state.get(SOURCES)).isdisjoint(state.materials("vectors")):  # No setting affects those.
            _main_settings()
            with layout.folded("More settings") as is_open:
                if is_open:
                    _more_settings()
        _add_to_lesson()
    return summary


def summarise(place: Any, model: core.Model | None) -> None:
    if place is None or model is None:
        return
    vectors, is_trained = model.vectors(), bool(model.corpus) and model.settings.method == "word2vec"
    facts = [counted(model.corpus.token_count, "token")] if model.corpus else []
    facts.append(
        counted(len(vectors), "word") + (f" seen {model.settings.min_count}+ times" if model.corpus else "")
    )
    facts.append(counted(vectors.dimensions, "dimension") + " by word2vec" * is_trained)
    remarks = list(model.notes[:4])
    if not has_gensim() and state.get(SOURCES) == SOURCES.default:
        remarks.append("Python 3.13 adds a Wikipedia sample and word2vec.")
    with place:
        text.fine_print(" · ".join(facts), ". ", " ".join(remarks))


def _main_settings() -> None:
    def choose_preset(name: str | None) -> None:
        if name:
            state.change(to_preset(name))

    preset = preset_of(state.visitor().view)
    controls.showing(
        st.segmented_control,
        "Preset",
        "preset",
        preset,
        choose_preset,
        options=list(PRESETS),
        width="stretch",
        size="small",
    )
    controls.slider("Window", SETTINGS["window"], up_to=20)
    with layout.row():
        controls.number("Min. count", SETTINGS["min_count"], placeholder="auto", width=98)
        controls.number("Dimensions", SETTINGS["dimensions"], placeholder="auto", step=10, width=98)
    controls.segments(
        "Embed", SETTINGS["weighting"], width="stretch", size="small", label_visibility="collapsed"
    )


def _more_settings() -> None:
    if controls.select("Method", SETTINGS["method"]) == "word2vec":
        controls.number("Negative samples", SETTINGS["negatives"])
        controls.number("Epochs", SETTINGS["epochs"])
    controls.switch("Ignore capitals", SETTINGS["lowercase"])
    controls.typed("Stop words", SETTINGS["stop_words"], placeholder="the, of, and")
    controls.number("Also stop the n most frequent", SETTINGS["stop_top"])
    controls.number("Keep at most so many words", SETTINGS["max_vocabulary"], step=1000)
    controls.select("The window stops at a", SETTINGS["boundary"])
    controls.select("Near and far pairs count", SETTINGS["window_weighting"])
    if controls.number("Subsampling (0: none)", SETTINGS["subsample"], step=1e-4, format="%g"):
        controls.number("Subsamples to average", SETTINGS["subsample_passes"])
    controls.select("Base of logarithms", SETTINGS["log_base"])
    controls.number("PMI of an unseen pair", SETTINGS["fill"], step=0.5, format="%g")
    controls.number("Context smoothing α", SETTINGS["context_smoothing"], step=0.05, format="%g")
    controls.number("Shift k: subtract log k", SETTINGS["shift"], step=1.0, format="%g")
    controls.number("Seed", SETTINGS["seed"])


def _add_to_lesson() -> None:
    def add(words: dict[str, str]) -> None:
        lessons.add_current_view(words)
        st.toast(f"Added as step {len(state.visitor().own_lesson)}. It is under Class, Lessons.")

    step_form.popover("Add this view to my lesson", "add-step", {}, "Add the step", add, type="tertiary")
