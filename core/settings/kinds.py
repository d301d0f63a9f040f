"""The kinds of value that a setting can hold. Each reads a link's text and describes its range."""

import re
from dataclasses import dataclass

from ventana.core.text import Message, Phrase


@dataclass(frozen=True)
class Number:
    """Whole if its limits are. A slider rests on `stops`, if any; a link may go between them."""

    low: float
    high: float
    stops: tuple[float, ...] = ()

    @property
    def whole(self) -> bool:
        return isinstance(self.low, int)

    def read(self, text: str) -> float:
        value = int(text) if self.whole else float(text.replace(",", "."))
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value

    def describe(self) -> Message:
        key = "links.whole" if self.whole else "links.real"
        return Message(key, low=Phrase(self.low), high=Phrase(self.high))


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]

    def read(self, text: str) -> str:
        if (option := text.strip().lower()) not in self.options:
            raise ValueError(text)
        return option

    def describe(self) -> Message:
        return Message("links.choice", options=[Phrase(option) for option in self.options])


@dataclass(frozen=True)
class Source(Choice):
    """One of the built-in data sets, or the digest of a loaded one. Never a path."""

    def read(self, text: str) -> str:
        return text if re.fullmatch("[0-9a-f]{20}", text) else super().read(text)

    def describe(self) -> Message:
        return Message("links.source", choice=super().describe())


@dataclass(frozen=True)
class Typed:
    """Whatever the visitor types."""

    longest: int
    several_lines: bool = False

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text

    def describe(self) -> Message:
        return Message("links.typed", longest=self.longest)


Kind = Number | Choice | Typed
