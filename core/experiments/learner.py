"""The training step."""

from math import isfinite, log
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy

from ventana.core.data.corpus import remembered
from ventana.core.data.windows import Indices, Windows
from ventana.core.experiments.evaluation import loss_on
from ventana.core.experiments.recipe import Recipe
from ventana.core.models import mlp
from ventana.core.models.adam import Adam

SMOOTHING = 0.9
DIVERGED = 3  # times the loss at the start, or the loss of guessing if that is higher


class Activations(NamedTuple):
    x: torch.Tensor
    a: torch.Tensor
    logits: torch.Tensor


class Learner:
    """A network in training: θ, the optimizer's memory and its own random generators."""

    def __init__(self, recipe: Recipe) -> None:
        weights, self.batches, self.masks = np.random.default_rng(recipe.seed).spawn(3)
        self.recipe = recipe
        self.theta = mlp.initialise(recipe.net, recipe.init, weights)
        self.adam = Adam(self.theta) if recipe.optimizer == "adamw" else None
        self.step = 0
        self.smoothed = self.ceiling = 0.0
        self.diverged_at: int | None = None

    @torch.inference_mode()
    def learn(self, train: Windows, rates: list[float]) -> list[float]:
        """Take one step at each rate. Returns the loss of each step's minibatch."""
        recipe, theta = self.recipe, self.theta
        if self.step == 0:  # over many windows, because a small first minibatch may be a lucky one
            self.ceiling = DIVERGED * max(loss_on(train, self, most=128), log(recipe.net.symbols))
        rows = self._draw_batches(len(rates), len(train))
        contexts, targets = map(torch.from_numpy, train.cut(recipe.net.block, rows))
        batch, history = rows.shape[1], []
        network = mlp.Network(recipe.net, theta, batch)
        grad = theta.zeros() if self.adam else theta

        for windows, y, lr in zip(network.spread(contexts), targets[..., None], rates, strict=True):
            keep = self._draw_mask(batch) if recipe.dropout else None
            network.forward(windows, keep)
            if self.adam:
                network.backward(windows, y, keep, into=grad, scale=1 / batch)
                self.adam.step(theta.flat, grad.flat, lr)
            else:
                network.backward(windows, y, keep, into=theta, scale=-lr / batch)
            if recipe.decay:
                theta.flat.mul_(1 - lr * recipe.decay)
            history.append(network.logitsT.clone())

        # The gradient never needed the loss itself, so all of them are worked out in one go.
        losses = cross_entropy(torch.stack(history), targets, reduction="none")  # (steps, batch)
        return self._monitor(losses.mean(1).tolist())

    def follow_schedule(self, train: Windows, until: int) -> list[float]:
        """One piece of the recipe, going no further than step `until`."""
        last = min(until, self.step + self.recipe.piece)
        return self.learn(train, self.recipe.rates(self.step, last))

    @torch.inference_mode()
    def look(self, contexts: Indices) -> Activations:
        """The forward pass alone, without dropout."""
        network = mlp.Network(self.recipe.net, self.theta, len(contexts))
        logits = network.forward(network.spread(torch.from_numpy(contexts)))
        return Activations(network.x, network.a, logits)

    def logits(self, contexts: Indices) -> NDArray[np.float64]:
        return self.look(contexts).logits.numpy().astype(np.float64)

    def _draw_batches(self, steps: int, windows: int) -> Indices:
        """Which windows each of the next steps learns from: (steps, batch)."""
        batch = self.recipe.batch
        if batch >= windows:
            return np.tile(np.arange(windows), (steps, 1))
        if self.recipe.batches == "random":
            return (self.batches.random((steps, batch)) * windows).astype(np.int64)
        # By epochs: every window once, in an order of that epoch's own, before any comes again.
        epochs, places = np.divmod(np.arange(steps * batch) + self.step * batch, windows)
        rows = [
            _order(windows, self.recipe.seed, e)[places[epochs == e]] for e in np.unique(epochs)
        ]
        return np.concatenate(rows).reshape(steps, batch)

    def _draw_mask(self, batch: int) -> torch.Tensor:
        """0 for a dropped unit; the others grow so that the layer's mean stays the same."""
        units, dropout = batch * self.recipe.net.h, self.recipe.dropout
        dice = self.masks.bit_generator.random_raw(units // 4 + 1).view(np.uint16)[:units]
        keep = (dice >= int(dropout * 2**16)).astype(np.float32)
        return torch.from_numpy(keep).view(batch, -1).mul_(1 / (1 - dropout))

    def _monitor(self, losses: list[float]) -> list[float]:
        """Count the steps, up to the one at which the loss runs away."""
        if self.step == 0:
            self.smoothed = losses[0]
            self.ceiling = max(self.ceiling, DIVERGED * losses[0])
        for taken, loss in enumerate(losses, 1):
            self.step += 1
            self.smoothed = smooth(self.smoothed, loss)
            if not isfinite(loss) or self.smoothed > self.ceiling:
                self.diverged_at = self.step
                return losses[:taken]
        return losses


def smooth(so_far: float, loss: float) -> float:
    return SMOOTHING * so_far + (1 - SMOOTHING) * loss


@remembered(megabytes=32)
def _order(windows: int, seed: tuple[int, int], epoch: int) -> Indices:
    return np.random.default_rng([*seed, epoch]).permutation(windows)
