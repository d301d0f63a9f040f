"""The second lesson's tasks: is «no» present, does it come first, and is the review good?"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ventana.core.data.corpus import remembered
from ventana.core.data.reviews import generated_reviews
from ventana.core.data.sentences import LabelledSentences, TaskData, Texts, deal, loaded_sentences
from ventana.core.settings import Settings
from ventana.core.text import Problem

WORDS = ["no", "es", "la", "trama", "muy", "buena", "mala", "peli"]
NO, ES = 0, 1
TRAIN, TEST = 600, 300


@dataclass(frozen=True)
class Puzzle:
    """Random words, among which one word or one pair decides the label. Positions count from 1."""

    name: str  # "presence": 1 if «no» is there. "order": 1 for «no es», 0 for «es no».
    length: int
    varying: bool
    seen: int  # in train, the deciding words stand in positions 1 to `seen`
    test_at: str
    seed: int

    @property
    def span(self) -> int:
        return 2 if self.name == "order" else 1

    def positions(self, which: str) -> range:
        """Where the deciding words can start, so as to lie in the seen, unseen or all positions."""
        seen = min(self.seen, self.length)
        first, last = {"seen": (1, seen), "unseen": (seen + 1, self.length)}.get(
            which, (1, self.length)
        )
        return range(first, last - self.span + 2)

    def check(self) -> None:
        if not self.positions("seen"):
            raise Problem("data.no_train_position")
        if not self.positions(self.test_at):
            if self.length < 2 * self.span:
                raise Problem("data.sentences_too_short", fewest=2 * self.span)
            raise Problem("data.no_test_position", most=self.length - self.span, length=self.length)

    def sentence(self, label: int, position: int, length: int, random: Random) -> list[int]:
        words = random.choices(range(self.span, len(WORDS)), k=self.length)[:length]
        if self.name == "order":
            words[position - 1 : position + 1] = (NO, ES) if label else (ES, NO)
        elif label:
            words[position - 1] = NO
        return words

    def texts(self, count: int, positions: Sequence[int], purpose: str) -> Texts:
        """Exactly half are positive. Both halves have the same lengths, so length tells nothing."""
        random = Random(f"{self.seed} {purpose}")
        shortest = max(2, positions[0] + self.span - 1) if self.varying else self.length
        sentences = []
        for _ in range(count // 2):
            length = random.randint(shortest, self.length)
            position = random.choice([p for p in positions if p + self.span - 1 <= length])
            sentences += [self.sentence(label, position, length, random) for label in (0, 1)]
        return Texts.of(sentences, [0, 1] * (count // 2))


@dataclass(frozen=True)
class Reviews:
    corpus: LabelledSentences
    seed: int


Task = Puzzle | Reviews


def task_of(s: Settings) -> Task:
    if s.task == "reviews":
        generated = s.sentences == "generated"
        return Reviews(generated_reviews() if generated else loaded_sentences(s.sentences), s.seed)
    puzzle = Puzzle(s.task, s.length, s.lengths == "varying", s.seen, s.test_at, s.seed)
    puzzle.check()
    return puzzle


class Size(NamedTuple):
    words: int  # in the vocabulary
    train: int  # sentences
    longest: int


def size_of(task: Task) -> Size:
    """A puzzle's is known without generating it."""
    if isinstance(task, Puzzle):
        return Size(len(WORDS), TRAIN, task.length)
    data = task_data(task)
    return Size(len(data.words), len(data.train), int(data.train.lengths.max()))


@remembered(megabytes=24)
def task_data(task: Task) -> TaskData:
    if isinstance(task, Reviews):
        return deal(task.corpus, task.seed)
    train = task.texts(TRAIN, task.positions("seen"), "train")
    return TaskData(WORDS, train, task.texts(TEST, task.positions(task.test_at), "test"))
