"""The visitor's runs side by side."""

from math import inf, log

import streamlit as st

from ventana.core.experiments.logbook import Entry, unusual
from ventana.core.experiments.training import Training
from ventana.core.text import Phrase
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.markup import Styled, table
from ventana.core.ui.names import history
from ventana.core.ui.names.curves import loss_in_words, loss_range
from ventana.core.ui.page import Page

EARLIER_COLOURS = ("#0072B2", "#00876C", "#8E5BB5", "#B07800", "#C2408A", "#59636E", "#3D9BD1")


def show_runs(page: Page) -> None:
    training, logbook, canvas = Training.of(page.settings), history.logbook(), Canvas()
    run = live.start(training)
    topic = "compare.runs" if "dev" in training.split.dataset.names else "compare.train_only"

    def draw() -> None:
        entries = logbook.rivals(logbook.entry(page.settings, run.log, run.result))
        drawn = list(zip(entries, _names(page, entries), ("dev", *EARLIER_COLOURS), strict=False))
        curves = [Line(name, entry.curve, colour) for entry, name, colour in reversed(drawn)]
        ends = [curve.points[-1][1] for curve in curves if curve.points]
        y_range = loss_range(curves, [log(training.recipe.net.symbols), *ends])
        steps = max(entry.settings.steps for entry, *_ in drawn)
        canvas.draw(charts.lines(page.plain, topic, curves, (0, steps), y_range, height=290))

    with live.result(page, run, draw=draw):
        present = history.remember(page, run)
        entries = logbook.rivals(present)
        named = zip(entries, _names(page, entries), strict=True)
        scored = sorted((entry.loss["dev"], name) for entry, name in named if "dev" in entry.loss)
        if len(scored) > 1:
            (best, winner), (second, _), *_ = scored
            page.write("compare.runs.answer", winner=winner, loss=best, margin=second - best)
        else:
            page.write("compare.runs.alone")
        if len(entries) < len(logbook.entries):
            page.note("compare.runs.incomparable")
        _show_table(page, logbook.entries, present)
        if len(logbook.entries) > 1:
            st.button(page.say("compare.runs.forget"), on_click=logbook.keep_only, args=(present,))


def _apart(page: Page, entries: list[Entry]) -> list[Phrase]:
    """What sets each run apart from the others."""
    runs = [entry.settings for entry in entries]
    return [history.label(page, run, keys) for run, keys in zip(runs, unusual(runs), strict=True)]


def _names(page: Page, entries: list[Entry]) -> list[Phrase]:
    say = page.plain
    return [
        say("compare.runs.name", number=entry.number, what=what or say("compare.runs.this"))
        for entry, what in zip(entries, _apart(page, entries), strict=True)
    ]


def _show_table(page: Page, entries: list[Entry], present: Entry) -> None:
    say, newest_first = page.plain, entries[::-1]

    def row(entry: Entry, what: Phrase) -> list[Styled]:
        losses = entry.loss or {"train": inf, "dev": inf}
        dev = loss_in_words(page, losses["dev"]) if "dev" in losses else "–"
        cells = [say.number(entry.number), dev, loss_in_words(page, losses["train"])]
        cells.append(say.number(entry.parameters))
        style = "faint" if entry.judged_on != present.judged_on else "dev" * (entry is present)
        return [*(Styled(cell, style) for cell in cells), Styled(what, f"{style} wrap")]

    figures = [say(f"training.{key}") for key in ("loss.dev", "loss.train", "parameters")]
    header = [say("compare.runs.run"), *figures, say("compare.runs.apart")]
    table(header, map(row, newest_first, _apart(page, newest_first)), "words")
