"""The lists of names that a link can ask for."""

import csv
from functools import cache
from importlib.resources import files
from pathlib import Path

import pooch

from ventana.core.data.corpus import SHELF, Corpus
from ventana.core.text import Problem, Verbatim

LESSON_URL = (
    "https://raw.githubusercontent.com/DanteNoguez/CalculusRatiocinator/"
    "cff9a4798cca795a9179e486aea87db1b1621941/data/nombres.txt"
)
LESSON_SHA256 = "12659055dcfc7939edb3a5c7c883ed654cd2c095ae32310943604590f0a4a7a0"
BEARERS_A_LINE = 2000


class NameList(Corpus):
    """One tidy name a line, in the order of its file, repeats included."""


class ListUnavailable(Problem):
    """The link names a list that this server does not have."""


THREE_NAMES = NameList("maria\nrosa\njose")


def name_list(key: str) -> NameList:
    match key:
        case "three":
            return THREE_NAMES
        case "spain" | "census":
            return _spanish_names(by_frequency=key == "census")
        case "lesson":
            return _lesson_names(lesson_path())
    if not isinstance(loaded := SHELF.get(key), NameList):
        raise ListUnavailable("data.list_not_held")
    return loaded


@cache
def _spanish_names(by_frequency: bool) -> NameList:
    """Each name once or, as in a census, once more for every so many people who bear it."""
    table = files(__package__).joinpath("lists/spain.csv").read_text("utf-8")
    lines = []
    for name, bearers in csv.reader(table.splitlines()):
        lines += [name] * (1 + int(bearers) // BEARERS_A_LINE if by_frequency else 1)
    return NameList("\n".join(lines))


def lesson_path() -> Path:
    store = pooch.create(pooch.os_cache("ventana"), base_url="", env="VENTANA_CACHE")
    return Path(store.abspath, "nombres.txt")


@cache
def _lesson_names(path: Path) -> NameList:
    if not path.is_file():
        raise ListUnavailable("data.lesson_missing", url=Verbatim(LESSON_URL), path=Verbatim(path))
    if pooch.file_hash(str(path)) != LESSON_SHA256:
        raise ListUnavailable("data.lesson_altered", url=Verbatim(LESSON_URL), path=Verbatim(path))
    return NameList("\n".join(path.read_text("utf-8").split()))


def download_lesson(url: str = LESSON_URL) -> None:
    """The only outside request that Ventana ever makes."""
    path = lesson_path()
    try:
        pooch.retrieve(url, LESSON_SHA256, fname=path.name, path=path.parent)
    except (OSError, ValueError) as error:  # no connection, or another file than the lesson's
        raise Problem("data.download_failed") from error
