"""Adam: a step of about the same size for every weight, however large its gradient."""

import torch
from torch import Tensor

from ventana.core.models.tensors import Tensors

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


class Adam:
    def __init__(self, theta: Tensors) -> None:
        self.mean, self.square = theta.zeros(), theta.zeros()  # running means of g and of g²
        self.steps = 0

    def step(self, theta: Tensor, g: Tensor, lr: float) -> None:
        """θ ← θ − lr · mean / (√square + ε). It leaves `g` at zero, ready for the next."""
        self.steps += 1
        self.mean.flat.lerp_(g, 1 - BETA_1)
        self.square.flat.lerp_(g.mul_(g), 1 - BETA_2)

        # Both means start at zero, so early on they fall short by these factors.
        mean_bias, root_bias = 1 - BETA_1**self.steps, (1 - BETA_2**self.steps) ** 0.5
        root = torch.sqrt(self.square.flat, out=g).add_(EPSILON * root_bias)
        theta.addcdiv_(self.mean.flat, root, value=-lr * root_bias / mean_bias)
        g.zero_()
