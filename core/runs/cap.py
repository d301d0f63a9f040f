"""The one limit on what a single run may cost."""

from typing import Any

from ventana.core.data.corpus import MEGABYTE
from ventana.core.experiments.base import Experiment
from ventana.core.text import Message, Problem

OPERATIONS = 5e12  # a few minutes of one core
MEMORY = 512 * MEGABYTE


def check_cap(experiment: Experiment[Any, Any], cap: float) -> None:
    """Refuse a run that passes `cap` times either limit, and say what to lower."""
    cost = experiment.cost
    for what, times, keys in (
        ("memory", cost.memory / (cap * MEMORY), cost.memory_keys),
        ("work", cost.operations / (cap * OPERATIONS), cost.operation_keys),
    ):
        if times > 1:
            lower = [Message(f"settings.{key}.label") for key in keys]
            raise Problem(f"runs.too_much_{what}", times=max(times, 1.1), lower=lower)
