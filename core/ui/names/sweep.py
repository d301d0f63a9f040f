"""One setting at four values, each tried several times: a gain, or luck?"""

from math import isfinite

import streamlit as st

from ventana.core.experiments import sweeps
from ventana.core.experiments.hand_in import as_csv
from ventana.core.text import Phrase
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Dots
from ventana.core.ui.markup import table
from ventana.core.ui.names.curves import loss_in_words
from ventana.core.ui.names.hand_in import download
from ventana.core.ui.page import Page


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
        results = so_far()
        first, second, verdict = sweeps.podium(results)
        figures = {"margin": second.mean - first.mean, "tries": s.tries}
        page.write(f"compare.sweep.{verdict}", first=name(first), second=name(second), **figures)

        header = ["", *(say(f"compare.sweep.{column}") for column in ("mean", "best", "worst"))]
        cells = [
            [name(r), *(loss_in_words(page, x) for x in (r.mean, min(r.losses), max(r.losses)))]
            for r in results
        ]
        rows = [(r.value, retry, loss) for r in results for retry, loss in enumerate(r.losses)]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            table(header, cells)
            download("sweep.csv", as_csv([(s.vary, "retry", "dev"), *rows]))
