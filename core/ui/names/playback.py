"""Stopping a run, stepping it and rewinding it. The shared run is never touched: only copies."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ventana.core.experiments.training import Checkpoint, Training, checkpoints
from ventana.core.ui.names.history import TrainingRun
from ventana.core.ui.page import Page

LONGEST_TRAIL = 200


def held(training: Training) -> list[Checkpoint]:
    """Where the visitor stopped or rewound to, and each single step since. Empty while playing."""
    whose, trail = st.session_state.get("held", (None, []))
    if whose != training:
        _play()
    return trail if whose == training else []


class Buttons:
    """Stop while the run goes; otherwise continue, one step, and the rewind slider."""

    def __init__(self, page: Page, training: Training, run: TrainingRun) -> None:
        self.page, self.training, self.run = page, training, run
        self._row = st.container(horizontal=True, vertical_alignment="center", key="buttons")
        self._stop: DeltaGenerator | None = None
        self._ended = False
        page.later(self._row, self._show_stop)

    def _show_stop(self) -> None:
        if not self._ended:
            self._stop = st.empty()
            label = self.page.say("training.stop")
            self._stop.button(label, key="stop", icon=":material/pause:", on_click=self._hold_here)
            for _ in range(3):  # what the last run left in this row
                st.empty()

    def show_transport(self) -> None:
        self._ended = True
        if self._stop:
            self._stop.empty()
        say, trail = self.page.say, held(self.training)
        along = [*checkpoints(self.run.log, self.run.result), *trail[-1:]]
        if not (moments := {moment.step: moment for moment in along if moment.saved}):
            return
        now = trail[-1] if trail else moments[max(moments)]

        with self._row:
            icon = ":material/play_arrow:"
            st.button(say("training.resume"), icon=icon, on_click=_play, disabled=not trail)
            st.button(
                say("training.step"),
                icon=":material/skip_next:",
                on_click=self._one_step,
                args=(trail or [now],),
                disabled=now.step >= self.training.recipe.steps,
            )
            if len(moments) > 1:
                st.markdown(say("training.rewind"), width="content")
                st.session_state["rewind"] = now.step
                st.select_slider(
                    say("training.rewind"),
                    sorted(moments),
                    format_func=lambda step: self.page.plain("training.at_step", step=step),
                    key="rewind",
                    on_change=lambda: self._rewind(moments.get(st.session_state["rewind"])),
                    label_visibility="collapsed",
                )

    def _hold_here(self) -> None:
        job = self.run.job()
        if not self.run.over and not (job and job.learner.diverged_at):
            learner = job.learner if job else self.training.recipe.learner()
            self._hold([self.training.checkpoint(learner)])

    def _one_step(self, trail: list[Checkpoint]) -> None:
        learner = trail[-1].learner
        learner.follow_schedule(self.training.split.dataset.windows["train"], learner.step + 1)
        if learner.diverged_at or learner.step >= self.training.recipe.steps:
            _play()  # the run itself tells how it ends
        else:
            # Only the newest needs its weights.
            before = [replace(moment, saved=b"") for moment in trail[-LONGEST_TRAIL:]]
            self._hold([*before, self.training.checkpoint(learner)])

    def _rewind(self, moment: Checkpoint | None) -> None:
        if moment and moment.step < self.training.recipe.steps:
            self._hold([moment])
        else:
            _play()

    def _hold(self, trail: list[Checkpoint]) -> None:
        st.session_state["held"] = (self.training, trail)


def _play() -> None:
    st.session_state.pop("held", None)
