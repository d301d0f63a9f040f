"""Upright bars, in the order given."""

from collections.abc import Sequence
from functools import cache

import altair as alt

from ventana.core.text import Voice
from ventana.core.ui.charts.canvas import (
    COLOURS,
    FONT_SIZE,
    Chart,
    Spec,
    as_given,
    base,
    compiled,
    numbered,
    numbered_x,
)


def bars(
    say: Voice,
    topic: str,
    labels: Sequence[str],
    values: Sequence[float],
    colours: Sequence[str] | str = "plain",
    *,
    percent: bool = False,
    height: int = 260,
) -> Chart:
    colours = [colours] * len(labels) if isinstance(colours, str) else colours
    data = {
        "label": numbered(labels),
        "value": list(map(float, values)),
        "colour": [COLOURS[colour] for colour in colours],
    }
    gap = 0 if all(len(label) == 1 for label in labels) else 8  # pixels between labels
    return Chart(_spec(say, topic, percent, height, gap), data, say(f"{topic}.alt"))


@cache
def _spec(say: Voice, topic: str, percent: bool, height: int, gap: int) -> Spec:
    # On a phone, an alphabet fits only in smaller type.
    count = "length(domain('x'))"
    size = alt.ExprRef(f"{count} <= 40 && width < 13 * {count} ? 11 : {FONT_SIZE}")
    labels = {"labelOverlap": True, "labelSeparation": gap, "labelFontSize": size}
    values = alt.Axis(format=".1~%" if percent else ",~f", tickCount=4)
    chart = (
        base()
        .mark_bar()
        .encode(
            x=numbered_x("label:N", say(f"{topic}.x"), **labels),
            y=alt.Y("value:Q", title=say(f"{topic}.y"), axis=values, stack=None),
            color=as_given(alt.Color, "colour:N"),
        )
    )
    return compiled(chart, say.lang, height, left=72)
