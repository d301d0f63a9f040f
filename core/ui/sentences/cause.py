"""Why the concatenation fails: what training moved, and what one sentence moves."""

from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from ventana.core.data.tasks import NO, WORDS
from ventana.core.experiments import causes
from ventana.core.experiments.classifying import lesson_pair
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas
from ventana.core.ui.controls import fitted
from ventana.core.ui.markup import Styled, chips
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import UNITS_DRAWN, boxes

BLOCKS_DRAWN = 8


def show_moved(page: Page) -> None:
    s, say = page.settings, page.plain
    concat, _ = lesson_pair(s)
    run = live.start(concat)
    with live.result(page, run):
        moved = causes.moved(concat, run.final)
        seen = causes.times_seen(causes.puzzle_of(concat), s.t_max)
        left, right = st.columns(2)
        with left:
            _by_position(page, "moved", moved, digits=".2f")
        with right:
            _by_position(page, "seen", seen, digits="d")
        still = np.flatnonzero(moved[:, NO] == 0) + 1
        if len(still):
            where = say(
                f"fixed_length.cause.{'range' if len(still) > 1 else 'one'}",
                first=still[0],
                last=still[-1],
            )
            mean = moved[moved[:, NO] > 0, NO].mean()
            page.write("fixed_length.cause.still", where=where, mean=mean)
        else:
            page.write("fixed_length.cause.all_cut", t_max=s.t_max)
        if s.t_max > BLOCKS_DRAWN:
            page.note("fixed_length.cause.first_blocks", shown=BLOCKS_DRAWN, t_max=s.t_max)


def _by_position(page: Page, what: str, values: NDArray[Any], digits: str) -> None:
    topic, shown = f"fixed_length.cause.{what}", values[:BLOCKS_DRAWN]
    page.write(f"{topic}.title")
    positions = [str(t + 1) for t in range(len(shown))]
    Canvas().draw(charts.heatmap(page.plain, topic, shown, positions, WORDS, digits=digits))


def show_gradient(page: Page) -> None:
    s, say = page.settings, page.plain
    concat, _ = lesson_pair(s)
    puzzle = causes.puzzle_of(concat)
    length = fitted(page, "words", puzzle.length)
    sentence = causes.example(puzzle, fitted(page, "position", length), length)
    blocks = causes.first_gradient(concat, sentence)
    with live.result_box():
        kept = boxes(puzzle, sentence)[: s.t_max]
        padding = [Styled("0", "pad")] * (min(s.t_max, BLOCKS_DRAWN) - length)
        chips(
            [*kept, *padding, *(Styled(WORDS[word], "cut") for word in sentence[s.t_max :])],
            "large",
        )
        shown = blocks[:BLOCKS_DRAWN, :, :UNITS_DRAWN]
        names = [f"{t + 1}: {cell.text}" for t, cell in enumerate([*kept, *padding])]
        columns = [
            name if word == len(WORDS) // 2 else ""
            for name in names
            for word in range(len(WORDS) + 1)
        ]
        spaced = np.pad(shown, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)  # a gap after each
        units = [str(unit + 1) for unit in range(shown.shape[2])]
        values = spaced.reshape(len(columns), len(units))
        Canvas().draw(
            charts.heatmap(say, "fixed_length.cause.gradient", values, columns, units, height=290)
        )
        touched = np.abs(blocks).sum(axis=2) > 0
        counts = {"touched": touched.sum(), "columns": touched.size}
        page.write("fixed_length.cause.gradient.answer", **counts)
        if shown.shape != blocks.shape:
            page.note("fixed_length.cause.gradient.part", blocks=len(shown), units=len(units))
