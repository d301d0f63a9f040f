"""Choosing the learning rate."""

from ventana.core.settings import TRAINING_KEYS
from ventana.core.ui.frame import frame
from ventana.core.ui.names import lr_finder

SLIDERS = {"bounds": ["low_lr", "high_lr", "init"], "sweep": ["sweep_steps", "m", "h", "block"]}

with frame("lr_finder", SLIDERS, more=[key for key in TRAINING_KEYS if key != "lr"]) as page:
    match page.section:
        case "bounds":
            lr_finder.show_bounds(page)
        case "spacing":
            lr_finder.show_spacing(page)
        case "sweep":
            lr_finder.show_sweep(page)
