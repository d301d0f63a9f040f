"""The kinds of chart. Each is written in Altair and compiled once; a redraw sends only data."""

from ventana.core.ui.charts.bars import bars
from ventana.core.ui.charts.canvas import Canvas, Chart
from ventana.core.ui.charts.dots import Dots, strips
from ventana.core.ui.charts.heatmap import heatmap
from ventana.core.ui.charts.letters import letters
from ventana.core.ui.charts.lines import Line, lines

__all__ = [
    "Canvas",
    "Chart",
    "Dots",
    "Line",
    "bars",
    "heatmap",
    "letters",
    "lines",
    "strips",
]
