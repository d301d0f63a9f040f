"""Telling a gain from luck, handing the work in, and the first lesson's quiz."""

from ventana.core.settings import TRAINING_KEYS
from ventana.core.ui.frame import frame
from ventana.core.ui.names.hand_in import show_hand_in
from ventana.core.ui.names.runs import show_runs
from ventana.core.ui.names.sweep import show_sweep
from ventana.core.ui.quiz import show_quiz

SLIDERS = {"runs": ["m", "h", "block", "lr", "steps"], "sweep": ["vary", "tries", "steps"]}

with frame("compare", SLIDERS, more=TRAINING_KEYS) as page:
    match page.section:
        case "runs":
            show_runs(page)
        case "sweep":
            show_sweep(page)
        case "hand_in":
            show_hand_in(page)
        case "quiz":
            show_quiz(page, "names")
