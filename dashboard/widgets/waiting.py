"""The progress bar of background work, and cancelling it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import streamlit as st

from .. import state


class CancelledError(Exception):
    """The user cancelled work that the page needs."""


@contextmanager
def progress_bar(key: Hashable) -> Iterator[Callable[[float, str], None]]:
    """It floats over the page, so that nothing moves. Each update lets a new click interrupt the wait."""
    run = state.this_run()
    run.serial += 1
    slot = run.status.empty()
    with slot.container(horizontal=True, vertical_alignment="center", key=f"progress-{run.serial}"):
        bar = st.empty()
        st.button("Cancel", key=f"cancel-{run.serial}", on_click=_set_cancelled, args=(key,))

    def update(done: float, doing: str) -> None:
        # A reader may name a file here, so the text goes in a code span, where Markdown is off.
        bar.progress(min(max(done, 0.0), 1.0), f"`{' '.join(doing.replace('`', ' ').split())} …`")

    yield update
    slot.empty()


def offer_restart() -> None:
    run = state.this_run()
    run.serial += 1
    st.button("Cancelled. Start again", key=f"restart-{run.serial}", on_click=_set_cancelled, args=(None,))


def _set_cancelled(key: Hashable) -> None:
    visitor = state.visitor()
    visitor.cancelled = key
    visitor.waits_for = {purpose: other for purpose, other in visitor.waits_for.items() if other != key}
