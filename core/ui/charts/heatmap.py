"""A table of numbers as colours. An exact zero has a colour that no small number has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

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
    numbered,
    numbered_x,
)

NEAR_ZERO, POSITIVE, NEGATIVE = np.array([[238, 244, 249], [0, 90, 150], [190, 75, 0]])
EXACT_ZERO = "#FFE99A"


def heatmap(
    say: Voice,
    topic: str,
    values: NDArray[Any],
    columns: Sequence[str],
    rows: Sequence[str],
    *,
    digits: str | None = None,
    height: int = 330,
) -> Chart:
    """`values` is (columns, rows), and NaN leaves a gap. `digits` writes the numbers in."""
    gaps, values = np.isnan(values).ravel(), np.nan_to_num(values)
    strength = np.abs(values).ravel() / (np.abs(values).max() or 1)
    tint = np.where(values.reshape(-1, 1) < 0, NEGATIVE, POSITIVE)
    shades = (NEAR_ZERO + strength[:, None] * (tint - NEAR_ZERO)).astype(int).tolist()
    numbers = values.ravel().tolist()
    colours = [
        f"rgb{(*shade,)}" if n else EXACT_ZERO for n, shade in zip(numbers, shades, strict=True)
    ]
    data = {
        "column": [column for column in numbered(columns) for _ in rows],
        "row": [*rows] * len(columns),
        "colour": np.where(gaps, "white", colours).tolist(),
        "text": [
            "" if digits is None else str(say.number(n, digits)) if n else "0" for n in numbers
        ],
        "ink": ["white" if each > 0.72 else COLOURS["ink"] for each in strength.tolist()],
    }
    return Chart(_spec(say, topic, height), data, say(f"{topic}.alt"))


@cache
def _spec(say: Voice, topic: str, height: int) -> Spec:
    plain: dict[str, Any] = {"ticks": False, "domain": False, "labelPadding": 5}
    cells = base().encode(
        x=numbered_x("column:N", say(f"{topic}.x"), **plain),
        y=alt.Y(
            "row:N",
            sort=None,
            title=say(f"{topic}.y"),
            axis=alt.Axis(labelOverlap=True, labelSeparation=0, **plain),
        ),
    )
    chart = alt.layer(
        cells.mark_rect(stroke="white").encode(fill=as_given(alt.Fill, "colour:N")),
        cells.mark_text().encode(text="text:N", color=as_given(alt.Color, "ink:N")),
    )
    return compiled(chart, say.lang, height, left=74)
