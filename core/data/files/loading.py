"""A file on this machine, read and put where links can find it by its digest."""

from os import PathLike
from pathlib import Path

from ventana.core.data.corpus import MEGABYTE, SHELF, Corpus
from ventana.core.data.files.names import read_names
from ventana.core.data.files.sentences import read_sentences
from ventana.core.data.files.sheets import MOST_MEGABYTES
from ventana.core.text import Problem

FilePath = str | PathLike[str]


def load_files(
    names: FilePath | None, sentences: FilePath | None, column: str | None
) -> dict[str, Corpus]:
    """By the link's key for each. `column` is that of the names or, without any, of the labels."""
    loaded: dict[str, Corpus] = {}
    if names is not None:
        loaded["names"] = read_names(_contents(names), column).corpus
    if sentences is not None:
        loaded["sentences"] = read_sentences(_contents(sentences), None if names else column).corpus
    for corpus in loaded.values():
        SHELF.put(corpus)
    return loaded


def digests(loaded: dict[str, Corpus]) -> dict[str, str]:
    return {key: corpus.digest for key, corpus in loaded.items()}


def _contents(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_MEGABYTES * MEGABYTE + 1)  # enough to know that it is too large
    except OSError as error:
        raise Problem("files.unreadable", name=Path(path).name, why=error.strerror) from error
