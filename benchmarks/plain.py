"""The yardstick: the training loop as the lesson describes it, with autograd."""

from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ventana.core.experiments.training import Training
from ventana.core.models.shapes import deviations

Loss = Callable[[Tensor, Tensor], Tensor]


def plain_run(training: Training) -> Iterator[tuple[float, Loss]]:
    """The same shapes, steps and rates. Yields each minibatch's loss, and a way to get others."""
    recipe, net = training.recipe, training.recipe.net
    X, Y = map(torch.from_numpy, training.split.dataset.windows["train"].cut(net.block))
    generator, scale = torch.Generator().manual_seed(0), deviations(net, recipe.init)
    parameters = [
        (torch.randn(shape, generator=generator) * scale.get(name, 0)).requires_grad_()
        for name, shape in net.shapes.items()
    ]
    C, H, d, U, b = parameters

    def loss_on(windows: Tensor, targets: Tensor) -> Tensor:
        a = torch.tanh(C[windows].view(-1, net.block * net.m) @ H + d)
        return cross_entropy(a @ U + b, targets)

    for lr in recipe.rates(0, recipe.steps):
        rows = torch.randint(0, len(X), (recipe.batch,), generator=generator)
        loss = loss_on(X[rows], Y[rows])
        for p in parameters:
            p.grad = None
        loss.backward()
        for p in parameters:
            p.data += -lr * p.grad
        yield loss.item(), loss_on
