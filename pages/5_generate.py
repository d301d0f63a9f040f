"""Sampling from the trained network. Nothing on this page's sliders retrains it."""

from ventana.core.experiments.inventing import speakers
from ventana.core.experiments.portrait import speaker
from ventana.core.experiments.training import Training
from ventana.core.settings import TRAINING_KEYS
from ventana.core.ui import live
from ventana.core.ui.controls import fitted
from ventana.core.ui.frame import frame
from ventana.core.ui.names import generate

SLIDERS = {
    "names": ["temperature", "count", "prefix"],
    "draw": ["sample", "temperature", "prefix"],
    "score": ["name"],
}

with frame("generate", SLIDERS, more=TRAINING_KEYS) as page:
    training = Training.of(page.settings)
    run, data = live.start(training), training.split.dataset
    number = fitted(page, "sample", page.settings.count)
    with live.result(page, run):
        match page.section:
            case "names":
                generate.show_names(page, speakers(run.final, data), data)
            case "draw":
                generate.show_draw(page, speaker(run.final.learner, data), data, number)
            case "score":
                generate.show_score(page, speakers(run.final, data), data)
