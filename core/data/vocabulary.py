"""The symbols of a list, and their indices."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.spelling import tidy, without_marks

BOUNDARY = 0
END = "\n"  # the boundary inside our own strings: unlike a dot, no name can hold it


@dataclass(frozen=True)
class Spelling:
    """Typed text in a vocabulary's symbols, and what had to give."""

    name: str
    replaced: list[str]  # written without their accent
    dropped: list[str]


@dataclass(frozen=True)
class Vocabulary:
    letters: str  # the boundary, then the rest in Unicode order

    @classmethod
    def of(cls, text: str) -> "Vocabulary":
        return cls(END + "".join(sorted(set(text) - {END})))

    def __len__(self) -> int:
        return len(self.letters)

    @property
    def symbols(self) -> list[str]:
        """The boundary is a dot, as in the lesson, unless some name holds a dot itself."""
        return ["<.>" if "." in self.letters else ".", *self.letters[1:]]

    @property
    def labels(self) -> list[str]:
        """The symbols, with the space made visible."""
        return [symbol.replace(" ", "␣") for symbol in self.symbols]

    @property
    def vowels(self) -> NDArray[np.bool_]:
        return np.array([without_marks(letter) in set("aeiou") for letter in self.letters])

    def encode(self, text: str) -> NDArray[np.int16]:
        known = _code_points(self.letters)
        index_of = np.zeros(known.max() + 1, np.int16)
        index_of[known] = np.arange(len(known))
        return index_of[_code_points(text)]

    def decode(self, indices: Iterable[int]) -> str:
        return "".join(self.letters[index] for index in indices if index != BOUNDARY)

    def spell(self, typed: str) -> Spelling:
        name, replaced, dropped = "", [], []
        for letter in tidy(typed):
            if letter in self.letters:
                name += letter
            elif (bare := without_marks(letter)) in self.letters:
                name += bare
                replaced.append(letter)
            else:
                dropped.append(letter)
        return Spelling(name, sorted(set(replaced)), sorted(set(dropped)))


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
