"""The training page: curves and embeddings as they move, then what the run came to."""

from math import log

import numpy as np
import streamlit as st

from ventana.core.experiments.baselines import Baselines
from ventana.core.experiments.embeddings import GROUPED, on_a_plane, vowel_spread
from ventana.core.experiments.outcomes import outcome, verdict
from ventana.core.experiments.portrait import Portrait
from ventana.core.experiments.training import Checkpoint, Minibatch, Training, checkpoints
from ventana.core.runs.lab import QUIET
from ventana.core.runs.server import SERVER
from ventana.core.settings import differing
from ventana.core.ui import charts, live, predictions
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.markup import Styled, figures
from ventana.core.ui.names import history, playback
from ventana.core.ui.names.curves import loss_chart
from ventana.core.ui.names.samples import show_samples
from ventana.core.ui.page import Page

MOST_LETTERS = 80  # on the embedding plot: the commonest


class Board:
    """The two charts of a run, and the row of buttons under them."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.training = Training.of(page.settings)
        self.run = live.start(self.training)
        self.baselines = live.start(Baselines(self.training.split))
        self.trail = playback.held(self.training)
        self.ghost = _ghost(page)
        left, right = st.columns([2.15, 1], gap="small")
        self.curves, self.plane = Canvas(left), Canvas(right)
        self.buttons = playback.Buttons(page, self.training, self.run)
        self.drawn = False

    def draw(self) -> None:
        run, symbols = self.run, self.training.recipe.net.symbols
        along = checkpoints(run.log, run.result)
        if self.trail:
            along = sorted(
                {c.step: c for c in [*along, *self.trail]}.values(), key=lambda c: c.step
            )
        batches = [point for point in run.log if isinstance(point, Minibatch)]
        until = self.trail[-1].step if self.trail else self.page.settings.steps
        diverged = bool(run.result and run.result.diverged_at)
        marks = self.baselines.result
        self.curves.draw(
            loss_chart(self.page, batches, along, marks, self.ghost, log(symbols), until, diverged)
        )
        # The first curve travels alone, and a full class gets the letters only at the end.
        if along and (self.trail or run.over or (self.drawn and SERVER.lab.visitors <= QUIET)):
            self._draw_embeddings(along, now=(self.trail or along)[-1])
        self.drawn = True

    def _draw_embeddings(self, along: list[Checkpoint], now: Checkpoint) -> None:
        data, m = self.training.split.dataset, self.page.settings.m
        shown = np.sort(np.argsort(-data.counts, kind="stable")[:MOST_LETTERS])
        planes = on_a_plane([moment.C[shown] for moment in along])
        labels = np.array(data.vocabulary.labels)[shown].tolist()
        colours = np.where(data.vocabulary.vowels[shown], "vowel", "ink").tolist()
        topic = "training." + {1: "line", 2: "plane"}.get(m, "projected")
        places, among = planes[along.index(now)], planes.reshape(-1, 2)
        self.plane.draw(charts.letters(self.page.plain, topic, labels, places, colours, among))


def _ghost(page: Page) -> Line | None:
    if not (before := history.previous(page)):
        return None
    changed = differing([before.settings, page.settings])
    what = history.label(page, before.settings, changed[:1])
    key = "ghost" if len(changed) == 1 else "ghost_and_more"
    return Line(page.plain(f"training.curves.{key}", what=what), before.curve, "ghost")


def show_moment(board: Board) -> None:
    """A run that is stopped or rewound."""
    page, now = board.page, board.trail[-1]
    board.draw()
    board.buttons.show_transport()
    page.write("training.held", step=now.step, steps=page.settings.steps)
    figures(*_losses(page, now))
    _show_portrait(board, now, Portrait.of(now.learner, board.training.split.dataset))


def show_end(board: Board) -> None:
    page, end, marks = board.page, board.run.final, board.baselines.final
    entry = history.remember(page, board.run)
    along = checkpoints(board.run.log, end)
    if (made := predictions.about_this_run(page)) and along:
        happened = outcome(made.question, board.training, along[0], end, marks)
        st.info(page.say("predict.outcome", said=made.said, happened=happened))
    if end.final is None or end.portrait is None:
        st.warning(page.say("training.diverged", step=end.diverged_at, lr=page.settings.lr))
        return

    page.tell(verdict(page.settings, board.training, end.final, marks))
    count = Styled(page.plain.number(entry.parameters), note=page.plain("training.parameters"))
    with st.container(horizontal=True, vertical_alignment="center"):
        figures(*_losses(page, end.final, with_test=entry.unsealed), count)
        if "test" in end.final.loss and not entry.unsealed:
            unseal = page.say("training.unseal")
            st.button(
                unseal, icon=":material/lock:", on_click=setattr, args=(entry, "unsealed", True)
            )
    if entry.unsealed:
        page.note("training.unsealed", counts=marks.counts_test)
    _show_portrait(board, end.final, end.portrait)


def _losses(page: Page, moment: Checkpoint, with_test: bool = False) -> list[Styled]:
    return [
        Styled(page.plain.number(loss, ".3f"), part, page.plain(f"training.loss.{part}"))
        for part, loss in moment.loss.items()
        if with_test or part != "test"
    ]


def _show_portrait(board: Board, moment: Checkpoint, portrait: Portrait) -> None:
    page, s = board.page, board.page.settings
    show_samples(page, portrait.samples)
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader(page.say("training.units.title"), anchor=False)
        page.write(f"training.units.{s.activation}", share=portrait.stuck)
        middles = (portrait.edges[:-1] + portrait.edges[1:]) / 2
        labels = [page.plain.number(x, ".2f") for x in middles]
        shares = portrait.shares.tolist()
        Canvas().draw(
            charts.bars(page.plain, "training.units", labels, shares, percent=True, height=200)
        )
    with right:
        st.subheader(page.say("training.reading.title"), anchor=False)
        spread = vowel_spread(moment.C, board.training.split.dataset.vocabulary)
        if spread is not None:
            page.write(
                f"training.reading.{'grouped' if spread < GROUPED else 'scattered'}", spread=spread
            )
        page.note("training.reading.dots")
        if s.m > 2:
            page.note("training.reading.projection", m=s.m)
        windows = len(board.training.split.dataset.windows["train"])
        if s.batch < windows:
            page.note("training.reading.curves", batch=s.batch)
        else:
            page.note("training.reading.full_batch", windows=windows)
