"""One way to write a name, however it was typed."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_LATIN_OR_GREEK_ACCENT = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")


def tidy(text: str) -> str:
    """Lower case, composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text).lower()).split())


def without_marks(text: str) -> str:
    """josé → jose, iñaki → inaki."""
    bare = _LATIN_OR_GREEK_ACCENT.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def fold_accents(text: str) -> str:
    """josé → jose, but iñaki stays: ñ is a letter of its own."""
    return "ñ".join(map(without_marks, text.split("ñ")))
