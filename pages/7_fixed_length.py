"""The second lesson itself: why a fixed-length MLP fails on sequences."""

from ventana.core.experiments.classifying import Classifying
from ventana.core.ui.frame import frame
from ventana.core.ui.quiz import show_quiz
from ventana.core.ui.sentences import cause, experiment, patch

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
            models = [Classifying.as_in_the_lesson(page.settings, k) for k in ("concat", "bag")]
            cause.show_slide(page, models)
        case "cure":
            experiment.show_cure(page)
        case "quiz":
            show_quiz(page, "sequences")
