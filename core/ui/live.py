"""Watching runs: charts stream, a bar shows progress, and the result comes once it is final."""

from collections.abc import Callable
from time import monotonic
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ventana.core.experiments.base import Experiment, Point, Result
from ventana.core.runs.lab import Run
from ventana.core.runs.server import SERVER
from ventana.core.ui.page import Page

Container = DeltaGenerator
FRAME = 0.2  # seconds between redraws
FRAME_A_VISITOR = 0.07  # in a full class, drawing less leaves more for training
HEARTBEAT = 0.15
PATIENCE = 1.0  # how long the rest of the page waits for the first curve


def start(experiment: Experiment[Point, Result]) -> Run[Point, Result]:
    return SERVER.lab.run(experiment)


def result(
    page: Page, *runs: Run[Any, Any], draw: Callable[[], None] | None = None
) -> DeltaGenerator:
    """Follow the runs to their end, calling `draw` as they go. Returns the result's container."""
    if not runs:
        return st.container(key="result")
    place = st.empty()
    with SERVER.lab.watch(*runs) as watch:
        due, patience, news = 0.0, monotonic() + PATIENCE, True
        while not watch.over:
            now = monotonic()
            if news and runs[0].seconds and now >= due:
                if draw:
                    draw()
                place.progress(watch.progress, page.say("frame.training", done=watch.progress))
                due, news = now + max(FRAME, FRAME_A_VISITOR * SERVER.lab.visitors), False
                patience = min(due, patience, now + PATIENCE / 2)
            if now >= patience:
                page.catch_up()
                if not due:
                    place.progress(watch.progress, page.say("frame.waiting"))
            news |= watch.wait(HEARTBEAT)
            st.session_state.get("link")  # Streamlit stops a script here if a slider has moved
    if draw:
        draw()
    return place.container(key="result")
