"""What a run came to, and the demonstrations' questions, answered from it and not its preset."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ventana.core.data.windows import Windows
from ventana.core.experiments.baselines import Marks
from ventana.core.experiments.evaluation import least_loss, loss_on
from ventana.core.experiments.training import Checkpoint, Trained, Training
from ventana.core.settings import Settings, differing
from ventana.core.settings.presets import PRESETS
from ventana.core.text import Message

WIDE_GAP = 0.3  # between train and dev: memorising
BARELY = 0.05
FEW_NAMES = 1000
Answer = tuple[str, dict[str, Any]]  # what came true, and the figures that show it


@dataclass(frozen=True)
class Story:
    """A run that ended without diverging."""

    training: Training
    first: Checkpoint
    last: Checkpoint
    marks: Marks

    @property
    def start(self) -> float:
        return judged(self.first)

    @property
    def end(self) -> float:
        return judged(self.last)


def judged(checkpoint: Checkpoint) -> float:
    """The loss on dev, or on train where there is no dev."""
    return checkpoint.loss.get("dev", checkpoint.loss["train"])


def memorising(end: Checkpoint, marks: Marks) -> bool:
    """Far better on train than on dev, having learnt something at all."""
    return end.loss["train"] < min(judged(end) - WIDE_GAP, marks.unigram)


def standing(loss: float, marks: Marks) -> str:
    """The best baseline that a loss beats."""
    if loss >= marks.uniform:
        return "none"
    if loss < min(marks.counts, marks.bigram):
        return "counts"
    if loss < marks.bigram:
        return "bigram"
    return "uniform" if loss < marks.uniform - BARELY else "barely"


def verdict(s: Settings, training: Training, end: Checkpoint, marks: Marks) -> list[Message]:
    if "dev" not in end.loss:
        return [Message("training.only_train", loss=end.loss["train"], uniform=marks.uniform)]
    train, dev = end.loss["train"], end.loss["dev"]
    told = [Message(f"training.beats.{standing(dev, marks)}", dev=dev, **vars(marks))]
    if memorising(end, marks):
        told.append(Message("training.memorising", gap=dev - train))
    if share := training.split.dataset.dev_seen_in_train:
        told.append(Message("training.leaking", share=share))
    if s.init == "lesson":
        told.append(Message("training.lesson_start"))
    if not differing([s, Settings(**PRESETS["lesson"], seed=s.seed, retry=s.retry)]):
        told.append(Message("training.lesson_figures"))
    return told


def can_be_asked(question: str, training: Training) -> bool:
    """Whether what the question takes for granted is true of this run."""
    few_names = len(training.split.dataset.names["train"]) <= FEW_NAMES
    premises = {
        "memory": few_names,
        "gap": few_names,
        "zero": training.recipe.init == "zero",
        "leak": bool(training.split.dataset.dev_seen_in_train),
    }
    return premises.get(question, True)


def outcome(
    question: str, training: Training, first: Checkpoint, end: Trained, marks: Marks
) -> Message:
    """What happened, in the terms of the question."""
    if end.final is None:
        return Message("predict.fate.answer.explodes", step=end.diverged_at)
    if "dev" not in end.final.loss and question in ("gap", "counts"):
        return Message("predict.no_dev")
    option, figures = _ANSWERS[question](Story(training, first, end.final, marks))
    return Message(f"predict.{question}.answer.{option}", **figures)


def _memory(run: Story) -> Answer:
    train = run.training.split.dataset.windows["train"]
    floor, loss = least_loss(train, run.training.recipe.net.block), run.last.loss["train"]
    if loss >= floor + 0.25:
        option = "high"
    elif floor < 0.005:  # every context has one continuation, or as good as
        option = "zero"
    else:
        option = "floor"
    return option, {"loss": loss, "floor": floor, "block": run.training.recipe.net.block}


def _fate(run: Story) -> Answer:
    figures = {"start": run.start, "end": run.end, "bigram": run.marks.bigram}
    if run.end > run.start + 0.1:
        return "rises", figures
    far_from_bigram = run.start - run.end < 0.5 * (run.start - run.marks.bigram)
    return "crawls" if far_from_bigram else "learns", figures


def _start(run: Story) -> Answer:
    option = "above" if run.start > run.marks.uniform + 0.3 else "guessing"
    return option, {"start": run.start, "uniform": run.marks.uniform}


def _zero(run: Story) -> Answer:
    option = "learns" if run.end < run.marks.unigram - 0.1 else "frequencies"
    if run.end > run.marks.unigram + 0.1:
        option = "nothing"
    return option, {"end": run.end, "unigram": run.marks.unigram}


def _gap(run: Story) -> Answer:
    train = run.last.loss["train"]
    if train >= run.marks.unigram:
        option = "unlearnt"
    else:
        option = "apart" if memorising(run.last, run.marks) else "together"
    return option, {"train": train, "dev": run.end}


def _leak(run: Story) -> Answer:
    data = run.training.split.dataset
    if not data.dev_unseen:
        return "all_seen", {"dev": run.end}
    unseen = Windows.of(data.dev_unseen, data.vocabulary)
    honest = loss_on(unseen, run.last.learner, most=50_000)
    figures = {"share": data.dev_seen_in_train, "dev": run.end, "unseen": honest}
    return "worse" if honest > run.end + 0.05 else "close", figures


def _counts(run: Story) -> Answer:
    figures = {"dev": run.end, "counts": run.marks.counts, "context": run.marks.context}
    return "network" if run.end < run.marks.counts else "counting", figures


_ANSWERS: dict[str, Callable[[Story], Answer]] = {
    "memory": _memory,
    "fate": _fate,
    "start": _start,
    "zero": _zero,
    "gap": _gap,
    "leak": _leak,
    "counts": _counts,
}
