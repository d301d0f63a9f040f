"""Sentences, positions and answers, as both pages of the second lesson show them."""

from collections.abc import Sequence

from ventana.core.data.tasks import WORDS, Puzzle
from ventana.core.experiments.classifying import Classifying, Score
from ventana.core.runs.lab import Run
from ventana.core.text import Phrase
from ventana.core.ui.markup import Styled
from ventana.core.ui.page import Page

UNITS_DRAWN = 16  # rows of a heatmap


def boxes(puzzle: Puzzle, sentence: Sequence[int]) -> list[Styled]:
    return [Styled(WORDS[word], "key" if word < puzzle.span else "word") for word in sentence]


def model_name(page: Page, experiment: Classifying) -> Phrase:
    return page.plain(f"sequences.models.{experiment.model.kind}")


def latest(run: Run[Score, Score]) -> Score | None:
    """The final score, or the last one streamed; None before the first."""
    return run.result or (run.log[-1] if run.log else None)


def end_seen_at(page: Page, last: int) -> None:
    """The slider stops where no position would be left to test, unless a link has gone further."""
    page.ends["seen"] = max(last, page.settings.seen)


def note_caveats(page: Page) -> None:
    """The two ways in which the concatenation's blocks are not the sentence's positions."""
    s = page.settings
    if s.t_max < s.length:
        page.note("fixed_length.experiment.also_cut", t_max=s.t_max)
    if s.padding == "left" and s.lengths == "varying":
        page.note("sequences.left_padding")
