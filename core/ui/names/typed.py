"""A name that the visitor typed, in the symbols that the model knows."""

from collections.abc import Sequence

from ventana.core.data.vocabulary import Vocabulary
from ventana.core.ui.page import Page


def spelt(page: Page, vocabulary: Vocabulary, typed: str) -> str:
    """Says what had to be changed, if anything."""
    spelling = vocabulary.spell(typed)
    if spelling.replaced:
        page.note("generate.replaced", letters=spelling.replaced)
    if spelling.dropped:
        page.note("generate.dropped", letters=spelling.dropped)
    return spelling.name


def typed_name(page: Page, vocabulary: Vocabulary) -> str:
    name = spelt(page, vocabulary, page.settings.name)
    if not name:
        page.note("generate.no_name")
    return name


def written(vocabulary: Vocabulary, indices: Sequence[int]) -> str:
    labels = vocabulary.labels
    return "".join(labels[index] for index in indices)
