"""Named sets of values. A link's own keys override them."""

from typing import Any

_LESSON_RECIPE = {"init": "lesson", "lr": 0.1, "optimizer": "sgd"}

PRESETS: dict[str, dict[str, Any]] = {
    "lesson": _LESSON_RECIPE
    | {"names": "lesson", "repeats": "keep", "block": 3, "m": 10, "h": 200}
    | {"steps": 15_000, "batch": 32, "schedule": "lesson", "high_lr": 1.0},
    "three_names": _LESSON_RECIPE
    | {"names": "three", "block": 3, "m": 2, "h": 50}
    | {"steps": 100, "batch": 16, "schedule": "constant"},
    "best": {"block": 6, "m": 24, "h": 600, "activation": "relu", "batches": "epochs"}
    | {"optimizer": "adamw", "lr": 0.008, "decay": 0.24, "steps": 2700, "batch": 256},
    "too_high": {"lr": 30.0},
    "too_low": {"lr": 0.0001},
    "overconfident": _LESSON_RECIPE,
    "zeros": {"init": "zero"},
    "overfit": {"train_names": 100, "steps": 3000},
    "leak": {"names": "census", "repeats": "keep", "block": 5, "steps": 5000},
    "counting": {"steps": 5000},
}

# The one-click demonstrations: a preset, and the question that the class answers first.
DEMONSTRATIONS = {
    "three_names": "memory",
    "too_high": "fate",
    "too_low": "fate",
    "overconfident": "start",
    "zeros": "zero",
    "overfit": "gap",
    "leak": "leak",
    "counting": "counts",
}
