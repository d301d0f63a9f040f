"""Looking inside a trained classifier for the reason why it answers as it does."""

from random import Random

import numpy as np
import torch
from numpy.typing import NDArray

from ventana.core.data.sentences import PAD, Texts
from ventana.core.data.tasks import WORDS, Puzzle, task_data
from ventana.core.experiments.classifying import Classifying, Score, accuracy
from ventana.core.models.classifiers import Pass

Floats = NDArray[np.float32]
SENTENCES_A_POSITION = 200


def puzzle_of(experiment: Classifying) -> Puzzle:
    assert isinstance(experiment.task, Puzzle)
    return experiment.task


def example(puzzle: Puzzle, position: int, length: int) -> list[int]:
    """Always the same words around it, wherever the deciding ones are put."""
    return puzzle.sentence(1, position, length, Random(f"{puzzle.seed} example"))


def read(experiment: Classifying, score: Score, texts: Texts) -> Pass:
    return experiment.model.forward(score.weights, experiment.model.prepare(texts))


def answer(experiment: Classifying, score: Score, sentence: list[int]) -> float:
    return read(experiment, score, Texts.of([sentence], [1])).y_hat.item()


def accuracy_by_position(experiment: Classifying, score: Score) -> dict[int, float]:
    """On new sentences, half of them positive, with the deciding words at each position."""
    puzzle, scores = puzzle_of(experiment), {}
    for position in puzzle.positions("all"):
        texts = puzzle.texts(SENTENCES_A_POSITION, [position], "by position")
        scores[position] = accuracy(read(experiment, score, texts).y_hat.numpy(), texts)
    return scores


def word_by_word(rnn: Classifying, score: Score, sentence: list[int]) -> tuple[Floats, Floats]:
    """The state after each word, (words, d1), and the answer if the sentence ended there."""
    beginnings = [sentence[:end] for end in range(1, len(sentence) + 1)]
    seen = read(rnn, score, Texts.of(beginnings, [1] * len(sentence)))
    return seen.hidden.h[:, -1].numpy(), seen.y_hat.numpy()


def moved(concat: Classifying, score: Score) -> Floats:
    """‖final − initial‖ of the weights that read each word at each position: (T_max, |V|)."""
    initial = concat.model.initialise(concat.task.seed)
    distances: Floats = (score.weights.W1 - initial.W1).norm(dim=1).numpy()
    return distances.reshape(-1, len(WORDS))


def times_seen(puzzle: Puzzle, t_max: int) -> NDArray[np.int64]:
    """How often train has each word at each position: (T_max, |V|)."""
    tokens = task_data(puzzle).train.pad_and_cut(t_max)
    return np.array([np.bincount(at[at != PAD], minlength=len(WORDS)) for at in tokens.T])


@torch.inference_mode()
def first_gradient(concat: Classifying, sentence: list[int]) -> Floats:
    """What one sentence asks of the untrained W¹, block by block: (T_max, |V|, d1)."""
    model = concat.model
    theta = model.initialise(concat.task.seed)
    grad = theta.zeros()
    model.backward(theta, model.prepare(Texts.of([sentence], [1])), grad)
    return grad.W1.view(-1, len(WORDS), model.d1).numpy()
