"""Rows of dots along one axis."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import altair as alt

from ventana.core.text import Voice
from ventana.core.ui.charts.canvas import (
    COLOURS,
    Chart,
    Spec,
    as_given,
    base,
    compiled,
    extent,
    powers_of_ten,
)

GOLDEN = 0.618034  # its multiples spread evenly, so dots that share a value do not hide each other


class Dots(NamedTuple):
    label: str
    values: Sequence[float]
    colour: str


def strips(
    say: Voice,
    topic: str,
    rows: Sequence[Dots],
    x_range: tuple[float, float],
    *,
    log: bool = False,
    jitter: bool = True,
    size: int = 60,
    height: int = 280,
) -> Chart:
    data: dict[str, list[Any]] = {"row": [], "x": [], "offset": [], "colour": []}
    for label, values, colour in rows:
        xs = [*x_range, *map(float, values)]  # two unseen dots hold the row and the axis in place
        data["row"] += [label] * len(xs)
        data["x"] += map(float, xs)
        data["offset"] += [i * GOLDEN % 1 if jitter else 0.5 for i in range(len(xs))]
        data["colour"] += ["transparent"] * 2 + [COLOURS[colour]] * len(values)
    two_lines = any("\n" in row.label for row in rows)
    return Chart(_strips(say, topic, log, size, height, two_lines), data, say(f"{topic}.alt"))


@cache
def _strips(say: Voice, topic: str, log: bool, size: int, height: int, two_lines: bool) -> Spec:
    ticks = powers_of_ten() if log else alt.Axis(tickCount=6)
    scale = alt.Scale(padding=14, **extent(log))
    rows = alt.Axis(
        labelLimit=170,
        ticks=False,
        labelPadding=8,
        labelOffset=-8 if two_lines else 0,
        grid=True,
        tickBand="extent",
        labelExpr="split(datum.value || '', '\\n')",
    )
    chart = (
        base()
        .mark_circle(size=size, opacity=0.7)
        .encode(
            x=alt.X("x:Q", title=say(f"{topic}.x"), scale=scale, axis=ticks),
            y=alt.Y(
                "row:N",
                sort=None,
                title=None,
                axis=rows,
                scale=alt.Scale(paddingInner=0, paddingOuter=0),
            ),
            yOffset=alt.YOffset("offset:Q", scale=alt.Scale(domain=[-0.4, 1.4])),
            color=as_given(alt.Color, "colour:N"),
        )
    )
    return compiled(chart, say.lang, height, left=130, right=20)
