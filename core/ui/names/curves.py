"""Showing losses: a run's chart against the baselines, an axis for them, and one as text."""

from collections.abc import Sequence
from math import isfinite

from ventana.core.experiments.baselines import Marks
from ventana.core.experiments.outcomes import judged
from ventana.core.experiments.training import CURVE_WINDOWS, Checkpoint, Minibatch
from ventana.core.text import Phrase
from ventana.core.ui import charts
from ventana.core.ui.charts import Chart, Line
from ventana.core.ui.page import Page


def loss_in_words(page: Page, loss: float) -> Phrase:
    """An infinite loss stands for a run that diverged."""
    return page.plain.number(loss, ".3f") if isfinite(loss) else page.plain("compare.diverged")


def baseline_lines(page: Page, marks: Marks | None, steps: int) -> list[Line]:
    if marks is None:
        return []
    levels = {name: getattr(marks, name) for name in ("uniform", "bigram", "counts")}
    return [
        Line(
            page.plain(f"training.curves.{name}", loss=y),
            [(0, y), (steps, y)],
            "baseline",
            "dashed",
        )
        for name, y in levels.items()
    ]


def loss_range(curves: Sequence[Line], must_show: Sequence[float]) -> tuple[float, float]:
    """From the lowest curve up to what must show. A start far above it is left off the chart."""
    top = 1.08 * max(must_show)
    lowest = min((y for c in curves if c.style != "thin" for _, y in c.points), default=top / 2)
    return max(lowest - 0.08 * (top - lowest), 0.0), top


def loss_chart(
    page: Page,
    batches: Sequence[Minibatch],
    along: Sequence[Checkpoint],
    marks: Marks | None,
    ghost: Line | None,
    guessing: float,
    until: int,
    diverged: bool,
) -> Chart:
    """The axes fit the whole run, so they hold still when `until` rewinds it."""
    say, steps = page.plain, page.settings.steps
    if diverged:
        steps = max([10, *(point.step for point in batches)])
    if ghost:
        ghost = Line(ghost.label, [p for p in ghost.points if p[0] <= steps], "ghost", "dashed")
    behind = [*baseline_lines(page, marks, steps), *filter(None, [ghost])]

    def curves(end: float) -> list[Line]:
        style = "dotted" if diverged and len(batches) < 20 else "thin"
        noisy = [point for point in batches if point.step <= end]
        drawn = [Line(say("training.curves.minibatch"), noisy, "minibatch", style)]
        for part in CURVE_WINDOWS:
            points = [(c.step, c.loss[part]) for c in along if part in c.loss and c.step <= end]
            if len(points) > 1 or not diverged:
                drawn.append(Line(say(f"training.curves.{part}"), points, part))
        return drawn

    must_show = [guessing, *(judged(c) for c in along[-1:])]
    must_show += [judged(c) for c in along if c.step >= steps / 10][:1]  # only a start is cut off
    if diverged or not along:
        must_show += [point.loss for point in batches]
    low, top = loss_range([*behind, *curves(steps)], must_show)
    notes = []
    if along and (first := judged(along[0])) > top:
        notes.append((0.0, top, say("training.curves.starts", loss=first)))
    drawn = [*behind, *curves(until)]
    return charts.lines(
        say, "training.curves", drawn, (0, steps), (low, top), notes=notes, height=310
    )
