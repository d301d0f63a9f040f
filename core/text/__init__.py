"""Everything that Ventana says, in Spanish and English.

The sentences live in the TOML files beside this one: `say("es", "training.question")` is the entry
`question.es` of `training.toml`. Their fields are those of `str.format`, with three additions:
numbers follow the language, `{n:step|steps}` agrees in number, and a plain `str` is taken for a
user's own text and quoted so that it stays text.
"""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files
from numbers import Integral, Real
from string import Formatter
from typing import Any

LANGUAGES = ("es", "en")
_SPANISH_NUMBERS = str.maketrans({",": ".", ".": ",", "%": "\N{NO-BREAK SPACE}%"})
_LONGEST_QUOTE = 80


class Phrase(str):
    """Words of our own, which need no quoting inside another sentence."""


class Verbatim(str):
    """An address or a path: quoted like a user's text, but never shortened."""


class Message:
    """A sentence and its values, not yet in any language."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values


class Problem(Exception):
    """Something that the user can put right, and the message that says how."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return Voice("en").tell(self.message)


def in_quotes(text: str) -> str:
    return f"«{text}»"


def as_code(text: str) -> str:
    """A Markdown code span: the one place where no link, image or emoji can form."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


@dataclass(frozen=True)
class Voice(Formatter):
    """Speaks one language, quoting users' text for a terminal or for Markdown."""

    lang: str
    quote: Callable[[str], str] = in_quotes

    def __call__(self, key: str, /, **values: Any) -> Phrase:
        topic, *path = key.split(".")
        entry = reduce(dict.__getitem__, path, catalogue(topic))
        return Phrase(self.vformat(entry[self.lang], (), values))

    def tell(self, message: Message) -> Phrase:
        return self(message.key, **message.values)

    def number(self, value: Any, spec: str = "") -> Phrase:
        if not spec:
            spec = "," if isinstance(value, Integral) else ",.6f"
        digits = format(value, spec).replace("-", "\N{MINUS SIGN}")
        if spec == ",.6f":
            digits = digits.rstrip("0").rstrip(".")
        return Phrase(digits.translate(_SPANISH_NUMBERS) if self.lang == "es" else digits)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return f"{self.number(value)} {format_spec.split('|')[int(value != 1)]}"
        if isinstance(value, Message):
            return self.tell(value)
        if isinstance(value, Phrase):
            return value
        if isinstance(value, Real):
            return self.number(value, format_spec)
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(each, format_spec) for each in value)
        if isinstance(value, Verbatim):
            return self.quote(value)
        text = re.sub(r"[\s\x00-\x1f\x7f]", " ", str(value))
        shortened = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
        return self.quote(shortened.replace(" ", "␣") if shortened.isspace() else shortened)


@cache
def catalogue(topic: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{topic}.toml").read_text("utf-8"))
