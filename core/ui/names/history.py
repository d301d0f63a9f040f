"""The runs that this visitor has seen to their end."""

from collections.abc import Sequence
from threading import Lock

import streamlit as st
from cachetools import LRUCache, cached

from ventana.core.experiments.logbook import Entry, Logbook
from ventana.core.experiments.training import Checkpoint, Minibatch, Trained
from ventana.core.runs.lab import Run
from ventana.core.settings import Settings, differing
from ventana.core.text import Phrase
from ventana.core.ui.controls import value_in_words
from ventana.core.ui.page import Page
from ventana.core.ui.visitor import visitor

TrainingRun = Run[Minibatch | Checkpoint, Trained]
MOST_VISITORS = 500


@cached(LRUCache(MOST_VISITORS), lock=Lock())
def _logbook_of(visitor: str) -> Logbook:
    return Logbook()


def logbook() -> Logbook:
    """It outlasts a reload, and is the same in all of a browser's tabs."""
    book: Logbook = st.session_state.setdefault("logbook", _logbook_of(visitor()))
    return book


def remember(page: Page, run: TrainingRun) -> Entry:
    entry = logbook().entry(page.settings, run.log, run.final)
    st.session_state["latest"] = entry, previous(page)
    return entry


def previous(page: Page) -> Entry | None:
    """The last run that this tab showed at other settings."""
    latest: Sequence[Entry | None] = st.session_state.get("latest", ())
    return next((e for e in latest if e and differing([e.settings, page.settings])), None)


def label(page: Page, settings: Settings, keys: Sequence[str]) -> Phrase:
    """Such as "h 100; m 2"."""
    say = page.plain
    pairs = (
        say(f"settings.{key}.short", value=value_in_words(say, key, getattr(settings, key)))
        for key in keys
    )
    return Phrase("; ".join(pairs))
