"""Three ways to read a sentence into d1 tanh units, under the same sigmoid output."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ventana.core.data.sentences import PAD, Texts
from ventana.core.models.lookup import Batch
from ventana.core.models.shapes import Shapes, count
from ventana.core.models.tensors import Tensors

MODELS = ("concat", "bag", "rnn")
FIRST_DEVIATION = 0.1


class Weights(Tensors):
    E: Tensor | None = None  # learnt embeddings, when words are not one-hot
    W1: Tensor
    R: Tensor
    b1: Tensor
    w2: Tensor
    b2: Tensor


class Hidden(NamedTuple):
    a: Tensor  # what the output reads: (sentences, d1)
    h: Tensor  # the same or, in the RNN, the state after each word: (words, sentences, d1)
    read_at: Tensor | None = None  # after which word the RNN's units were read


class Pass(NamedTuple):
    x: Tensor | None  # the embeddings, if they are learnt
    hidden: Hidden
    y_hat: Tensor


@dataclass(frozen=True)
class Classifier(ABC):
    """ŷ = σ(b² + a·w²), where a = tanh(b¹ + x·W¹). Each kind makes its own x from a sentence."""

    kind: ClassVar[str]
    words: int  # |V|
    d1: int
    d_model: int | None  # None for one-hot

    @abstractmethod
    def prepare(self, texts: Texts) -> Batch: ...

    @property
    def first_layer(self) -> Shapes:
        return {"W1": (self.d_model or self.words, self.d1)}

    @property
    def shapes(self) -> Shapes:
        first, d1 = self.first_layer, self.d1
        shapes: Shapes = {"W1": first["W1"], "b1": (d1,), "w2": (d1,), "b2": (1,)} | first
        return shapes | {"E": (self.words, self.d_model)} if self.d_model else shapes

    @torch.inference_mode()
    def initialise(self, seed: int) -> Weights:
        """Weights from N(0, 0.1²) and zero biases, as in the lesson; embeddings from N(0, 1)."""
        generator, theta = np.random.default_rng(seed), Weights(self.shapes)
        for name, shape in self.shapes.items():
            if not name.startswith("b"):
                deviation = 1.0 if name == "E" else FIRST_DEVIATION
                theta[name].copy_(torch.from_numpy(generator.normal(0, deviation, shape)))
        return theta

    def forward(self, theta: Weights, batch: Batch) -> Pass:
        # z = b¹ + x·W¹
        if theta.E is None:
            x, z = None, (batch.x @ theta.W1).add_(theta.b1)
        else:
            x = (batch.x @ theta.E).view(-1, len(theta.W1))
            z = torch.addmm(theta.b1, x, theta.W1)
        hidden = self.activate(theta, z, batch)
        return Pass(x, hidden, y_hat=torch.addmv(theta.b2, hidden.a, theta.w2).sigmoid_())

    def backward(self, theta: Weights, batch: Batch, grad: Weights) -> None:
        """Write into `grad` the gradient of the mean binary cross-entropy."""
        x, hidden, y_hat = self.forward(theta, batch)
        d_logit = (y_hat - batch.labels).div_(len(y_hat))
        torch.mv(hidden.a.T, d_logit, out=grad.w2)
        torch.sum(d_logit, 0, keepdim=True, out=grad.b2)

        # Block t of W¹ gets xₜᵀ·δ: nothing from padding, and one row from a one-hot word.
        delta = self.delta(theta, hidden, d_a=torch.outer(d_logit, theta.w2), grad=grad)
        torch.sum(delta, 0, out=grad.b1)
        if x is None:
            grad.W1.copy_(batch.xT @ delta)
        else:
            torch.mm(x.T, delta, out=grad.W1)
            grad["E"].copy_(batch.xT @ (delta @ theta.W1.T).view(-1, grad["E"].shape[1]))

    def activate(self, theta: Weights, z: Tensor, batch: Batch) -> Hidden:
        a = z.tanh_()
        return Hidden(a, h=a)

    def delta(self, theta: Weights, hidden: Hidden, d_a: Tensor, grad: Weights) -> Tensor:
        """δ, the gradient just before tanh, whose slope is 1 − a²."""
        return d_a.addcmul_(d_a * hidden.a, hidden.a, value=-1)


@dataclass(frozen=True)
class Bag(Classifier):
    """x = Σₜ xₜ: one block of W¹ for all positions, and no order."""

    kind = "bag"

    def prepare(self, texts: Texts) -> Batch:
        return Batch.of(texts, texts.whole(), self.words)


@dataclass(frozen=True)
class Concat(Classifier):
    """x = [x₁, x₂, …]: a block of W¹ for each of T_max positions."""

    kind = "concat"
    t_max: int
    padding: str

    @property
    def first_layer(self) -> Shapes:
        return {"W1": (self.t_max * (self.d_model or self.words), self.d1)}

    def prepare(self, texts: Texts) -> Batch:
        tokens = texts.pad_and_cut(self.t_max, self.padding)
        if self.d_model:  # a row for each word, to be joined once it is embedded
            return Batch.of(texts, tokens.reshape(-1, 1), self.words)
        own_columns = tokens + self.words * np.arange(self.t_max)  # |V| for each position
        return Batch.of(texts, np.where(tokens == PAD, PAD, own_columns), self.t_max * self.words)


@dataclass(frozen=True)
class RNN(Classifier):
    """hₜ = tanh(b¹ + xₜ·W¹ + hₜ₋₁·R): one block for all, and a state that carries order."""

    kind = "rnn"
    readout: str  # its last state, or each unit's maximum

    @property
    def first_layer(self) -> Shapes:
        return super().first_layer | {"R": (self.d1, self.d1)}

    def prepare(self, texts: Texts) -> Batch:
        """A row for each word: all the first words, then all the second."""
        return Batch.of(texts, texts.whole().T.reshape(-1, 1), self.words)

    def activate(self, theta: Weights, z: Tensor, batch: Batch) -> Hidden:
        h = z.view(-1, len(batch.lengths), self.d1)
        h[0].tanh_()
        for before, now in pairwise(h):
            now.addmm_(before, theta.R).tanh_()

        if self.readout == "last":
            read_at = (batch.lengths - 1)[None, :, None].expand(1, -1, self.d1)
        else:
            ended = torch.arange(len(h))[:, None, None] >= batch.lengths[:, None]
            read_at = (h - 2.0 * ended).max(0, keepdim=True).indices  # −2 is below any tanh
        return Hidden(h.gather(0, read_at)[0], h, read_at)

    def delta(self, theta: Weights, hidden: Hidden, d_a: Tensor, grad: Weights) -> Tensor:
        """Back through time: a state also answers for the one that came after it."""
        _, h, read_at = hidden
        assert read_at is not None
        delta, slope = torch.zeros_like(h).scatter_(0, read_at, d_a[None]), 1 - h * h
        delta[-1].mul_(slope[-1])
        for t in reversed(range(len(h) - 1)):
            delta[t].addmm_(delta[t + 1], theta.R.T).mul_(slope[t])
        torch.mm(h[:-1].flatten(0, 1).T, delta[1:].flatten(0, 1), out=grad.R)
        return delta.flatten(0, 1)


def classifier(
    kind: str,
    words: int,
    d1: int,
    d_model: int | None,
    t_max: int,
    padding: str = "right",
    readout: str = "last",
) -> Classifier:
    """Each kind keeps only the settings that matter to it."""
    size = words, d1, d_model
    models = Concat(*size, t_max, padding), Bag(*size), RNN(*size, readout)
    return next(model for model in models if model.kind == kind)


def first_layer_weights(kind: str, d1: int, t_max: int, d_model: int) -> int:
    one_hot = classifier(kind, words=d_model, d1=d1, d_model=None, t_max=t_max)  # as wide as |V|
    return count(one_hot.first_layer)
