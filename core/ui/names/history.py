"""The runs that this visitor has seen to their end."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from ventana.core.experiments.outcomes import judged
from ventana.core.experiments.training import Checkpoint, Minibatch, Trained, Training, checkpoints
from ventana.core.runs.lab import Run
from ventana.core.settings import Settings
from ventana.core.text import Phrase
from ventana.core.ui.controls import value_in_words
from ventana.core.ui.page import Page

TrainingRun = Run[Minibatch | Checkpoint, Trained]
KEPT = 50
DATA = ("names", "repeats", "accents", "seed")  # these decide which names dev holds
NETWORK = ("m", "h", "block", "activation", "direct")
RECIPE = ("lr", "steps", "batch", "init", "schedule", "batches", "optimizer", "decay", "dropout")
TRAINING_KEYS = (*NETWORK, *RECIPE, "train_names", *DATA, "retry")


@dataclass
class Past:
    settings: Settings
    parameters: int
    curve: list[tuple[float, float]]  # on dev
    loss: dict[str, float]  # empty if it diverged
    unsealed: bool = False

    @classmethod
    def of(cls, settings: Settings, run: TrainingRun) -> "Past":
        assert isinstance(run.experiment, Training)
        end = run.result
        curve = [(float(c.step), judged(c)) for c in checkpoints(run.log, end)]
        loss = end.final.loss if end and end.final else {}
        return cls(settings, run.experiment.recipe.parameters, curve, loss)


def earlier(page: Page) -> list[Past]:
    """Oldest first, without the run of the present settings."""
    return [past for past in _all() if differing([past.settings, page.settings])]


def remember(page: Page, run: TrainingRun) -> Past:
    same = (past for past in _all() if not differing([past.settings, page.settings]))
    present = next(same, None) or Past.of(page.settings, run)
    st.session_state["history"] = [*earlier(page), present][-KEPT:]
    return present


def forget() -> None:
    st.session_state.pop("history", None)


def differing(settings: Sequence[Settings], keys: Sequence[str] = TRAINING_KEYS) -> list[str]:
    return [key for key in keys if len({getattr(each, key) for each in settings}) > 1]


def label(page: Page, settings: Settings, keys: Sequence[str]) -> Phrase:
    """Such as "h 100, m 2"."""
    say = page.plain
    pairs = (
        say(f"settings.{key}.short", value=value_in_words(say, key, getattr(settings, key)))
        for key in keys
    )
    return Phrase("; ".join(pairs))


def _all() -> list[Past]:
    return list(st.session_state.get("history", []))
