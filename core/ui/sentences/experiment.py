"""The lesson's experiment, and the attempts to cure it from inside."""

from dataclasses import replace
from typing import Any

from ventana.core.data.tasks import TEST, TRAIN, WORDS
from ventana.core.experiments.causes import puzzle_of
from ventana.core.experiments.classifying import LESSON_RATE, lesson_pair
from ventana.core.experiments.verdicts import grade, on_the_experiment
from ventana.core.models.classifiers import FIRST_DEVIATION
from ventana.core.settings import Settings
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Dots, Line
from ventana.core.ui.markup import Cell, Styled, table
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import latest, model_name

DOTS = 25  # sentences drawn in each row
CURES: dict[str, tuple[Any, ...]] = {
    "d1": (4, 16, 32, 64),
    "seq_steps": (100, 500, 1500, 4000),
    "t_max": (6, 12, 30, 100),
}


def show_experiment(page: Page) -> None:
    s, say, canvas = page.settings, page.plain, Canvas()
    models = lesson_pair(s)
    runs = [live.start(model) for model in models]

    def draw() -> None:
        rows = []
        for model, run in zip(models, runs, strict=True):
            score = latest(run)
            for label, side in ((True, "with"), (False, "without")):
                name = say(f"fixed_length.experiment.{side}", model=model_name(page, model))
                answers = score.answers[score.labels == label][:DOTS].tolist() if score else []
                rows.append(Dots(name, answers, model.model.kind if label else "plain"))
        canvas.draw(charts.strips(say, "fixed_length.experiment", rows, (0, 1), height=245))

    with live.result(page, *runs, draw=draw):
        header = [
            "",
            *(say(f"sequences.columns.{c}") for c in ("train", "test", "mean", "parameters")),
        ]
        rows: list[list[Cell]] = [
            [
                model_name(page, model),
                say.number(run.final.train, ".3f"),
                Styled(say.number(run.final.test, ".3f"), grade(run.final.test)),
                say.number(run.final.mean_positive, ".4f"),
                say.number(model.parameters),
            ]
            for model, run in zip(models, runs, strict=True)
        ]
        table(header, rows)
        concat, bag = (run.final for run in runs)
        length = puzzle_of(models[0]).length
        page.tell(on_the_experiment(s, concat, bag, length))
        sizes = {"train": TRAIN, "test": TEST, "words": len(WORDS)}
        recipe = {"d1": s.d1, "deviation": FIRST_DEVIATION, "rate": LESSON_RATE}
        page.note("fixed_length.experiment.setup", seen=s.seen, length=length, **sizes, **recipe)


def show_cure(page: Page) -> None:
    s, say, canvas = page.settings, page.plain, Canvas()
    values = CURES[s.cure]
    lesson = Settings(seed=s.seed, seen=s.seen)  # one thing at a time: the rest is the lesson's
    models = [lesson_pair(replace(lesson, **{s.cure: value}))[0] for value in values]
    runs = [live.start(model) for model in models]

    def draw() -> None:
        scores = [(v, score) for v, run in zip(values, runs, strict=True) if (score := latest(run))]
        curves = [
            Line(
                say(f"sequences.{part}"),
                [(v, getattr(score, part)) for v, score in scores],
                part,
                "dotted",
            )
            for part in ("train", "test")
        ]
        topic = f"fixed_length.cure.{s.cure}"
        canvas.draw(charts.lines(say, topic, curves, (0, values[-1]), (0, 1.05), height=330))

    with live.result(page, *runs, draw=draw):
        best = max(run.final.test for run in runs)
        outcome = "none" if grade(best) == "fail" else "some"
        sizes = {"fewest": models[0].parameters, "most": models[-1].parameters}
        why = page.say(f"fixed_length.cure.{s.cure}.why", **sizes)
        span = page.say(f"fixed_length.cure.{s.cure}.span", low=values[0], high=values[-1])
        page.write(f"fixed_length.cure.{outcome}", span=span, best=best, why=why)
