"""Stopping a run, stepping it and rewinding it. The shared run is never touched: only copies."""

import streamlit as st

from ventana.core.experiments.training import Checkpoint, Training, checkpoints
from ventana.core.ui.names.history import TrainingRun
from ventana.core.ui.page import Page


def held(training: Training) -> list[Checkpoint]:
    """Where the visitor stopped or rewound to, and each single step since. Empty while playing."""
    whose, trail = st.session_state.get("held", (None, []))
    if whose != training:
        _play()
    return trail if whose == training else []


def stop_button(page: Page, training: Training, run: TrainingRun) -> None:
    def stop() -> None:
        if job := run.job():
            _hold(training, training.checkpoint(job.learner))

    st.button(page.say("training.stop"), key="stop", icon=":material/pause:", on_click=stop)


def transport(page: Page, training: Training, run: TrainingRun) -> None:
    """Continue, one step, and the rewind slider."""
    trail = held(training)
    moments = {c.step: c for c in checkpoints(run.log, run.result) + trail[-1:] if c.saved}
    if not moments:
        return
    now = trail[-1] if trail else moments[max(moments)]
    ended = now.step >= training.recipe.steps

    def one_step() -> None:
        learner = now.learner
        learner.follow_schedule(training.split.dataset.windows["train"], learner.step + 1)
        if learner.diverged_at or learner.step == training.recipe.steps:
            _play()  # the run itself tells how it ends
        else:
            _hold(training, *(trail or [now])[-200:], training.checkpoint(learner))

    def rewind() -> None:
        moment = moments.get(st.session_state["rewind"])
        if moment and moment.step < training.recipe.steps:
            _hold(training, moment)
        else:
            _play()

    say = page.say
    st.button(
        say("training.resume"), icon=":material/play_arrow:", on_click=_play, disabled=not trail
    )
    st.button(say("training.step"), icon=":material/skip_next:", on_click=one_step, disabled=ended)
    if len(moments) > 1:
        st.markdown(say("training.rewind"), width="content")
        st.session_state["rewind"] = now.step
        st.select_slider(
            say("training.rewind"),
            sorted(moments),
            format_func=lambda step: page.plain("training.at_step", step=step),
            key="rewind",
            on_change=rewind,
            label_visibility="collapsed",
        )


def _hold(training: Training, *trail: Checkpoint) -> None:
    st.session_state["held"] = (training, list(trail))


def _play() -> None:
    st.session_state.pop("held", None)
