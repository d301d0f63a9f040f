"""One window's way through the student's own network."""

from ventana.core.settings import TRAINING_KEYS
from ventana.core.ui import live
from ventana.core.ui.frame import frame
from ventana.core.ui.names import network

WINDOW = ["name", "window", "moment"]
SLIDERS = {
    "lookup": [*WINDOW, "m", "block"],
    "join": [*WINDOW, "m", "block"],
    "hidden": [*WINDOW, "h", "init"],
    "output": [*WINDOW, "init"],
    "code": ["m", "h", "block", "direct"],
}

with frame("network", SLIDERS, more=TRAINING_KEYS) as page:
    if page.section == "code":
        with live.result_box():
            network.show_code(page)
    else:
        way, vocabulary, result = network.follow_window(page)
        with result:
            match page.section:
                case "lookup":
                    network.show_lookup(page, way, vocabulary)
                case "join":
                    network.show_join(page, way, vocabulary)
                case "hidden":
                    network.show_hidden(page, way)
                case "output":
                    network.show_output(page, way, vocabulary)
