"""The three models on the same sentences: the grid to remember, and the RNN's own trap."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from ventana.core.experiments.classifying import ADAM_RATE, L2, Classifying, Score, three_models
from ventana.core.experiments.verdicts import grade, marks, on_the_trap
from ventana.core.models.classifiers import MODELS
from ventana.core.runs.lab import Run
from ventana.core.text import Message, Problem
from ventana.core.ui import live
from ventana.core.ui.markup import Cell, Styled, table_html
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import latest, note_caveats


def scoreboard(
    page: Page, header: Sequence[Cell], rows: dict[Styled, list[Classifying]]
) -> tuple[live.Container, list[list[Score]]]:
    """A grid of test accuracies that fills in as its runs go. Returns their final scores."""
    say, place = page.plain, st.container()
    runs = {name: [live.start(model) for model in models] for name, models in rows.items()}

    def cell(model: Classifying, run: Run[Score, Score]) -> Styled:
        score = latest(run)
        if score is None:
            return Styled("…", "word", say("sequences.grid.waiting", parameters=model.parameters))
        style = grade(score.test, score.chance) if run.result else "word"
        note = say("sequences.grid.note", train=score.train, parameters=model.parameters)
        mark = {"pass": "✓ ", "fail": "✗ "}.get(style, "")
        return Styled(mark + say.number(score.test, ".3f"), style, note)

    def draw() -> None:
        nonlocal place
        cells = [[name, *map(cell, rows[name], runs[name])] for name in rows]
        place = place.html(table_html([say("sequences.columns.test"), *header], cells, "grid"))

    container = live.result(page, *(run for row in runs.values() for run in row), draw=draw)
    return container, [[run.final for run in row] for row in runs.values()]


def show_grid(page: Page) -> None:
    """Both puzzles and, if it is the chosen task, the reviews."""
    s, tasks, unfit = page.settings, ["presence", "order"], []
    if s.task == "reviews":
        tasks.append(s.task)
    rows = {}
    for task in tasks:
        try:
            rows[task] = three_models(replace(s, task=task))
        except Problem as problem:
            if task == s.task:
                raise
            name = Message(f"settings.task.{task}")
            unfit.append(Message("sequences.grid.unfit", task=name, why=problem.message))
    with show_scores(page, rows):
        if unfit:
            page.tell(unfit)
        note_caveats(page)
        page.note(f"sequences.grid.tested.{s.test_at}", seen=min(s.seen, s.length), length=s.length)
        page.note("sequences.grid.recipe", rate=ADAM_RATE, l2=L2)


def show_own(page: Page) -> None:
    with show_scores(page, {"reviews": three_models(replace(page.settings, task="reviews"))}):
        if page.settings.sentences == "generated":
            page.write("sequences.own.still_generated")


def show_scores(page: Page, rows: dict[str, list[Classifying]]) -> live.Container:
    """The three models on each task, and which of them pass. Returns the result's container."""
    say = page.plain
    header = [Styled(say(f"sequences.models.{k}"), k, say(f"sequences.reads.{k}")) for k in MODELS]
    container, scores = scoreboard(page, header, {_task_name(page, t): rows[t] for t in rows})
    for task, row in zip(rows, scores, strict=True):
        chance = row[0].chance
        by_grade: dict[str, list[Message]] = {"pass": [], "partly": [], "fail": []}
        for kind, score in zip(MODELS, row, strict=True):
            by_grade[grade(score.test, chance)].append(Message(f"sequences.the.{kind}"))
        told = [
            page.say(f"sequences.grid.{name}", models=who, **marks(chance))
            for name, who in by_grade.items()
            if who
        ]
        if task == "reviews":
            told.append(page.say("sequences.grid.chance", chance=chance))
        container.markdown(f"**{page.say(f'settings.task.{task}')}.** {' '.join(told)}")
    return container


def _task_name(page: Page, task: str) -> Styled:
    own = task == "reviews" and page.settings.sentences != "generated"
    about = page.plain(f"sequences.tasks.{'own' if own else task}")
    return Styled(
        page.plain(f"settings.task.{task}"), "chosen" * (task == page.settings.task), about
    )


def show_trap(page: Page) -> None:
    say, readouts = page.plain, ("last", "max")
    s = replace(page.settings, task="presence", test_at="unseen")
    rows = {
        Styled(
            say(f"settings.lengths.{lengths}"),
            note=say(f"sequences.trap.{lengths}", length=s.length),
        ): [
            Classifying.of(replace(s, lengths=lengths, readout=readout), "rnn")
            for readout in readouts
        ]
        for lengths in ("fixed", "varying")
    }
    header = [Styled("RNN", "rnn", say(f"settings.readout.{readout}")) for readout in readouts]
    container, scores = scoreboard(page, header, rows)
    with container:
        page.tell(on_the_trap(*scores))
