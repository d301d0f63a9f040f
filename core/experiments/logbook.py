"""One visitor's finished runs, numbered as they came."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from ventana.core.experiments.outcomes import judged
from ventana.core.experiments.training import Checkpoint, Minibatch, Trained, Training, checkpoints
from ventana.core.settings import Settings, differing

KEPT = 50


@dataclass
class Entry:
    settings: Settings
    parameters: int
    judged_on: int  # a hash of the dev names: losses compare only where it is equal
    curve: list[tuple[float, float]]  # on dev, or on train where there is none
    loss: dict[str, float]  # empty if it diverged
    number: int
    unsealed: bool = False


@dataclass
class Logbook:
    entries: list[Entry] = field(default_factory=list)

    def entry(
        self, settings: Settings, log: list[Minibatch | Checkpoint], end: Trained | None
    ) -> Entry:
        """The run's entry. It is written into the book once the run has ended."""
        for entry in self.entries:
            if not differing([entry.settings, settings]):
                return entry
        training = Training.of(settings)
        data = training.split.dataset
        entry = Entry(
            settings,
            training.recipe.parameters,
            judged_on=hash((data.vocabulary, *data.names.get("dev", data.names["train"]))),
            curve=[(float(moment.step), judged(moment)) for moment in checkpoints(log, end)],
            loss=end.final.loss if end and end.final else {},
            number=self.entries[-1].number + 1 if self.entries else 1,
        )
        if end:
            self.entries = [*self.entries, entry][-KEPT:]
        return entry

    def rivals(self, present: Entry) -> list[Entry]:
        """The present run, the best of those judged on the same names, then the newest of them."""
        others = [
            entry
            for entry in reversed(self.entries)
            if entry is not present and entry.judged_on == present.judged_on
        ]
        best = min(others, key=lambda entry: entry.loss.get("dev", inf), default=None)
        return [present, *sorted(others, key=lambda entry: entry is not best)]

    def keep_only(self, entry: Entry) -> None:
        self.entries = [entry]


def unusual(runs: list[Settings]) -> list[list[str]]:
    """For each run, the keys in which it departs from most; failing that, all that differ."""
    keys = differing(runs)
    tallies = {key: Counter(getattr(run, key) for run in runs) for key in keys}

    def of(run: Settings) -> list[str]:
        sharing = {key: tallies[key][getattr(run, key)] for key in keys}
        rare = [key for key in keys if 2 * sharing[key] <= len(runs)]
        return sorted(rare, key=sharing.__getitem__) or keys

    return list(map(of, runs))
