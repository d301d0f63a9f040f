"""One window's way through a network, with every number on the way."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from ventana.core.data.vocabulary import Vocabulary
from ventana.core.data.windows import Windows
from ventana.core.experiments.learner import Learner


@dataclass(frozen=True, eq=False)
class Walk:
    context: list[int]
    target: int
    one_hot: Tensor  # (block, |V|)
    multiplied: Tensor  # one_hot · C: (block, m)
    looked_up: Tensor  # C[context]
    joined: dict[str, Tensor]  # x, by the code that makes it
    shares_memory: dict[str, bool]  # with the embeddings that it joins
    z: Tensor  # d + x·H
    a: Tensor
    logits: Tensor
    p: Tensor
    loss_by_hand: float
    loss_by_torch: float


def walk(learner: Learner, vocabulary: Vocabulary, name: str, window: int) -> Walk:
    """`window` counts from 1; past the name's end it is the last."""
    theta, block = learner.theta, learner.recipe.net.block
    contexts, targets = Windows.of([name], vocabulary).cut(block)
    row = min(window, len(targets)) - 1
    context, target = torch.from_numpy(contexts[row]), int(targets[row])

    hot = one_hot(context, len(vocabulary)).float()
    e = theta.C[context]
    joined = {
        "cat([e[0], e[1], …])": torch.cat([e[t] for t in range(block)]),
        "cat(e.unbind())": torch.cat(e.unbind()),
        "e.view(-1)": e.view(-1),
    }
    x, a, logits = (batch[0] for batch in learner.look(contexts[row : row + 1]))

    # Taking away the largest logit changes no probability, and keeps exp from overflowing.
    exponentials = (logits.double() - logits.max()).exp()
    p = exponentials / exponentials.sum()
    return Walk(
        context=context.tolist(),
        target=target,
        one_hot=hot,
        multiplied=hot @ theta.C,
        looked_up=e,
        joined=joined,
        shares_memory={code: each.data_ptr() == e.data_ptr() for code, each in joined.items()},
        z=theta.d + x @ theta.H,
        a=a,
        logits=logits,
        p=p,
        loss_by_hand=-p[target].log().item(),
        loss_by_torch=cross_entropy(logits.double(), torch.tensor(target)).item(),
    )
