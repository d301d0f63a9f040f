"""The compare page: the visitor's runs side by side, a sweep over tries, and what to hand in."""

from math import isfinite, log

import streamlit as st

from ventana.core.experiments import sweeps
from ventana.core.experiments.hand_in import as_csv, as_script
from ventana.core.experiments.training import Training, curve_rows
from ventana.core.text import Message, Phrase
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Dots, Line
from ventana.core.ui.controls import value_in_words
from ventana.core.ui.markup import table
from ventana.core.ui.names import history
from ventana.core.ui.names.curves import loss_in_words, loss_range
from ventana.core.ui.names.history import Past
from ventana.core.ui.page import Page
from ventana.core.ui.sharing import address_of

EARLIER_COLOURS = ("#0072B2", "#00876C", "#8E5BB5", "#B07800", "#C2408A", "#59636E", "#3D9BD1")


def show_runs(page: Page) -> None:
    training, say, canvas = Training.of(page.settings), page.plain, Canvas()
    run, before = live.start(training), history.earlier(page)
    keys = history.differing([page.settings, *(past.settings for past in before)])

    def name(number: int, past: Past) -> Phrase:
        what = history.label(page, past.settings, keys) or say("compare.runs.this")
        return say("compare.runs.name", number=number, what=what)

    def draw() -> None:
        numbered = list(enumerate([*before, Past.of(page.settings, run)], 1))[::-1]
        curves = [
            Line(name(number, past), past.curve, colour)
            for (number, past), colour in zip(numbered, ("dev", *EARLIER_COLOURS), strict=False)
        ]
        ends = [curve.points[-1][1] for curve in curves if curve.points]
        y_range = loss_range(curves, [log(training.recipe.net.symbols), *ends])
        steps = max(past.settings.steps for _, past in numbered[: len(curves)])
        canvas.draw(
            charts.lines(say, "compare.runs", curves[::-1], (0, steps), y_range, height=290)
        )

    with live.result(page, run, draw=draw):
        runs = [*before, history.remember(page, run)]
        scored = [
            (past.loss["dev"], name(n, past))
            for n, past in enumerate(runs, 1)
            if "dev" in past.loss
        ]
        if apart := history.differing([past.settings for past in runs], history.DATA):
            labels = [Message(f"settings.{key}.label") for key in apart]
            st.warning(page.say("compare.runs.incomparable", keys=labels))
        elif len(scored) > 1:
            (best, winner), (second, _), *_ = sorted(scored)
            page.write("compare.runs.answer", winner=winner, loss=best, margin=second - best)
        else:
            page.write("compare.runs.alone")
        _runs_table(page, runs, keys)
        if before:
            st.button(page.say("compare.runs.forget"), on_click=history.forget)


def _runs_table(page: Page, runs: list[Past], keys: list[str]) -> None:
    say = page.plain

    def loss(past: Past, part: str) -> str:
        if part in past.loss:
            return say.number(past.loss[part], ".3f")
        return "–" if past.loss else say("compare.diverged")

    header = [say("compare.runs.run"), *(say(f"settings.{key}.label") for key in keys)]
    header += [say(f"training.{key}") for key in ("parameters", "loss.train", "loss.dev")]
    rows = [
        [
            say.number(number),
            *(value_in_words(say, key, getattr(past.settings, key)) for key in keys),
            *(say.number(past.parameters), loss(past, "train"), loss(past, "dev")),
        ]
        for number, past in enumerate(runs, 1)
    ]
    table(header, rows[::-1])


def show_sweep(page: Page) -> None:
    s, say, canvas = page.settings, page.plain, Canvas()
    tries = [(value, live.start(training)) for value, training in sweeps.sweep(s)]

    def name(spread: sweeps.Spread) -> Phrase:
        return say(f"settings.{s.vary}.short", value=say.number(spread.value))

    def so_far() -> list[sweeps.Spread]:
        return sweeps.spreads([(value, run.result) for value, run in tries])

    def draw() -> None:
        rows = [Dots(name(each), list(filter(isfinite, each.losses)), "dev") for each in so_far()]
        losses = [loss for row in rows for loss in row.values] or [2.0, 3.0]
        x_range = min(losses) - 0.01, max(losses) + 0.01
        canvas.draw(charts.strips(say, "compare.sweep", rows, x_range, size=170, height=270))

    with live.result(page, *(run for _, run in tries), draw=draw):
        first, second, clear = sweeps.podium(results := so_far())
        if isfinite(second.mean):
            verdict = f"compare.sweep.{'clear' if clear else 'luck'}"
            margin = second.mean - first.mean
            page.write(
                verdict, first=name(first), second=name(second), margin=margin, tries=s.tries
            )
        else:
            page.write("compare.sweep.diverging")

        header = ["", *(say(f"compare.sweep.{column}") for column in ("mean", "best", "worst"))]
        table(
            header,
            [
                [name(r), *(loss_in_words(page, x) for x in (r.mean, min(r.losses), max(r.losses)))]
                for r in results
            ],
        )
        rows = [(r.value, retry, loss) for r in results for retry, loss in enumerate(r.losses)]
        _download("sweep.csv", as_csv([(s.vary, "retry", "dev"), *rows]))


def show_hand_in(page: Page) -> None:
    training = Training.of(page.settings)
    run = live.start(training)
    with live.result(page, run):
        runs = [*history.earlier(page), history.remember(page, run)]
        page.write("compare.hand_in.link")
        st.code(address_of(page.link.to("training")), language=None, wrap_lines=True)
        summary = [
            (
                *(getattr(past.settings, key) for key in history.TRAINING_KEYS),
                *(past.parameters, past.loss.get("train"), past.loss.get("dev")),
                past.loss.get("test") if past.unsealed else None,
            )
            for past in runs
        ]
        header = (*history.TRAINING_KEYS, "parameters", "train", "dev", "test")
        samples = run.final.portrait.samples if run.final.portrait else []
        files = {
            "curves.csv": as_csv([("step", "curve", "loss"), *curve_rows(run.log, run.final)]),
            "runs.csv": as_csv([header, *summary]),
            "samples.csv": as_csv([("name", "origin"), *((x.name, x.origin) for x in samples)]),
            "train_names.py": as_script(training).encode(),
        }
        for name, contents in files.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                _download(name, contents)
                page.write(f"compare.hand_in.{name.partition('.')[0]}")


def _download(name: str, contents: bytes) -> None:
    st.download_button(
        name, contents, name, icon=":material/download:", on_click="ignore", width=190
    )
