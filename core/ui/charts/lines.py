"""Curves, each labelled where it ends."""

from collections.abc import Sequence
from dataclasses import dataclass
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

Point = tuple[float, float]
LABEL_HEIGHT = 17  # pixels
MARGINS = 70


@dataclass(frozen=True)
class Line:
    label: str
    points: Sequence[Point]
    colour: str
    style: str = "solid"  # or "thin", "dashed", "dotted": solid with a dot at each point
    width: float | None = None  # for a curve that another may cover


class Row(NamedTuple):
    kind: str  # a line's style, or "label", "note", or "corner": unseen, to hold the axes still
    x: float
    y: float
    text: str = ""
    colour: str = COLOURS["ink"]
    line: int = 0  # points with the same number are joined
    width: float = 0.0


def lines(
    say: Voice,
    topic: str,
    curves: Sequence[Line],
    x_range: Point,
    y_range: Point,
    *,
    notes: Sequence[tuple[float, float, str]] = (),
    log: bool = False,
    height: int = 340,
    left: int = 62,
    beside: bool = False,
) -> Chart:
    """What leaves `y_range` is cut off there. The words are under `topic`: `x`, `y` and `alt`.

    Labels stand in the right margin or, with `beside`, wherever their curves stop.
    """
    rows = [Row("corner", x, y) for x, y in zip(x_range, y_range, strict=True)]
    ends = []
    for number, curve in enumerate(curves):
        colour, width = COLOURS.get(curve.colour, curve.colour), curve.width or _WIDTHS[curve.style]
        stretches = _inside(curve.points, *y_range)
        for line, stretch in enumerate(stretches, 1000 * number):
            rows += [Row(curve.style, x, y, "", colour, line, width) for x, y in stretch]
        if stretches and curve.label:
            x, y = stretches[-1][-1]
            readable = _READABLE.get(colour, colour)
            ends.append(Row("label", x if beside else x_range[1], y, curve.label, readable))
    gap = LABEL_HEIGHT / (height - MARGINS) * (y_range[1] - y_range[0])
    top = y_range[1] - gap / 2 if notes else y_range[1]  # notes stand just above the chart
    rows += _apart(sorted(ends, key=lambda label: label.y), gap, top)
    rows += [Row("note", *note) for note in notes]

    data = {name: [row[i] for row in rows] for i, name in enumerate(Row._fields)}
    data["x"], data["y"] = [float(row.x) for row in rows], [float(row.y) for row in rows]
    return Chart(_spec(say, topic, log, height, left), data, say(f"{topic}.alt"))


_WIDTHS = {"solid": 4.0, "dotted": 4.0, "thin": 1.3, "dashed": 2.0}
_READABLE = {COLOURS["minibatch"]: "#4A86B0", COLOURS["ghost"]: "#85614A"}  # pale lines, as text


def _inside(points: Sequence[Point], low: float, high: float) -> list[list[Point]]:
    """The stretches of a curve that lie under `high`, each ending where the curve crosses it."""
    stretches: list[list[Point]] = []
    for i, (x, y) in enumerate(points):
        x0, y0 = points[max(i - 1, 0)]
        if y <= high and (i == 0 or y0 > high):
            stretches.append([])
        if (y0 > high) != (y > high):
            stretches[-1].append((x0 + (x - x0) * (high - y0) / (y - y0), high))
        if y <= high:
            stretches[-1].append((x, max(y, low)))
    return stretches


def _apart(labels: list[Row], gap: float, top: float) -> list[Row]:
    """Push labels up until none overlap, then back down from the top of the chart."""
    heights = [label.y for label in labels]
    for i in range(1, len(heights)):
        heights[i] = max(heights[i], heights[i - 1] + gap)
    for i in reversed(range(len(heights))):
        heights[i] = top = min(heights[i], top)
        top -= gap
    return [label._replace(y=y) for label, y in zip(labels, heights, strict=True)]


@cache
def _spec(say: Voice, topic: str, log: bool, height: int, left: int) -> Spec:
    xy = base().encode(
        x=alt.X(
            "x:Q",
            title=say(f"{topic}.x"),
            scale=alt.Scale(**extent(log)),
            axis=powers_of_ten() if log else alt.Axis(tickCount=5, tickMinStep=1, format=",~f"),
        ),
        y=alt.Y(
            "y:Q",
            title=say(f"{topic}.y"),
            scale=alt.Scale(**extent()),
            axis=alt.Axis(tickCount=5),
        ),
    )
    coloured = xy.encode(color=as_given(alt.Color, "colour:N"))
    drawn = coloured.encode(detail="line:N", strokeWidth=as_given(alt.StrokeWidth, "width:Q"))

    def only(chart: Any, *kinds: str) -> Any:
        return chart.transform_filter(alt.FieldOneOfPredicate("kind", oneOf=list(kinds)))

    written = coloured.encode(text="text:N")
    chart = alt.layer(
        only(drawn, "thin", "solid", "dotted").mark_line(strokeJoin="round"),
        only(drawn, "dashed").mark_line(strokeDash=[7, 5]),
        only(coloured, "dotted").mark_circle(size=130, opacity=1),
        only(written, "label", "corner").mark_text(align="left", dx=9, fontWeight=600, limit=132),
        only(written, "note").mark_text(
            align="left", baseline="bottom", dx=4, dy=-3, fontWeight=600
        ),
    )
    return compiled(chart, say.lang, height, left=left, right=142)
