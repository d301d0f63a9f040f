"""Sentences, positions and answers, as both pages of the second lesson show them."""

from collections.abc import Sequence

from ventana.core.data.tasks import WORDS, Puzzle
from ventana.core.experiments.classifying import Classifying, Score
from ventana.core.runs.lab import Run
from ventana.core.text import Phrase
from ventana.core.ui.markup import Styled
from ventana.core.ui.page import Page

UNITS_DRAWN = 16  # rows of a heatmap
PASS = 0.9  # accuracy
CHANCE = 0.6  # below this, a model is hardly better than a coin


def boxes(puzzle: Puzzle, sentence: Sequence[int]) -> list[Styled]:
    return [Styled(WORDS[word], "key" if word < puzzle.span else "word") for word in sentence]


def model_name(page: Page, experiment: Classifying) -> Phrase:
    return page.plain(f"sequences.models.{experiment.model.kind}")


def latest(run: Run[Score, Score]) -> Score | None:
    """The final score, or the last one streamed; None before the first."""
    return run.result or (run.log[-1] if run.log else None)


def grade(accuracy: float) -> str:
    return "pass" if accuracy >= PASS else "fail" if accuracy < CHANCE else "partly"
