"""The learning-rate page: two probes, two spacings, and the sweep."""

from math import log

import streamlit as st

from ventana.core.experiments import lr_finder
from ventana.core.experiments.lr_finder import HIGHEST, LOWEST, RateFinding, Suggestion
from ventana.core.experiments.training import checkpoints
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Dots, Line
from ventana.core.ui.markup import Styled, table
from ventana.core.ui.names.curves import loss_in_words, loss_range
from ventana.core.ui.page import Page

RATES_DRAWN = 40


def show_bounds(page: Page) -> None:
    s, say, canvas = page.settings, page.plain, Canvas()
    rates = {"low_rate": s.low_lr, "high_rate": s.high_lr}
    runs = [live.start(lr_finder.probe(s, rate)) for rate in rates.values()]
    with live.result(page, *runs):
        curves = []
        for (colour, rate), run in zip(rates.items(), runs, strict=True):
            points = [(c.step, c.loss["train"]) for c in checkpoints(run.log, None)]
            curves.append(Line(say("lr_finder.bounds.rate", rate=rate), points, colour, "dotted"))
            page.tell([lr_finder.fate(rate, [loss for _, loss in points], run.final.diverged_at)])
    y_range = loss_range(curves, [loss for curve in curves for _, loss in curve.points])
    x_range = 0, lr_finder.PROBE_STEPS
    canvas.draw(charts.lines(say, "lr_finder.bounds", curves, x_range, y_range, beside=True))


def show_spacing(page: Page) -> None:
    say = page.plain
    linear, exponential = (lr_finder.spaced(RATES_DRAWN, choice) for choice in (False, True))
    rows = [
        Dots(say("lr_finder.spacing.linear"), linear.tolist(), "baseline"),
        Dots(say("lr_finder.spacing.exponential"), exponential.tolist(), "key"),
    ]
    Canvas().draw(
        charts.strips(
            say, "lr_finder.spacing", rows, (LOWEST, HIGHEST), log=True, jitter=False, size=160
        )
    )
    with live.result_box():
        below = {"linear": int((linear < 1).sum()), "exponential": int((exponential < 1).sum())}
        page.write("lr_finder.spacing.answer", count=RATES_DRAWN, low=LOWEST, high=HIGHEST, **below)


def show_sweep(page: Page) -> None:
    finding, say, canvas = RateFinding.of(page.settings), page.plain, Canvas()
    run = live.start(finding)

    def draw() -> None:
        if not (readings := run.log):
            return
        curves = [
            Line(
                say("lr_finder.sweep.raw"),
                [(r.rate, r.loss) for r in readings],
                "minibatch",
                "thin",
            ),
            Line(
                say("lr_finder.sweep.smoothed"), [(r.rate, r.smoothed) for r in readings], "train"
            ),
        ]
        low, top = loss_range(curves, [1.5 * max(readings[0].loss, log(finding.trial.net.symbols))])
        notes = []
        if run.result and (rate := run.result.rate):
            at = max(rate, LOWEST)
            curves.append(Line("", [(at, low), (at, top)], "key", "dashed"))
            notes.append((at, top, say("lr_finder.sweep.mark", rate=rate)))
        canvas.draw(
            charts.lines(
                say,
                "lr_finder.sweep",
                curves,
                (LOWEST, HIGHEST),
                (low, top),
                notes=notes,
                log=True,
                height=310,
                beside=run.over,
            )
        )

    with live.result(page, run, draw=draw):
        _show_suggestion(page, run.final, finding.trial.steps)
        if not finding.holds_out:
            page.note("lr_finder.sweep.too_few")


def _show_suggestion(page: Page, found: Suggestion, trial_steps: int) -> None:
    say = page.plain
    blown = found.diverged_at and float(f"{found.diverged_at:.2g}")
    sweep = page.say(f"lr_finder.sweep.{'diverged' if blown else 'held'}", rate=blown or HIGHEST)
    if found.rate is None:
        st.warning(page.say("lr_finder.sweep.none", reason=found.reason))
    else:
        page.write(
            "lr_finder.sweep.answer",
            sweep=sweep,
            rate=found.rate,
            steps=trial_steps,
            margin=lr_finder.AS_GOOD,
        )
        if page.settings.schedule == "linear":
            page.note("lr_finder.sweep.falling")
    with st.container(horizontal=True, vertical_alignment="center"):
        if found.trials:
            losses = [
                Styled(loss_in_words(page, loss), "key" if rate == found.rate else "")
                for rate, loss in found.trials.items()
            ]
            header = [say("lr_finder.sweep.tried"), *map(say.number, found.trials)]
            table(header, [[say("lr_finder.sweep.held_out"), *losses]])
        if found.rate is not None:
            link = page.link.to("training").but(lr=found.rate)
            page.link_to(link, page.say("lr_finder.sweep.use", rate=found.rate))
