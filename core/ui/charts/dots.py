"""Charts of single points: rows of dots along one axis, and letters on a plane."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import altair as alt
import numpy as np
from numpy.typing import NDArray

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
    return Chart(_strips(say, topic, log, size, height), data, say(f"{topic}.alt"))


@cache
def _strips(say: Voice, topic: str, log: bool, size: int, height: int) -> Spec:
    ticks = powers_of_ten() if log else alt.Axis(tickCount=6)
    scale = alt.Scale(padding=14, **extent(log))
    rows = alt.Axis(
        labelLimit=170,
        ticks=False,
        labelPadding=8,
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


def letters(
    say: Voice,
    topic: str,
    labels: Sequence[str],
    places: NDArray[np.float64],
    colours: Sequence[str],
    among: NDArray[np.float64],
) -> Chart:
    """The axes span all the points `among`, so they hold still while `places` move."""
    low, high = among.min(0), among.max(0)
    margin = 0.07 * np.where(high > low, high - low, 10)
    x, y = np.vstack([low - margin, high + margin, places]).T.tolist()
    data = {
        "text": ["", "", *labels],
        "x": x,
        "y": y,
        "colour": [COLOURS[colour] for colour in ("ink", "ink", *colours)],
    }
    return Chart(_letters(say, topic), data, say(f"{topic}.alt"))


@cache
def _letters(say: Voice, topic: str) -> Spec:
    scale, ticks = alt.Scale(**extent()), alt.Axis(tickCount=4)
    chart = (
        base()
        .mark_text(fontSize=18, fontWeight=700)
        .encode(
            x=alt.X("x:Q", title=say(f"{topic}.x"), scale=scale, axis=ticks),
            y=alt.Y("y:Q", title=say(f"{topic}.y"), scale=scale, axis=ticks),
            text="text:N",
            color=as_given(alt.Color, "colour:N"),
        )
    )
    return compiled(chart, say.lang, height=310, left=52)
