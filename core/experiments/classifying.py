"""Training one sentence classifier on one task."""

import pickle
from dataclasses import dataclass, field, replace
from math import ceil

import numpy as np
import torch
from numpy.typing import NDArray

from ventana.core.data.corpus import Corpus, remembered
from ventana.core.data.sentences import Texts
from ventana.core.data.tasks import TRAIN, Reviews, Task, size_of, task_data, task_of
from ventana.core.experiments.base import PIECE, Cost, Experiment, Job, moments
from ventana.core.models.adam import Adam
from ventana.core.models.classifiers import MODELS, RNN, Classifier, Concat, Weights, classifier
from ventana.core.models.lookup import Batch
from ventana.core.models.shapes import count
from ventana.core.settings import Settings

LESSON_RATE = 0.5  # plain descent
ADAM_RATE, L2 = 0.02, 0.003
BATCH = 200  # for sets larger than the lesson's, which goes in whole
LOOKS = 12  # scores streamed along the way


@dataclass(frozen=True, eq=False)
class Score:
    step: int
    train: float  # accuracy
    test: float
    answers: NDArray[np.float32] = field(repr=False)  # ŷ on test
    labels: NDArray[np.bool_] = field(repr=False)
    saved: bytes = field(default=b"", repr=False)  # the final weights, on the two puzzles

    @property
    def mean_positive(self) -> float:
        return float(self.answers[self.labels].mean())

    @property
    def chance(self) -> float:
        """The accuracy of always giving the commoner answer."""
        return float(max(self.labels.mean(), 1 - self.labels.mean()))

    @property
    def weights(self) -> Weights:
        weights: Weights = pickle.loads(self.saved)
        return weights


@dataclass(frozen=True)
class Classifying(Experiment[Score, Score]):
    task: Task
    model: Classifier
    steps: int
    lesson: bool  # the lesson's plain descent; otherwise Adam with a little weight decay

    @classmethod
    def of(cls, s: Settings, kind: str, lesson: bool = False) -> "Classifying":
        """Only what matters to this kind of model goes in, so T_max never retrains the bag."""
        task = task_of(s)
        d_model = s.d_model if s.tokens == "embedding" else None
        model = classifier(kind, size_of(task).words, s.d1, d_model, s.t_max, s.padding, s.readout)
        return cls(task, model, s.seq_steps, lesson)

    def start(self) -> "ClassifyingJob":
        return ClassifyingJob(self)

    @property
    def parameters(self) -> int:
        return count(self.model.shapes)

    @property
    def cost(self) -> Cost:
        model, data = self.model, size_of(self.task)
        batch = batch_size(data.train)
        words = model.t_max if isinstance(model, Concat) else data.longest
        recurrent = model.d1 + 50 if isinstance(model, RNN) else 0
        a_word = model.d1 * ((model.d_model or 1) + recurrent)
        operations = 6 * batch * words * a_word + 100 * self.parameters
        passes = self.steps + data.train // batch
        held = batch * words * ((model.d_model or 0) + (model.d1 if recurrent else 0))
        size = ("d1", "t_max", "d_model") if model.d_model else ("d1", "t_max")
        return Cost(
            passes * operations, 40 * self.parameters + 24 * held, ("seq_steps", *size), size
        )

    @property
    def corpus(self) -> Corpus | None:
        return self.task.corpus if isinstance(self.task, Reviews) else None


def lesson_pair(s: Settings) -> list[Classifying]:
    """The concatenation and the bag, on the lesson's sentences and with its recipe."""
    own = {key: getattr(s, key) for key in ("seed", "t_max", "d1", "seq_steps", "seen")}
    lesson = Settings(lengths="fixed", **own)
    return [Classifying.of(lesson, kind, lesson=True) for kind in ("concat", "bag")]


def three_models(s: Settings) -> list[Classifying]:
    return [Classifying.of(s, kind) for kind in MODELS]


def batch_size(sentences: int) -> int:
    return sentences if sentences <= TRAIN else BATCH


@remembered(megabytes=32, seconds=30)  # a batch serves one run
def _batch(task: Task, model: Classifier, part: str, index: int) -> Batch:
    texts: Texts = getattr(task_data(task), part)
    size = batch_size(len(texts))
    return model.prepare(texts[index * size : (index + 1) * size])


class ClassifyingJob(Job[Score, Score]):
    def __init__(self, experiment: Classifying) -> None:
        self.experiment = experiment
        self.theta = experiment.model.initialise(experiment.task.seed)
        self.adam = None if experiment.lesson else Adam(self.theta)
        self.step = 0
        self.piece = int(np.clip(PIECE * experiment.steps // experiment.cost.operations, 1, 25))
        data = task_data(experiment.task)
        self.batches = {
            part: ceil(len(texts) / batch_size(len(texts)))
            for part, texts in (("train", data.train), ("test", data.test))
        }
        self.answers: dict[str, list[NDArray[np.float32]]] = {"train": [], "test": []}

    def advance(self) -> list[Score]:
        steps = self.experiment.steps
        if self.step == steps:
            self._score_next_batch()
            return []
        looks = moments(steps, LOOKS)
        scores = []
        if self.step in looks:
            scores.append(self._score({part: [self._answer(part, 0)] for part in self.answers}))
        self._learn(until=min(self.step + self.piece, *(s for s in looks if s > self.step)))
        self.progress = 0.95 * self.step / steps
        return scores

    @torch.inference_mode()
    def _learn(self, until: int) -> None:
        theta, grad, batches = self.theta, self.theta.zeros(), self.batches["train"]
        for step in range(self.step, until):
            self.experiment.model.backward(theta, self._batch("train", step % batches), grad)
            if self.adam is None:
                theta.flat.add_(grad.flat, alpha=-LESSON_RATE)
            else:
                # Minibatches are noisy, so with them the rate falls to zero along the run.
                lr = ADAM_RATE * (1 - step / self.experiment.steps if batches > 1 else 1)
                self.adam.step(theta.flat, grad.flat.add_(theta.flat, alpha=L2), lr)
        self.step = until

    def _batch(self, part: str, index: int) -> Batch:
        return _batch(self.experiment.task, self.experiment.model, part, index)

    def _answer(self, part: str, index: int) -> NDArray[np.float32]:
        return self.experiment.model.forward(self.theta, self._batch(part, index)).y_hat.numpy()

    def _score_next_batch(self) -> None:
        for part, done in self.answers.items():
            if len(done) < self.batches[part]:
                done.append(self._answer(part, len(done)))
                return
        keep = self.experiment.corpus is None
        self.result = replace(
            self._score(self.answers), saved=pickle.dumps(self.theta) if keep else b""
        )

    def _score(self, by_part: dict[str, list[NDArray[np.float32]]]) -> Score:
        data = task_data(self.experiment.task)
        train, test = (np.concatenate(by_part[part]) for part in ("train", "test"))
        labels = data.test.labels[: len(test)] == 1
        return Score(
            self.step, accuracy(train, data.train), accuracy(test, data.test), test, labels
        )


def accuracy(y_hat: NDArray[np.float32], texts: Texts) -> float:
    return float(((y_hat > 0.5) == texts.labels[: len(y_hat)]).mean())
