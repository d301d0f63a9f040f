"""Telling a gain from luck, handing the work in, and the first lesson's quiz."""

from ventana.core.ui.frame import frame
from ventana.core.ui.names import compare
from ventana.core.ui.names.history import TRAINING_KEYS
from ventana.core.ui.quiz import show_quiz

SLIDERS = {"runs": ["m", "h", "block", "lr", "steps"], "sweep": ["vary", "tries", "steps"]}

with frame("compare", SLIDERS, more=TRAINING_KEYS) as page:
    match page.section:
        case "runs":
            compare.show_runs(page)
        case "sweep":
            compare.show_sweep(page)
        case "hand_in":
            compare.show_hand_in(page)
        case "quiz":
            show_quiz(page, "names")
