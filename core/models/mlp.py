"""The character-level MLP of Bengio et al., with its backward pass written by hand."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ventana.core.models.shapes import Architecture, Shapes, deviations
from ventana.core.models.tensors import Tensors

MINUS_ONE = torch.tensor(-1.0)


class Parameters(Tensors):
    """θ = (b, d, W, U, H, C). The lesson leaves out the direct connections W."""

    C: Tensor
    H: Tensor
    d: Tensor
    U: Tensor
    b: Tensor
    W: Tensor | None = None

    def __init__(self, shapes: Shapes, flat: Any = None) -> None:
        super().__init__(shapes, flat)
        self.U = self.U.view(self.U.T.shape).T  # stored by columns, it is quicker to update


@torch.inference_mode()
def initialise(net: Architecture, init: str, generator: np.random.Generator) -> Parameters:
    theta = Parameters(net.shapes)
    for name, deviation in deviations(net, init).items():
        theta[name].copy_(torch.from_numpy(generator.normal(0, deviation, net.shapes[name])))
    return theta


class Network:
    """The two passes over a batch of one size.

    At the lesson's sizes, making a tensor or a view costs about as much as the arithmetic on it,
    so they are all made here, once, and each pass writes into them with `out=`.
    """

    logits: Tensor

    def __init__(self, net: Architecture, theta: Parameters, batch: int) -> None:
        self.theta, self.relu = theta, net.relu
        self.x, self.d_x = torch.empty(2, batch, net.block * net.m)
        self.a, self.d_z, self.scratch = torch.empty(3, batch, net.h)
        self.logits, self.d_logits = torch.empty(2, net.symbols, batch).mT  # by columns, as U is
        self.ones, self.minus_ones = torch.ones(batch), torch.full((batch, 1), -1.0)

        # Other views of the same numbers: x by embedding, the biases by window, the transposes.
        self.rows, self.d_rows = self.x.view(-1, net.m), self.d_x.view(-1, net.m)
        self.d, self.b = theta.d.expand(batch, -1), theta.b.expand(batch, -1)
        self.xT, self.aT, self.HT, self.UT = self.x.T, self.a.T, theta.H.T, theta.U.T
        self.d_zT, self.logitsT, self.d_logitsT = self.d_z.T, self.logits.T, self.d_logits.T

    def spread(self, contexts: Tensor) -> Tensor:
        """(..., batch, block) → (..., batch·block, m): each symbol, repeated m times."""
        return contexts.flatten(-2).unsqueeze(-1).expand(*contexts.shape[:-2], *self.rows.shape)

    def forward(self, windows: Tensor, keep: Tensor | None = None) -> Tensor:
        """logits = b + x·W + tanh(d + x·H)·U. The windows come from `spread`."""
        theta, x, a, logits = self.theta, self.x, self.a, self.logits

        # x joins each window's embeddings: C[windows]
        torch.gather(theta.C, 0, windows, out=self.rows)  # x: (batch, block·m)

        # a = tanh(d + x·H), computed as 2·σ(2z) − 1 because σ takes half the time
        if self.relu:
            torch.addmm(self.d, x, theta.H, out=a).relu_()  # a: (batch, h)
        else:
            torch.addmm(self.d, x, theta.H, beta=2, alpha=2, out=a).sigmoid_()
            torch.add(MINUS_ONE, a, alpha=2, out=a)

        # logits = b + a·U + x·W; dropout's mask `keep` silences some of a
        torch.addmm(self.b, a if keep is None else a * keep, theta.U, out=logits)  # (batch, |V|)
        return logits if theta.W is None else logits.addmm_(x, theta.W)

    def backward(
        self,
        windows: Tensor,
        targets: Tensor,  # (batch, 1)
        keep: Tensor | None,
        into: Parameters,
        scale: float,
    ) -> None:
        """into += scale · ∇(the batch's summed loss). With θ and −lr / batch, that is SGD."""
        theta, a, d_logits, d_z, d_x = self.theta, self.a, self.d_logits, self.d_z, self.d_x

        # ∂loss/∂logits = softmax(logits) − one_hot(target)
        torch.softmax(self.logitsT, 0, out=self.d_logitsT)
        d_logits.scatter_add_(1, targets, self.minus_ones)

        # Back through U, then through the slope: 1 − a² for tanh, 1 or 0 for ReLU
        torch.mm(d_logits, self.UT, out=d_z)
        if keep is not None:
            d_z.mul_(keep)
        if self.relu:
            d_z.mul_(torch.sign(a, out=self.scratch))
        else:
            d_z.addcmul_(torch.mul(d_z, a, out=self.scratch), a, value=-1)

        # Back through H and the direct connections. d_x takes the scale here, where it is free
        d_x.addmm_(d_z, self.HT, beta=0, alpha=scale)
        if theta.W is not None and into.W is not None:
            d_x.addmm_(d_logits, theta.W.T, alpha=scale)
            into.W.addmm_(self.xT, d_logits, alpha=scale)

        # A matrix gets (its input)ᵀ·(its output's gradient); a bias, that gradient's sum
        into.U.addmm_(self.aT if keep is None else (a * keep).T, d_logits, alpha=scale)
        into.b.addmv_(self.d_logitsT, self.ones, alpha=scale)
        into.H.addmm_(self.xT, d_z, alpha=scale)
        into.d.addmv_(self.d_zT, self.ones, alpha=scale)

        # A row of C collects from every place where its symbol stood
        into.C.scatter_add_(0, windows, self.d_rows)
