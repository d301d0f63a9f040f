"""What a student takes away: tables as CSV, and a script that trains the same model."""

import csv
import io
from collections.abc import Iterable
from dataclasses import astuple
from importlib.resources import files
from pprint import pformat
from typing import Any

from ventana.core.experiments.logbook import Entry, Logbook
from ventana.core.experiments.training import Checkpoint, Minibatch, Trained, Training, curve_rows
from ventana.core.models.shapes import deviations
from ventana.core.settings import TRAINING_KEYS

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def files_of(
    training: Training, log: list[Minibatch | Checkpoint], end: Trained, logbook: Logbook
) -> dict[str, bytes]:
    header = (*TRAINING_KEYS, "parameters", "train", "dev", "test")
    samples = end.portrait.samples if end.portrait else []
    return {
        "curves.csv": as_csv([("step", "curve", "loss"), *curve_rows(log, end)]),
        "runs.csv": as_csv([header, *map(_summary, logbook.entries)]),
        "samples.csv": as_csv([("name", "origin"), *map(astuple, samples)]),
        "train_names.py": as_script(training).encode(),
    }


def _summary(entry: Entry) -> list[Any]:
    settings = [getattr(entry.settings, key) for key in TRAINING_KEYS]
    test = entry.loss.get("test") if entry.unsealed else None
    return [*settings, entry.parameters, entry.loss.get("train"), entry.loss.get("dev"), test]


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
