"""Letters on a plane. A dot marks each one's exact place; the letters make room for each other."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray

from ventana.core.text import Voice
from ventana.core.ui.charts.canvas import COLOURS, Chart, Spec, as_given, base, compiled, extent

Places = NDArray[np.float64]  # (letters, 2)
GRID = (16, 15)  # how many letters fit across the plot, and up it


def letters(
    say: Voice,
    topic: str,
    labels: Sequence[str],
    places: Places,
    colours: Sequence[str],
    among: Places,
) -> Chart:
    """The axes span all the points `among`, so they hold still while `places` move."""
    low, high = among.min(0), among.max(0)
    margin = 0.07 * np.where(high > low, high - low, 10)
    low, high = low - margin, high + margin
    cell = (high - low) / GRID
    written = low + cell * _own_cells((places - low) / cell)
    x, y = np.vstack([low, high, places]).T.tolist()
    text_x, text_y = np.vstack([low, high, written]).T.tolist()
    data = {"x": x, "y": y, "text_x": text_x, "text_y": text_y, "text": ["", "", *labels]}
    data["colour"] = ["transparent"] * 2 + [COLOURS[colour] for colour in colours]
    return Chart(_spec(say, topic), data, say(f"{topic}.alt"))


def _own_cells(places: Places) -> Places:
    """Each letter in turn takes the nearest cell of the grid that has no letter and no dot."""
    centres = np.indices(GRID).reshape(2, -1).T + 0.5
    offsets = np.abs(places[:, None] - centres)  # (letters, cells, 2)
    distances = np.linalg.norm(offsets, axis=2)
    distances[:, (offsets.max(2) < 0.5).any(0)] += sum(GRID)
    taken: list[int] = []
    for row in distances:
        row[taken] = np.inf
        taken.append(int(row.argmin()))
    return np.asarray(centres[taken])


@cache
def _spec(say: Voice, topic: str) -> Spec:
    axis: dict[str, Any] = {"scale": alt.Scale(**extent()), "axis": alt.Axis(tickCount=4)}
    coloured = base().encode(color=as_given(alt.Color, "colour:N"))

    def at(x: str, y: str) -> Any:
        return coloured.encode(
            x=alt.X(x, title=say(f"{topic}.x"), **axis),
            y=alt.Y(y, title=say(f"{topic}.y"), **axis),
        )

    exact, written = at("x:Q", "y:Q"), at("text_x:Q", "text_y:Q").encode(text="text:N")
    chart = alt.layer(
        exact.mark_rule(opacity=0.15).encode(x2="text_x:Q", y2="text_y:Q"),
        exact.mark_circle(size=16, opacity=0.35),
        written.mark_text(fontSize=18, fontWeight=700),
    )
    return compiled(chart, say.lang, height=310, left=58)
