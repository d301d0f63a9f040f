"""Questions with fresh numbers. Each has a link to the experiment that answers it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log
from random import Random
from typing import Any

from ventana.core.models.classifiers import first_layer_weights
from ventana.core.models.shapes import Architecture, count
from ventana.core.settings import Link
from ventana.core.settings.presets import PRESETS

REVIEW = "al principio la historia aburre un poco pero el final no decepciona nada"
OPTIONS = ("right", "wrong_1", "wrong_2")


@dataclass(frozen=True)
class Question:
    """Its words are under `quiz.<topic>`: `ask`, `why`, and one entry for each option."""

    topic: str
    values: dict[str, Any]
    link: Link


def _weights(random: Random) -> Question:
    d1, t_max = random.choice([16, 32, 64, 128]), random.choice([10, 20, 50, 200])
    d = random.choice([50, 100, 300])
    values = {"d1": d1, "t_max": t_max, "d": d, "inputs": t_max * d}
    values |= {kind: first_layer_weights(kind, d1, t_max, d) for kind in ("concat", "bag")}
    chosen = {"section": "cost", "cost_d1": d1, "cost_t_max": t_max, "cost_d_model": d}
    return Question("weights", values, Link("fixed_length", chosen))


def _position(random: Random) -> Question:
    seen = random.randint(2, 5)
    values = {"seen": seen, "position": random.randint(seen + 1, 6)}
    return Question("position", values, Link("fixed_length", {"section": "cause", "seen": seen}))


def _patch(random: Random) -> Question:
    t_max = random.randint(5, 9)
    long, short = t_max + random.randint(2, 4), random.randint(1, 3)
    words = REVIEW.split()
    values = {"t_max": t_max, "long": long, "short": short, "cut": long - t_max}
    texts = "\n".join(" ".join(words[-length:]) for length in (long, short))
    link = Link("fixed_length", {"section": "patch", "t_max": t_max, "texts": texts})
    return Question("patch", values | {"padded": t_max - short}, link)


def _bag(random: Random) -> Question:
    seen = random.randint(3, 4)
    link = Link("sequences", {"task": "order", "seen": seen})
    return Question("bag", {"seen": seen, "unseen": seen + 1}, link)


def _windows(random: Random) -> Question:
    name = random.choice(["ana", "hugo", "lucia", "martina", "rodrigo", "valentina"])
    block = random.randint(2, 3)
    values = {"name": name, "block": block, "letters": len(name)}
    values |= {"windows": len(name) + 1, "inside": len(name) - block}
    return Question("windows", values, Link("dataset", {"name": name, "block": block}))


def _size(random: Random) -> Question:
    block, m, h = random.randint(2, 5), random.choice([2, 5, 10]), random.choice([50, 100, 300])
    shapes = Architecture(1, block, m, h).shapes
    values = {"block": block, "m": m, "h": h, "weights": count({"H": shapes["H"]})}
    values |= {"one_letter": m * h, "added": block * m + h}
    link = Link("network", {"section": "code", "block": block, "m": m, "h": h})
    return Question("size", values, link)


def _guessing(random: Random) -> Question:
    symbols, start = random.randint(25, 35), random.randint(15, 28)
    values = {"symbols": symbols, "start": start, "uniform": log(symbols)}
    return Question("guessing", values, Link("training", PRESETS["overconfident"]))


def _overfit(random: Random) -> Question:
    values = {"train": random.uniform(0.9, 1.3), "dev": random.uniform(3.0, 4.0)}
    return Question("overfit", values, Link("training", PRESETS["overfit"]))


QUIZZES: dict[str, tuple[Callable[[Random], Question], ...]] = {
    "names": (_windows, _size, _guessing, _overfit),
    "sequences": (_weights, _position, _patch, _bag),
}


def quiz(lesson: str, seed: int) -> list[tuple[Question, list[str]]]:
    """Each question, with its options in the order to show them."""
    random = Random(seed)
    return [(make(random), random.sample(OPTIONS, len(OPTIONS))) for make in QUIZZES[lesson]]
