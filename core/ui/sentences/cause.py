"""Why the concatenation fails: what moved, what one sentence moves, and «no» slid along."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from ventana.core.data.tasks import NO, WORDS
from ventana.core.experiments import causes
from ventana.core.experiments.classifying import Classifying
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.controls import fitted
from ventana.core.ui.markup import Styled, chips, figures
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import UNITS_DRAWN, boxes, grade, model_name

BLOCKS_DRAWN = 8


def show_moved(page: Page) -> None:
    s, say = page.settings, page.plain
    concat = Classifying.as_in_the_lesson(s, "concat")
    run = live.start(concat)
    with live.result(page, run):
        moved, seen = causes.moved(concat, run.final), causes.times_seen(concat)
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
    concat = Classifying.as_in_the_lesson(s, "concat")
    puzzle = causes.puzzle_of(concat)
    length = fitted(page, "words", puzzle.length)
    sentence = causes.example(puzzle, fitted(page, "position", length), length)
    blocks = causes.first_gradient(concat, sentence)
    with live.result(page):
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


def show_slide(page: Page, models: Sequence[Classifying]) -> None:
    say, puzzle = page.plain, causes.puzzle_of(models[0])
    positions = puzzle.positions("all")
    position = fitted(page, "position", positions[-1])
    sentence = causes.example(puzzle, position, puzzle.length)
    runs = [live.start(model) for model in models]
    with live.result(page, *runs):
        chips(boxes(puzzle, sentence), "large")
        answers, curves, failures = [], [], []
        for model, run in zip(models, runs, strict=True):
            name, y_hat = model_name(page, model), causes.answer(model, run.final, sentence)
            verdict = "right" if y_hat > 0.6 else "wrong" if y_hat < 0.4 else "unsure"
            note = say(f"sequences.slide.{verdict}", model=name)
            answers.append(Styled(f"ŷ = {say.number(y_hat, '.3f')}", model.model.kind, note))
            scores = causes.accuracy_by_position(model, run.final)
            width = 3.5 + 3.5 * (len(models) - len(answers))  # each shows from under the next
            curves.append(Line(name, list(scores.items()), model.model.kind, "dotted", width))
            failing = [at for at, score in scores.items() if grade(score) != "pass"]
            key = "nowhere" if len(failing) == len(scores) else "fails" if failing else "everywhere"
            failures.append(page.say(f"sequences.slide.{key}", model=name, positions=failing))
        figures(*answers)

        edge, notes = puzzle.positions("seen")[-1] + 0.5, []
        if edge < positions[-1]:
            curves.insert(0, Line("", [(edge, 0), (edge, 1.05)], "baseline", "dashed"))
            notes = [(edge, 1.05, say("sequences.slide.unseen"))]
        x_range = 0.7, positions[-1] + 0.3
        Canvas().draw(
            charts.lines(
                say, "sequences.slide", curves, x_range, (0, 1.05), notes=notes, height=260
            )
        )
        st.markdown(" ".join(failures))
        if any(score < 0.25 for curve in curves if curve.label for _, score in curve.points):
            page.note("sequences.slide.backwards")
