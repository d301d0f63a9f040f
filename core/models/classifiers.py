"""Three ways to read a sentence into d1 tanh units, under the same sigmoid output.

concat   a = tanh(b¹ + Σₜ xₜ·W¹ₜ)        a block of W¹ for each of T_max positions
bag      a = tanh(b¹ + Σₜ xₜ·W¹)         one block for all, and no order
rnn      hₜ = tanh(b¹ + xₜ·W¹ + hₜ₋₁·R)   one block for all, and a state that carries order
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ventana.core.data.sentences import PAD, Texts
from ventana.core.models.lookup import Lookup
from ventana.core.models.shapes import Shapes
from ventana.core.models.tensors import Tensors

MODELS = ("concat", "bag", "rnn")


class Weights(Tensors):
    E: Tensor | None = None  # learnt embeddings, when words are not one-hot
    W1: Tensor
    R: Tensor
    b1: Tensor
    w2: Tensor
    b2: Tensor


def first_layer_weights(kind: str, d1: int, t_max: int, d_model: int) -> int:
    return {"concat": d1 * t_max * d_model, "bag": d1 * d_model, "rnn": d1 * (d_model + d1)}[kind]


@dataclass(frozen=True, eq=False)
class Batch:
    """Sentences in the form that one classifier reads."""

    x: Lookup
    xT: Lookup
    lengths: Tensor
    labels: Tensor

    @property
    def nbytes(self) -> int:
        return self.x.nbytes + self.xT.nbytes


class Pass(NamedTuple):
    x: Tensor | None  # the embeddings, if they are learnt
    h: Tensor  # the hidden units; the RNN's, after every word
    read_at: Tensor | None
    a: Tensor  # what the output reads
    y_hat: Tensor


@dataclass(frozen=True)
class Classifier:
    kind: str
    words: int  # |V|
    d1: int
    d_model: int | None  # None for one-hot
    t_max: int = 1  # only the concatenation has more than one block
    padding: str = "right"
    readout: str = "last"  # of the RNN: its last state, or each unit's maximum

    @property
    def shapes(self) -> Shapes:
        d1, d_model = self.d1, self.d_model or self.words
        shapes: Shapes = {"W1": (self.t_max * d_model, d1), "b1": (d1,), "w2": (d1,), "b2": (1,)}
        if self.kind == "rnn":
            shapes["R"] = (d1, d1)
        return shapes | {"E": (self.words, d_model)} if self.d_model else shapes

    @torch.inference_mode()
    def initialise(self, seed: int) -> Weights:
        """Weights from N(0, 0.1²) and zero biases, as in the lesson; embeddings from N(0, 1)."""
        generator, theta = np.random.default_rng(seed), Weights(self.shapes)
        for name, shape in self.shapes.items():
            if not name.startswith("b"):
                deviation = 1.0 if name == "E" else 0.1
                theta[name].copy_(torch.from_numpy(generator.normal(0, deviation, shape)))
        return theta

    def prepare(self, texts: Texts) -> Batch:
        if self.kind == "concat":
            tokens = texts.fitted(self.t_max, self.padding)
        else:
            tokens = texts.fitted(int(texts.lengths.max()))  # these two read every word
        width = self.words
        if self.kind == "rnn":
            tokens = tokens.T.reshape(-1, 1)  # a row a word: all the first words, then the second
        elif self.kind == "concat" and self.d_model:
            tokens = tokens.reshape(-1, 1)  # a row a word, sentence after sentence
        elif self.kind == "concat":  # each position has its own |V| columns
            tokens = np.where(tokens == PAD, PAD, tokens + self.words * np.arange(self.t_max))
            width *= self.t_max
        rows, places = np.nonzero(tokens != PAD)
        columns = tokens[rows, places]
        x, xT = Lookup.of(rows, columns, len(tokens)), Lookup.of(columns, rows, width)
        return Batch(x, xT, torch.tensor(texts.lengths), torch.tensor(texts.labels).float())

    def forward(self, theta: Weights, batch: Batch) -> Pass:
        """ŷ = σ(b² + a·w²)."""
        if theta.E is None:
            x, z = None, (batch.x @ theta.W1).add_(theta.b1)
        else:
            x = (batch.x @ theta.E).view(-1, len(theta.W1))
            z = torch.addmm(theta.b1, x, theta.W1)

        if self.kind == "rnn":
            h = z.view(-1, len(batch.lengths), self.d1)  # (words, sentences, d1)
            h[0].tanh_()
            for before, now in pairwise(h):
                now.addmm_(before, theta.R).tanh_()
            read_at = self._read_at(h, batch.lengths)
            a = h.gather(0, read_at)[0]
        else:
            h = a = z.tanh_()
            read_at = None
        return Pass(x, h, read_at, a, y_hat=torch.addmv(theta.b2, a, theta.w2).sigmoid_())

    def _read_at(self, h: Tensor, lengths: Tensor) -> Tensor:
        """After which word each unit is read: the last, or the one that drove it highest."""
        if self.readout == "last":
            return (lengths - 1)[None, :, None].expand(1, -1, self.d1)
        ended = torch.arange(len(h))[:, None, None] >= lengths[:, None]
        return (h - 2.0 * ended).max(0, keepdim=True).indices  # −2 is below any tanh

    def backward(self, theta: Weights, batch: Batch, grad: Weights) -> None:
        """Write into `grad` the gradient of the mean binary cross-entropy."""
        x, h, read_at, a, y_hat = self.forward(theta, batch)
        d_logit = (y_hat - batch.labels).div_(len(y_hat))
        torch.mv(a.T, d_logit, out=grad.w2)
        torch.sum(d_logit, 0, keepdim=True, out=grad.b2)

        # δ, the gradient just before tanh
        delta, slope = torch.outer(d_logit, theta.w2), h.square().neg_().add_(1)
        if read_at is None:
            delta.mul_(slope)
        else:  # back through time: a state also answers for the one that came after it
            delta = torch.zeros_like(h).scatter_(0, read_at, delta[None])
            delta[-1].mul_(slope[-1])
            for t in reversed(range(len(h) - 1)):
                delta[t].addmm_(delta[t + 1], theta.R.T).mul_(slope[t])
            torch.mm(h[:-1].flatten(0, 1).T, delta[1:].flatten(0, 1), out=grad.R)
            delta = delta.flatten(0, 1)

        # Block t of W¹ gets xₜᵀ·δ: nothing from padding, and one row from a one-hot word.
        torch.sum(delta, 0, out=grad.b1)
        if x is None:
            grad.W1.copy_(batch.xT @ delta)
        else:
            torch.mm(x.T, delta, out=grad.W1)
            grad["E"].copy_(batch.xT @ (delta @ theta.W1.T).view(-1, grad["E"].shape[1]))
