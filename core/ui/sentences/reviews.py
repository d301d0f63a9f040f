"""Texts of any length: accuracy against T_max, and a teacher's own sentences."""

from dataclasses import replace

from ventana.core.data.files.sentences import SentencesRead
from ventana.core.data.tasks import task_data, task_of
from ventana.core.experiments.classifying import Classifying
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.markup import Styled, table
from ventana.core.ui.own_data import show_left_out
from ventana.core.ui.page import Page
from ventana.core.ui.sentences.words import latest

POSITIONS = (2, 5, 10, 15, 30)


def show_reviews(page: Page) -> None:
    s, say, canvas = replace(page.settings, task="reviews"), page.plain, Canvas()
    positions = sorted({*POSITIONS, s.t_max})
    concat = [live.start(Classifying.of(replace(s, t_max=t), "concat")) for t in positions]
    others = {kind: live.start(Classifying.of(s, kind)) for kind in ("bag", "rnn")}
    data = task_data(task_of(s))

    def draw() -> None:
        done = [
            (t, score.test)
            for t, run in zip(positions, concat, strict=True)
            if (score := latest(run))
        ]
        curves = [Line(say("sequences.models.concat"), done, "concat", "dotted")]
        for kind, run in others.items():
            if score := latest(run):
                level = score.test
                curves.append(
                    Line(
                        say(f"sequences.models.{kind}"), [(0, level), (positions[-1], level)], kind
                    )
                )
        low = min([0.4, *(y for curve in curves for _, y in curve.points)])
        x_range, y_range = (0, positions[-1]), (low, 1.02)
        canvas.draw(charts.lines(say, "sequences.reviews", curves, x_range, y_range, height=250))

    with live.result(page, others["bag"], others["rnn"], *concat, draw=draw):
        scores = {t: run.final.test for t, run in zip(positions, concat, strict=True)}
        rows = [
            [
                say("sequences.models.concat"),
                *(say.number(score, ".3f") for score in scores.values()),
            ],
            [
                say("fixed_length.patch.cut"),
                *(say.number(data.train.share_cut(t), ".0%") for t in positions),
            ],
            [
                say("fixed_length.patch.padding"),
                *(say.number(data.train.share_padding(t), ".0%") for t in positions),
            ],
        ]
        table(["T_max", *(Styled(say.number(t), "key" * (t == s.t_max)) for t in positions)], rows)
        best = max(scores, key=scores.__getitem__)
        levels = {kind: run.final.test for kind, run in others.items()}
        page.write("sequences.reviews.answer", t_max=best, concat=scores[best], **levels)
        page.note("sequences.reviews.optimistic")
        example = " ".join(data.words[word] for word in data.train[:1].tokens)
        source = "generated" if s.sentences == "generated" else "loaded"
        sizes = {"train": len(data.train), "test": len(data.test), "words": len(data.words)}
        page.note(f"sequences.reviews.{source}", example=example, **sizes)


def show_sentences_read(page: Page, read: SentencesRead) -> None:
    lines = read.corpus.lines
    page.write(
        "own.sentences.read",
        count=len(lines),
        repeats=len(lines) - len(set(lines)),
        column=read.column,
        positive=read.positive,
        negative=read.negative,
    )
    show_left_out(page, read)
