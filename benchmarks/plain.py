"""The yardstick: the training loop as the lesson describes it, with autograd."""

from collections.abc import Iterator

import torch
from torch.nn.functional import cross_entropy

from ventana.core.experiments.training import Training
from ventana.core.models.mlp import deviations


def plain_run(training: Training) -> Iterator[float]:
    """The same shapes, steps and rates as `training`. Yields each minibatch's loss."""
    recipe, net = training.recipe, training.recipe.net
    X, Y = map(torch.from_numpy, training.split.dataset.windows["train"].cut(net.block))
    generator, scale = torch.Generator().manual_seed(0), deviations(net, recipe.init)
    parameters = [
        (torch.randn(shape, generator=generator) * scale.get(name, 0)).requires_grad_()
        for name, shape in net.shapes.items()
    ]
    C, H, d, U, b = parameters
    for lr in recipe.rates(0, recipe.steps):
        rows = torch.randint(0, len(X), (recipe.batch,), generator=generator)
        a = torch.tanh(C[X[rows]].view(-1, net.block * net.m) @ H + d)
        loss = cross_entropy(a @ U + b, Y[rows])
        for p in parameters:
            p.grad = None
        loss.backward()
        for p in parameters:
            p.data += -lr * p.grad
        yield loss.item()
