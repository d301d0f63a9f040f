"""Trains a character-level MLP on names, and prints its losses. It needs only PyTorch."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, dropout


def windows(names: list[str], letters: str, block: int) -> tuple[Tensor, Tensor]:
    """The last `block` symbols, and the one that follows. The boundary is 0."""
    index = {letter: i for i, letter in enumerate(letters, 1)}
    X, Y = [], []
    for name in names:
        symbols = [0] * block + [index[letter] for letter in name] + [0]
        X += [symbols[t : t + block] for t in range(len(name) + 1)]
        Y += symbols[block:]
    return torch.tensor(X), torch.tensor(Y)


def main(s: dict[str, Any], letters: str, parts: dict[str, list[str]]) -> None:
    torch.manual_seed(s["seed"])
    theta = {
        name: (torch.randn(shape) * s["deviations"].get(name, 0.0)).requires_grad_()
        for name, shape in s["shapes"].items()
    }

    def forward(X: Tensor, training: bool = False) -> Tensor:
        """logits = b + x·W + tanh(d + x·H)·U"""
        x = theta["C"][X].flatten(1)
        a = (torch.relu if s["relu"] else torch.tanh)(theta["d"] + x @ theta["H"])
        logits: Tensor = theta["b"] + dropout(a, s["dropout"], training) @ theta["U"]
        return logits + x @ theta["W"] if "W" in theta else logits

    X, Y = windows(parts["train"], letters, s["block"])
    Optimizer = torch.optim.AdamW if s["optimizer"] == "adamw" else torch.optim.SGD
    optimizer = Optimizer(theta.values(), lr=s["lr"], weight_decay=s["decay"])
    waiting = torch.randperm(0)
    for step in range(s["steps"]):
        done = step / s["steps"]
        factor = {"linear": 1 - done, "constant": 1, "lesson": 1 if done < 14 / 15 else 0.1}
        optimizer.param_groups[0]["lr"] = s["lr"] * factor[s["schedule"]]
        if s["batches"] == "random" and s["batch"] < len(X):
            rows = torch.randint(len(X), (s["batch"],))
        else:  # every window once, before any comes again
            if len(waiting) < s["batch"]:
                waiting = torch.cat([waiting, torch.randperm(len(X))])
            rows, waiting = waiting[: s["batch"]], waiting[s["batch"] :]
        optimizer.zero_grad()
        cross_entropy(forward(X[rows], training=True), Y[rows]).backward()
        optimizer.step()

    with torch.no_grad():
        for part, names in parts.items():
            X, Y = windows(names, letters, s["block"])
            pieces = zip(X.split(4096), Y.split(4096), strict=True)
            total = sum(cross_entropy(forward(x), y, reduction="sum").item() for x, y in pieces)
            print(f"{part} loss: {total / len(X):.4f}")
