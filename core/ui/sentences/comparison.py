"""The three models on the same sentences: the grid to remember, and the RNN's own trap."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from ventana.core.data.tasks import WORDS
from ventana.core.experiments import causes
from ventana.core.experiments.classifying import Classifying, Score
from ventana.core.models.classifiers import MODELS
from ventana.core.runs.lab import Run
from ventana.core.text import Message
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas
from ventana.core.ui.controls import fitted
from ventana.core.ui.markup import Cell, Styled, table, table_html
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import UNITS_DRAWN, boxes, grade, latest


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
        style = grade(score.test) if run.result else "word"
        note = say("sequences.grid.note", train=score.train, parameters=model.parameters)
        mark = {"pass": "✓ ", "fail": "✗ "}.get(style, "")
        return Styled(mark + say.number(score.test, ".3f"), style, note)

    def draw() -> None:
        nonlocal place
        cells = [[name, *map(cell, rows[name], runs[name])] for name in rows]
        place = place.html(table_html([say("sequences.columns.test"), *header], cells, "grid"))

    container = live.result(page, *(run for row in runs.values() for run in row), draw=draw)
    return container, [[run.final for run in row] for row in runs.values()]


def show_grid(page: Page, tasks: Sequence[str]) -> None:
    s, say = page.settings, page.plain
    rows = {
        _task_name(page, task): [Classifying.of(replace(s, task=task), kind) for kind in MODELS]
        for task in tasks
    }
    header = [Styled(say(f"sequences.models.{k}"), k, say(f"sequences.reads.{k}")) for k in MODELS]
    container, scores = scoreboard(page, header, rows)
    with container:
        for task, row in zip(tasks, scores, strict=True):
            by_grade: dict[str, list[Message]] = {"pass": [], "partly": [], "fail": []}
            for kind, score in zip(MODELS, row, strict=True):
                by_grade[grade(score.test)].append(Message(f"sequences.the.{kind}"))
            parts = [
                page.say(f"sequences.grid.{g}", models=who) for g, who in by_grade.items() if who
            ]
            st.markdown(f"**{page.say(f'settings.task.{task}')}.** {' '.join(parts)}")
        if "presence" in tasks:
            seen = min(s.seen, s.length)
            page.note(f"sequences.grid.tested.{s.test_at}", seen=seen, length=s.length)


def _task_name(page: Page, task: str) -> Styled:
    own = task == "reviews" and page.settings.sentences != "generated"
    about = page.plain(f"sequences.tasks.{'own' if own else task}")
    return Styled(
        page.plain(f"settings.task.{task}"), "chosen" * (task == page.settings.task), about
    )


def show_trap(page: Page) -> None:
    say, readouts = page.plain, ("last", "max")
    s = replace(page.settings, task="presence")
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
    fixed, varying = (min(score.test for score in row) for row in scores)
    with container:
        if grade(fixed) == "pass":
            story = "escapes"
        else:
            story = "falls" if min(score.train for score in scores[0]) > 0.9 else "untrained"
        page.write(f"sequences.trap.{story}", fixed=fixed)
        helps = "helps" if varying > fixed + 0.1 else "same"
        page.write(f"sequences.trap.{helps}", varying=varying)


def show_state(page: Page, rnn: Classifying) -> None:
    say, puzzle = page.plain, causes.puzzle_of(rnn)
    sentence = causes.example(
        puzzle, fitted(page, "position", puzzle.positions("all")[-1]), puzzle.length
    )
    run = live.start(rnn)
    with live.result(page, run):
        states, answers = causes.word_by_word(rnn, run.final, sentence)
        words, shown = [WORDS[word] for word in sentence], states[:, :UNITS_DRAWN]
        units = [str(unit + 1) for unit in range(shown.shape[1])]
        Canvas().draw(charts.heatmap(say, "sequences.state", shown, words, units, height=290))
        so_far = [
            Styled(say.number(y, ".2f"), "new" if y > 0.5 else "word") for y in answers.tolist()
        ]
        table(["", *boxes(puzzle, sentence)], [[say("sequences.state.so_far"), *so_far]], "boxes")
        if answers[-1] > 0.5:
            since = max((t + 1 for t, y in enumerate(answers) if y <= 0.5), default=0)
            page.write("sequences.state.right", position=since + 1, word=words[since])
        else:
            page.write("sequences.state.wrong", answer=answers[-1].item())
        page.note("sequences.state.shared", shown=len(units), d1=rnn.model.d1)


def on_a_puzzle(page: Page) -> list[Classifying]:
    """The three models, for a section that needs a word to slide: a review has none."""
    s = page.settings
    with st.container():
        if s.task == "reviews":
            page.note("sequences.slide.not_reviews")
            s = replace(s, task="presence")
    return [Classifying.of(s, kind) for kind in MODELS]
