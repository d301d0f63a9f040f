from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.support.runs import finished, losses, settings
from ventana.core import run
from ventana.core.data.splits import Split
from ventana.core.experiments.base import complete
from ventana.core.experiments.lr_finder import RateFinding, fate, probe, spaced
from ventana.core.experiments.training import checkpoints

HALF_DECADES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)


@pytest.mark.parametrize(
    "recipe",
    ["", "init=lesson&m=2&h=100&schedule=constant", "optimizer=adamw&activation=relu&seed=5"],
)
def test_the_suggestion_trains_nearly_as_well_as_the_best_rate(recipe):
    best = min(end["dev"] for lr in HALF_DECADES if (end := losses(f"{recipe}&lr={lr}")))
    for sweep_steps in (30, 1000, 5000):
        suggested = run(f"lr_finder?{recipe}&sweep_steps={sweep_steps}")["suggested"]
        assert losses(f"{recipe}&lr={suggested}")["dev"] < best + 0.05


def test_the_sweep_goes_far_enough_to_diverge():
    assert finished(RateFinding.of(settings()))[1].diverged_at < 100


def test_the_finder_reads_only_train(monkeypatch):
    finding = RateFinding.of(settings("steps=100&sweep_steps=100"))
    expected, data = complete(finding), finding.split.dataset
    only_train = replace(data, windows={"train": data.windows["train"]}, names={})
    monkeypatch.setattr(Split, "dataset", only_train)
    assert complete(finding) == expected


@pytest.mark.parametrize(("query", "why"), [("init=zero", "bias"), ("init=lesson&steps=1", "none")])
def test_without_an_honest_suggestion_it_says_why(query, why):
    result = run(f"lr_finder?{query}")
    assert result["suggested"] is None
    assert why in result["reason"]


def test_the_lessons_probes_bounce_at_one_and_barely_move_at_a_thousandth(shared):
    high, low = (
        [
            c.loss["train"]
            for c in checkpoints(finished(probe(settings("preset=lesson&m=2&h=100"), lr))[0], None)
        ]
        for lr in (1.0, 0.001)
    )
    assert sum(after > before for before, after in pairwise(high)) > 1
    assert 0.97 * low[0] < low[10] < low[0]


def test_on_the_lessons_network_it_suggests_the_lessons_rate(shared):
    assert run("lr_finder?preset=lesson&m=2&h=100&steps=1000&schedule=constant")["suggested"] == 0.1


def test_only_exponential_spacing_tries_every_order_of_magnitude_alike():
    decades = [10.0**power for power in range(-4, 3)]
    assert np.histogram(spaced(60), decades)[0].tolist() == [10] * 6
    assert np.histogram(spaced(60, exponentially=False), decades)[0].tolist() == [1, 0, 0, 0, 5, 54]


@pytest.mark.parametrize(
    ("curve", "story"),
    [
        ([3.370, 3.371, 3.369, 3.370], "crawls"),
        ([3.4, 4.0, 3.0, 3.5], "bounces"),
        ([3.4, 3.0, 2.9, 2.8], "falls"),
        ([3.4, 5.0, 4.9, 4.8], "rises"),
    ],
)
def test_a_probes_story_ignores_moves_too_small_to_see(curve, story):
    assert fate(0.1, curve, diverged_at=None).key == f"lr_finder.bounds.{story}"
