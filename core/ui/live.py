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


def result_box() -> Container:
    """Where a page puts its final figures."""
    return st.container(key="result")


def result(page: Page, *runs: Run[Any, Any], draw: Callable[[], None] = lambda: None) -> Container:
    """Follow the runs to their end, calling `draw` as they go. Returns the result's box."""
    with SERVER.lab.watch(*runs) as watch:
        if watch.over:  # nothing to wait for, so the old result stays until the new one is there
            draw()
            return result_box()
        place, pace = st.empty(), Pace()
        while not watch.over:
            if runs[0].seconds and pace.frame_is_due():
                draw()
                place.progress(watch.progress, page.say("frame.training", done=watch.progress))
            if pace.rest_is_due():
                page.catch_up()
                if not pace.frames:
                    place.progress(watch.progress, page.say("frame.waiting"))
            pace.news |= watch.wait(HEARTBEAT)
            st.session_state.get("link")  # Streamlit stops a script here if a slider has moved
    draw()
    with place:
        return result_box()


class Pace:
    """When to redraw the charts, and when the menu and sliders stop waiting for the first."""

    def __init__(self) -> None:
        self.news, self.frames = True, 0
        self._next_frame, self._rest = 0.0, monotonic() + PATIENCE

    def frame_is_due(self) -> bool:
        now = monotonic()
        if not self.news or now < self._next_frame:
            return False
        gap = max(FRAME, FRAME_A_VISITOR * SERVER.lab.visitors)
        self.news, self.frames, self._next_frame = False, self.frames + 1, now + gap
        self._rest = min(self._rest, now + min(gap, PATIENCE / 2))  # soon after the first curve
        return True

    def rest_is_due(self) -> bool:
        return monotonic() >= self._rest
