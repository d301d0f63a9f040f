"""One sentence, with its «no» slid along: each model's answer, and the RNN's states."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from ventana.core.data.tasks import WORDS
from ventana.core.experiments import causes, verdicts
from ventana.core.experiments.classifying import Classifying, lesson_pair, three_models
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.controls import fitted
from ventana.core.ui.markup import Styled, chips, figures, table
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import UNITS_DRAWN, boxes, model_name, note_caveats


def show_lesson_pair(page: Page) -> None:
    _show_slide(page, lesson_pair(page.settings))


def show_three_models(page: Page) -> None:
    with _show_slide(page, _on_a_puzzle(page)):
        note_caveats(page)


def _show_slide(page: Page, models: Sequence[Classifying]) -> live.Container:
    say, puzzle = page.plain, causes.puzzle_of(models[0])
    positions = puzzle.positions("all")
    position = fitted(page, "position", positions[-1])
    sentence = causes.example(puzzle, position, puzzle.length)
    runs = [live.start(model) for model in models]
    with (result := live.result(page, *runs)):
        chips(boxes(puzzle, sentence), "large")
        answers, curves, failures = [], [], []
        for model, run in zip(models, runs, strict=True):
            name, y_hat = model_name(page, model), causes.answer(model, run.final, sentence)
            note = say(f"sequences.slide.{verdicts.on_a_positive(y_hat)}", model=name)
            answers.append(Styled(f"ŷ = {say.number(y_hat, '.3f')}", model.model.kind, note))
            scores = causes.accuracy_by_position(model, run.final)
            width = 3.5 + 3.5 * (len(models) - len(answers))  # each shows from under the next
            curves.append(Line(name, list(scores.items()), model.model.kind, "dotted", width))
            failures.append(verdicts.on_each_position(name, scores))
        figures(*answers)

        edge, notes = puzzle.positions("seen")[-1] + 0.5, []
        if edge < positions[-1]:
            curves.insert(0, Line("", [(edge, 0), (edge, 1.05)], "baseline", "dashed"))
            notes = [(edge, 1.05, say("sequences.slide.unseen"))]
        x_range = 0.7, positions[-1] + 0.3
        Canvas().draw(
            charts.lines(
                say,
                f"sequences.slide.{puzzle.name}",
                curves,
                x_range,
                (0, 1.05),
                notes=notes,
                height=260,
            )
        )
        page.tell(failures)
        if min(y for curve in curves if curve.label for _, y in curve.points) < verdicts.BACKWARDS:
            page.note("sequences.slide.backwards")
    return result


def show_state(page: Page) -> None:
    *_, rnn = _on_a_puzzle(page)
    say, puzzle = page.plain, causes.puzzle_of(rnn)
    position = fitted(page, "position", puzzle.positions("all")[-1])
    sentence = causes.example(puzzle, position, puzzle.length)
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
        page.tell(verdicts.on_reading(words, answers.tolist(), position + puzzle.span - 1))
        page.note("sequences.state.shared", shown=len(units), d1=rnn.model.d1)


def _on_a_puzzle(page: Page) -> list[Classifying]:
    """The three models, for a section that needs a word to slide: a review has none."""
    s = page.settings
    with st.container():
        if s.task == "reviews":
            page.note("sequences.slide.not_reviews")
            s = replace(s, task="presence")
    return three_models(s)
