"""Every setting, declared once.

A declaration makes the slider, the link's key, its validation and its row in the manual. Its label
and help, in both languages, are under the same key in `text/settings.toml`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from ventana.core.settings.kinds import Choice, Kind, Number, Source, Typed
from ventana.core.text import LANGUAGES

# Each page's sections in the lesson's order, and the one that a bare link opens.
PAGES = {
    "home": ((), ""),
    "dataset": (("letters", "windows", "splits", "own"), "windows"),
    "network": (("lookup", "join", "hidden", "output", "code"), "lookup"),
    "lr_finder": (("bounds", "spacing", "sweep"), "sweep"),
    "training": ((), ""),
    "generate": (("names", "draw", "score"), "names"),
    "compare": (("runs", "sweep", "hand_in", "quiz"), "runs"),
    "fixed_length": (("patch", "cost", "experiment", "cause", "cure", "quiz"), "experiment"),
    "sequences": (("grid", "slide", "state", "trap", "reviews", "own"), "grid"),
}
QUESTIONS = ("memory", "fate", "start", "zero", "gap", "leak", "counts")


def setting(default: Any, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


def number(default: float, low: float, high: float) -> Any:
    return setting(default, Number(low, high))


def ladder(default: float, *stops: float) -> Any:
    return setting(default, Number(stops[0], stops[-1], stops))


def choice(default: str, *others: str) -> Any:
    return setting(default, Choice((default, *others)))


RATES = (
    1e-5,
    3e-5,
    1e-4,
    3e-4,
    0.001,
    0.003,
    0.01,
    0.03,
    0.1,
    0.2,
    0.4,
    1.0,
    3.0,
    10.0,
    30.0,
    100.0,
)
UNITS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
POSITIONS = (*range(1, 11), 12, 16, 20, 30, 50, 100, 200, 300)
STEPS = (1, 10, 30, 100, 200, 500, 1000, 1500, 2000, 3000, 5000, 10_000, 15_000)
REVIEWS = "la película no me gustó nada\nmuy buena\nal principio aburre pero el final es magnífico"


@dataclass(frozen=True)
class Settings:
    # Both lessons
    lang: str = choice(*LANGUAGES)
    seed: int = number(1, 0, 2**32 - 1)

    # Lesson 1: the data
    names: str = setting("spain", Source(("spain", "census", "lesson", "three")))
    repeats: str = choice("drop", "keep")
    accents: str = choice("keep", "fold")
    train_names: int = ladder(500_000, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000, 500_000)

    # Lesson 1: the network
    block: int = number(3, 1, 16)
    m: int = number(10, 1, 64)
    h: int = ladder(200, 1, 2, 5, 10, 25, 50, 100, 150, 200, 300, 400, 600, 800, 1024)
    activation: str = choice("tanh", "relu")
    direct: str = choice("off", "on")

    # Lesson 1: training
    steps: int = ladder(2000, *STEPS, 30_000, 50_000, 100_000, 200_000)
    batch: int = ladder(32, *UNITS, 1024)
    lr: float = ladder(0.4, *RATES)
    init: str = choice("scaled", "lesson", "zero")
    schedule: str = choice("linear", "constant", "lesson")
    batches: str = choice("random", "epochs")
    optimizer: str = choice("sgd", "adamw")
    decay: float = ladder(0.0, 0.0, 0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0)
    dropout: float = ladder(0.0, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
    retry: int = number(0, 0, 99)

    # Lesson 1: looking at it
    name: str = setting("maria", Typed(64))
    window: int = number(4, 1, 65)
    moment: str = choice("after", "before")
    low_lr: float = ladder(0.001, *RATES)
    high_lr: float = ladder(3.0, *RATES)
    sweep_steps: int = ladder(1000, *STEPS[1:])
    count: int = ladder(20, 1, 5, 10, 20, 30, 50, 100, 200)
    temperature: float = ladder(1.0, 0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 3.0, 5.0)
    prefix: str = setting("", Typed(32))
    sample: int = number(1, 1, 200)
    vary: str = choice("h", "m", "block", "lr")
    tries: int = number(4, 2, 8)

    # Lesson 2: the sentences
    task: str = choice("presence", "order", "reviews")
    sentences: str = setting("generated", Source(("generated",)))
    length: int = number(6, 2, 12)
    lengths: str = choice("varying", "fixed")
    seen: int = number(4, 1, 12)
    test_at: str = choice("unseen", "seen", "all")

    # Lesson 2: the models
    t_max: int = ladder(6, *POSITIONS)
    d1: int = ladder(16, *UNITS)
    seq_steps: int = ladder(1500, *STEPS)
    tokens: str = choice("one_hot", "embedding")
    d_model: int = ladder(8, 1, 2, 4, 8, 16, 32, 64, 100, 300)
    padding: str = choice("right", "left")
    readout: str = choice("max", "last")

    # Lesson 2: looking at it
    texts: str = setting(REVIEWS, Typed(1000, several_lines=True))
    cost_t_max: int = ladder(30, *POSITIONS)
    cost_d_model: int = ladder(100, 1, 8, 16, 50, 100, 300, 442, 1000)
    cost_d1: int = ladder(128, 1, 2, 4, 8, 12, 16, 32, 64, 128, 256, 512)
    cause: str = choice("moved", "gradient", "slide")
    position: int = number(5, 1, 12)
    words: int = number(4, 1, 12)
    cure: str = choice("d1", "seq_steps", "t_max")

    # The page itself: these stay behind when the visitor leaves it.
    section: str = setting("", Typed(20))
    show: str = setting("", Typed(400))
    ask: str = choice("nothing", "open", *QUESTIONS)


KINDS: dict[str, Kind] = {each.name: each.metadata["kind"] for each in fields(Settings)}
TRAINING_KEYS = (  # all that decides a run of the names network
    *("m", "h", "block", "activation", "direct"),
    *("lr", "steps", "batch", "init", "schedule", "batches", "optimizer", "decay", "dropout"),
    *("train_names", "names", "repeats", "accents", "seed", "retry"),
)
PAGE_KEYS = ("section", "show", "ask")

# Defaults that follow from the page or from another setting: (when all of these hold, use these).
IMPLIED: tuple[tuple[dict[str, str], dict[str, Any]], ...] = (
    ({"optimizer": "adamw"}, {"lr": 0.01}),
    ({"page": "sequences"}, {"seq_steps": 200}),
    ({"page": "sequences", "task": "reviews"}, {"t_max": 20}),
    ({"page": "sequences", "section": "own"}, {"task": "reviews", "t_max": 20}),
    ({"page": "sequences", "section": "reviews"}, {"task": "reviews", "t_max": 20}),
)


def differing(settings: Sequence[Settings]) -> list[str]:
    return [key for key in TRAINING_KEYS if len({getattr(each, key) for each in settings}) > 1]
