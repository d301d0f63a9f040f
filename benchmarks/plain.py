"""The yardstick: the training loop as the lesson describes it, with autograd."""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy


def plain_loop(
    X: Tensor, Y: Tensor, symbols: int, m: int, h: int, batch: int, rates: list[float]
) -> Iterator[float]:
    """Yields each minibatch's loss."""
    generator = torch.Generator().manual_seed(0)
    width = X.shape[1] * m
    shapes = [(symbols, m), (width, h), (h,), (h, symbols), (symbols,)]
    parameters = [torch.randn(shape, generator=generator, requires_grad=True) for shape in shapes]
    C, H, d, U, b = parameters
    for lr in rates:
        rows = torch.randint(0, len(X), (batch,), generator=generator)
        a = torch.tanh(C[X[rows]].view(-1, width) @ H + d)
        loss = cross_entropy(a @ U + b, Y[rows])
        for p in parameters:
            p.grad = None
        loss.backward()
        for p in parameters:
            p.data += -lr * p.grad
        yield loss.item()
