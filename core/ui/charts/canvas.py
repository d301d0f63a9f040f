"""What all charts share: their colours, their look, and a place on the page to redraw in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import altair as alt
import pandas  # noqa: F401  Else pyarrow loads it late, and Altair may meet it half loaded.
import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

# After Okabe and Ito's palette for colour blindness. A concept keeps its colour on every page.
COLOURS = {
    "train": "#0072B2",
    "dev": "#D55E00",
    "test": "#1B1F24",
    "minibatch": "#9CC7E4",
    "ghost": "#B08B73",
    "baseline": "#59636E",
    "ink": "#1B1F24",
    "plain": "#8FA3B5",
    "vowel": "#C2408A",
    "key": "#E69F00",
    "low_rate": "#59636E",
    "high_rate": "#C2408A",
    "concat": "#8E5BB5",
    "bag": "#B07800",
    "rnn": "#00876C",
}
FONT_SIZE = 15
Spec = dict[str, Any]


class Chart(NamedTuple):
    spec: Spec
    data: dict[str, Any]  # columns
    description: str  # for a screen reader


class Canvas:
    """A chart is its own placeholder: the old one stays until the new one replaces it."""

    def __init__(self, where: DeltaGenerator | None = None) -> None:
        self._place = (where or st).container()

    def draw(self, chart: Chart) -> None:
        table = pa.table(chart.data)
        self._place = self._place.vega_lite_chart(
            table, chart.spec, theme=None, alt=chart.description
        )


def compiled(
    chart: Any, lang: str, height: int, left: int = 62, right: int = 10, bottom: int = 48
) -> Spec:
    """Fixed margins keep the axes still while the data streams in."""
    decimal, thousands = ",." if lang == "es" else ".,"
    numbers = {"decimal": decimal, "thousands": thousands, "grouping": [3], "currency": ["", ""]}
    ink = {"labelColor": COLOURS["ink"], "titleColor": COLOURS["ink"], "gridColor": "#EDF0F3"}
    sizes = {"labelFontSize": FONT_SIZE, "titleFontSize": FONT_SIZE}
    spec: Spec = chart.to_dict(validate=False, context={"top_level": False})
    spec.pop("data", None)
    return spec | {
        "height": height,
        "autosize": {"type": "none", "contains": "padding"},
        "padding": {"left": left, "right": right, "top": 22, "bottom": bottom},
        "config": {
            "font": '"Source Sans", sans-serif',
            "locale": {"number": numbers},
            "view": {"stroke": None},
            "axis": {
                **ink,
                **sizes,
                "titleFontWeight": 600,
                "titlePadding": 7,
                "labelSeparation": 6,
            },
            "text": {"fontSize": FONT_SIZE},
            "mark": {"aria": False},
        },
    }


def base() -> Any:
    """Layers must all come from one call of this, or they will not get the data."""
    return alt.Chart(alt.NamedData("sent_apart"))


def as_given(channel: Any, field: str) -> Any:
    """A colour, width or opacity that each row states for itself."""
    return channel(field, scale=None, legend=None)


def numbered(labels: Iterable[str]) -> list[str]:
    """Labels may repeat, as a name's letters do, so each carries its place."""
    return [f"{place}\t{label}" for place, label in enumerate(labels)]


def numbered_x(field: str, title: str, **axis: Any) -> Any:
    """An x of `numbered` labels: in their order, upright, and without their numbers."""
    labels = alt.Axis(labelAngle=0, labelExpr="split(datum.value, '\t')[1]", **axis)
    return alt.X(field, sort=None, title=title, axis=labels)


def extent(log: bool = False) -> dict[str, Any]:
    """A scale that spans exactly its data."""
    return {"type": "log", "nice": False} if log else {"zero": False, "nice": False}


def powers_of_ten() -> Any:
    return alt.Axis(values=[float(f"1e{power}") for power in range(-5, 3)], format=".3~r")
