"""What a student takes away: tables as CSV, and a script that trains the same model."""

import csv
import io
from collections.abc import Iterable
from importlib.resources import files
from pprint import pformat
from typing import Any

from ventana.core.experiments.training import Training
from ventana.core.models.shapes import deviations

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """With a byte-order mark, for Excel's accents; text that it would compute gets a leading '."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell


def as_script(training: Training) -> str:
    """`standalone.py`, then this run's settings and names. The test names stay sealed."""
    recipe, data = training.recipe, training.split.dataset
    copied = ("steps", "batch", "lr", "schedule", "batches", "optimizer", "decay", "dropout")
    settings = {key: getattr(recipe, key) for key in copied} | {
        "seed": sum(recipe.seed),
        "block": recipe.net.block,
        "relu": recipe.net.relu,
        "shapes": recipe.net.shapes,
        "deviations": deviations(recipe.net, recipe.init),
    }
    parts = {part: names for part, names in data.names.items() if part != "test"}
    return (
        f"{files(__package__).joinpath('standalone.py').read_text('utf-8')}\n\n"
        f"SETTINGS = {pformat(settings, sort_dicts=False)}\n"
        f"LETTERS = {data.vocabulary.letters[1:]!r}\n"
        f"PARTS = {parts!r}\n\n"
        "main(SETTINGS, LETTERS, PARTS)\n"
    )
