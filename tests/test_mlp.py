import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import cross_entropy
from torch.testing import assert_close

from tests.support.runs import training
from ventana.core.experiments.learner import Learner
from ventana.core.experiments.walkthrough import walk
from ventana.core.models import mlp
from ventana.core.models.shapes import Architecture

small = st.integers(1, 6)
architectures = st.builds(
    Architecture, st.integers(2, 7), small, small, small, st.booleans(), st.booleans()
)


def leaves(theta):
    return {name: theta[name].clone().requires_grad_() for name in theta.shapes}


def formula(p, windows, relu=False, keep=1):
    x = p["C"][windows].flatten(1)
    a = (torch.relu if relu else torch.tanh)(p["d"] + x @ p["H"]) * keep
    return p["b"] + a @ p["U"] + (x @ p["W"] if "W" in p else 0)


@given(architectures, small, st.booleans(), st.integers(0, 99))
def test_both_passes_equal_autograds(net, batch, dropout, seed):
    random = np.random.default_rng(seed)
    theta = mlp.initialise(net, "lesson", random)
    windows = torch.from_numpy(random.integers(net.symbols, size=(batch, net.block)))
    targets = torch.from_numpy(random.integers(net.symbols, size=batch))
    keep = torch.from_numpy(random.integers(2, size=(batch, net.h))) * 2.0 if dropout else None
    reference = leaves(theta)
    expected = formula(reference, windows, net.relu, 1 if keep is None else keep)
    cross_entropy(expected, targets).backward()

    with torch.inference_mode():
        network, grad = mlp.Network(net, theta, batch), theta.zeros()
        logits = network.forward(network.spread(windows), keep)
        network.backward(network.spread(windows), targets[:, None], keep, grad, 1 / batch)
    assert_close(logits, expected.detach(), atol=1e-4, rtol=1e-4)
    for name, tensor in reference.items():
        assert_close(grad[name], tensor.grad, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("optimizer", ["sgd", "adamw"])
def test_training_steps_equal_those_of_torchs_optimizers(optimizer):
    run = training(f"names=three&direct=on&h=8&optimizer={optimizer}&decay=0.01")
    learner, train = Learner(run.recipe), run.split.dataset.windows["train"]
    reference, expected = leaves(learner.theta), []
    kind = torch.optim.AdamW if optimizer == "adamw" else torch.optim.SGD
    stepper = kind(reference.values(), lr=0.02, weight_decay=0.01)
    windows, targets = map(torch.from_numpy, train.cut(3))
    for _ in range(20):
        stepper.zero_grad()
        (loss := cross_entropy(formula(reference, windows), targets)).backward()
        stepper.step()
        expected.append(loss.item())
    assert learner.learn(train, [0.02] * 20) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("shape", "count"), [((2, 100), 3481), ((10, 200), 11_897)])
def test_sizes_are_the_lessons(shape, count):
    assert training("names=three&m={}&h={}".format(*shape)).recipe.parameters == count


def test_the_walkthroughs_routes_all_agree():
    run = training("init=lesson&direct=on")
    learner = Learner(run.recipe)
    way = walk(learner, run.split.dataset.vocabulary, "maria", 4)
    assert (way.context, way.target) == ([13, 1, 18], 9)
    assert torch.equal(way.multiplied, way.looked_up)
    assert all(torch.equal(x, way.looked_up.flatten()) for x in way.joined.values())
    assert list(way.shares_memory.values()) == [False, False, True]
    assert_close(way.a, way.z.tanh())
    assert way.loss_by_hand == pytest.approx(way.loss_by_torch)
