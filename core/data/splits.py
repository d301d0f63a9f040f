"""A list of names, shuffled and dealt 80 / 10 / 10 into train, dev and test."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.corpus import remembered
from ventana.core.data.name_lists import THREE_NAMES, NameList, name_list
from ventana.core.data.spelling import fold_accents
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.data.windows import Windows
from ventana.core.settings import Settings
from ventana.core.text import Problem

FEWEST_NAMES = 10  # one each for dev and test
PARTS = ("train", "dev", "test")


@dataclass(frozen=True, eq=False)
class Names:
    """The names in use, in file order."""

    used: NDArray[np.object_]
    vocabulary: Vocabulary
    windows: int

    @property
    def nbytes(self) -> int:
        return 64 * len(self.used) + 2 * self.windows


@dataclass(frozen=True, eq=False)
class Dataset:
    vocabulary: Vocabulary
    names: dict[str, list[str]]  # by part; the three names have only "train"
    windows: dict[str, Windows]

    @property
    def nbytes(self) -> int:
        return sum(8 * len(self.names[part]) + 3 * len(w) for part, w in self.windows.items())

    @cached_property
    def dev_unseen(self) -> list[str]:
        train = set(self.names["train"])
        return [name for name in self.names.get("dev", []) if name not in train]

    @property
    def dev_seen_in_train(self) -> float | None:
        return 1 - len(self.dev_unseen) / len(self.names["dev"]) if "dev" in self.names else None

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How often each symbol occurs."""
        targets = np.concatenate([part.targets for part in self.windows.values()])
        return np.bincount(targets, minlength=len(self.vocabulary))

    def origins(self, names: list[str]) -> list[str]:
        """The first part that holds each name, or "new"."""
        found = {part: set(names).intersection(held) for part, held in self.names.items()}
        return [next((part for part in found if name in found[part]), "new") for name in names]


@dataclass(frozen=True)
class Split:
    """All that decides a data set: small enough to be a key, and to send to a worker."""

    corpus: NameList
    repeats: str
    accents: str
    seed: int
    train_names: int

    @classmethod
    def of(cls, s: Settings) -> "Split":
        split = cls(name_list(s.names), s.repeats, s.accents, s.seed, s.train_names)
        if (count := len(split.names.used)) < FEWEST_NAMES and split.corpus != THREE_NAMES:
            raise Problem("data.too_few_names", count=count, fewest=FEWEST_NAMES)
        return split

    @property
    def names(self) -> Names:
        return _names(self.corpus, self.repeats, self.accents)

    @property
    def dataset(self) -> Dataset:
        return _deal(self)


@remembered(megabytes=96)
def _names(corpus: NameList, repeats: str, accents: str) -> Names:
    text = fold_accents(corpus.text) if accents == "fold" else corpus.text
    lines = text.split("\n")
    used = lines if repeats == "keep" else list(dict.fromkeys(lines))
    # The lesson memorises its three names with the vocabulary of its whole list.
    vocabulary = Vocabulary.of(ascii_lowercase if corpus == THREE_NAMES else text)
    return Names(np.array(used, object), vocabulary, windows=len(used) + sum(map(len, used)))


@remembered(megabytes=24)
def _deal(split: Split) -> Dataset:
    used, vocabulary = split.names.used, split.names.vocabulary
    if split.corpus == THREE_NAMES:
        names = {"train": used.tolist()}
    else:
        shuffled = np.random.default_rng(split.seed).permutation(used)
        dealt = np.split(shuffled, [len(used) * 8 // 10, len(used) * 9 // 10])
        names = {part: held.tolist() for part, held in zip(PARTS, dealt, strict=True)}
    names["train"] = names["train"][: split.train_names]
    windows = {part: Windows.of(held, vocabulary) for part, held in names.items()}
    return Dataset(vocabulary, names, windows)
