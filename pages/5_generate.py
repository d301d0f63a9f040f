"""Sampling from the trained network. Nothing on this page's sliders retrains it."""

from ventana.core.experiments.inventing import speakers
from ventana.core.experiments.training import Training
from ventana.core.ui import live
from ventana.core.ui.controls import fitted
from ventana.core.ui.frame import frame
from ventana.core.ui.names import generate
from ventana.core.ui.names.history import TRAINING_KEYS

SLIDERS = {
    "names": ["temperature", "count", "prefix"],
    "draw": ["sample", "temperature", "prefix"],
    "score": ["name"],
}

with frame("generate", SLIDERS, more=TRAINING_KEYS) as page:
    training = Training.of(page.settings)
    run, data = live.start(training), training.split.dataset
    fitted(page, "sample", page.settings.count)
    with live.result(page, run):
        models = speakers(run.final, data)
        match page.section:
            case "names":
                generate.show_names(page, models, data)
            case "draw":
                generate.show_draw(page, models["network"], data)
            case "score":
                generate.show_score(page, models, data)
