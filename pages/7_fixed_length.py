"""The second lesson itself: why a fixed-length MLP fails on sequences."""

from ventana.core.settings import Settings
from ventana.core.ui.frame import frame
from ventana.core.ui.quiz import show_quiz
from ventana.core.ui.sentences import cause, experiment, patch, sliding
from ventana.core.ui.sentences.words import end_seen_at

MODEL = ["t_max", "d1", "seq_steps", "seen"]
SLIDERS = {
    "patch": ["t_max", "texts"],
    "cost": ["cost_t_max", "cost_d_model", "cost_d1"],
    "experiment": [*MODEL, "seed"],
    "moved": ["cause", "seen", "t_max", "seed"],
    "gradient": ["cause", "words", "position", "t_max"],
    "slide": ["cause", "position", "seen", "t_max"],
    "cure": ["cure", "seen", "seed"],
}

with frame("fixed_length", SLIDERS) as page:
    end_seen_at(page, Settings.length - 1)
    match page.view:
        case "patch":
            patch.show_patch(page)
        case "cost":
            patch.show_cost(page)
        case "experiment":
            experiment.show_experiment(page)
        case "moved":
            cause.show_moved(page)
        case "gradient":
            cause.show_gradient(page)
        case "slide":
            sliding.show_lesson_pair(page)
        case "cure":
            experiment.show_cure(page)
        case "quiz":
            show_quiz(page, "sequences")
