import pickle
from statistics import median

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

from tests.support.runs import finished, losses, settings, training
from tests.test_mlp import formula, leaves
from ventana.core import run
from ventana.core.experiments import sweeps
from ventana.core.experiments.base import one_thread
from ventana.core.experiments.baselines import Baselines
from ventana.core.experiments.embeddings import on_a_plane, vowel_spread
from ventana.core.experiments.evaluation import least_loss
from ventana.core.experiments.learner import Learner
from ventana.core.experiments.outcomes import can_be_asked, outcome, verdict
from ventana.core.experiments.training import Minibatch, checkpoints
from ventana.core.settings import KINDS, TRAINING_KEYS
from ventana.core.settings.kinds import Choice, Typed
from ventana.core.settings.presets import DEMONSTRATIONS


def test_the_lessons_recipe_gives_the_lessons_loss(shared):
    result = run("training?preset=lesson")
    assert result["parameters"] == 11_897
    assert 1.94 < result["loss"]["dev"] < 2.08
    assert 1.94 < result["loss"]["test"] < 2.08


def test_on_distinct_names_the_lessons_recipe_is_worse_and_the_default_beats_it(shared):
    theirs = losses("preset=lesson&repeats=drop")["dev"]
    assert theirs == pytest.approx(2.25, abs=0.05)
    assert losses("names=lesson")["dev"] < theirs


def test_scaled_weights_alone_improve_the_lessons_recipe(shared):
    assert losses("preset=lesson&init=scaled")["dev"] == pytest.approx(1.84, abs=0.06)


def test_the_lessons_short_run_at_its_found_rate_is_worse_than_the_bigram(shared):
    """Its thousand steps came after the sweep's thousand."""
    result = run("training?preset=lesson&m=2&h=100&steps=2000&schedule=constant")
    assert result["baselines"]["bigram"] < result["loss"]["dev"] == pytest.approx(2.43, abs=0.07)


def test_the_lessons_schedule_drops_for_its_last_thousand_steps():
    rates = training("preset=lesson&names=spain").recipe.rates(0, 15_000)
    assert rates == pytest.approx([0.1] * 14_000 + [0.01] * 1000)


def test_the_best_preset_beats_the_best_count_model(shared):
    result = run("training?preset=best&names=lesson")
    assert result["loss"]["dev"] < result["baselines"]["counts"] - 0.03
    assert result["loss"]["test"] < result["baselines"]["counts_test"] - 0.03


def test_three_names_fall_from_about_fifteen_to_about_a_quarter():
    runs = [training(f"preset=three_names&seed={seed}") for seed in range(9)]
    curves = [[c.loss["train"] for c in checkpoints(*finished(run))] for run in runs]
    assert 11 < median(curve[0] for curve in curves) < 18
    assert 0.21 < median(curve[-1] for curve in curves) < 0.3
    # Only the first letter is in doubt: one of three, in three of the sixteen windows.
    floor = least_loss(runs[0].split.dataset.windows["train"], 3)
    assert floor == pytest.approx(3 * np.log(3) / 16)


@pytest.mark.parametrize("query", ["block=3", "block=16&h=30", "h=1024&m=30&block=5"])
def test_final_losses_are_exact_over_whole_splits(query):
    experiment = training(f"steps=20&lr=0.1&{query}")
    final = finished(experiment)[1].final
    for part, windows in experiment.split.dataset.windows.items():
        X, Y = map(torch.from_numpy, windows.cut(experiment.recipe.net.block))
        expected = cross_entropy(formula(leaves(final.learner.theta), X), Y).item()
        assert final.loss[part] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "batches=epochs&train_names=30",
        "optimizer=adamw&dropout=0.3&activation=relu&h=33&batch=7",
    ],
)
@one_thread()
def test_single_steps_through_pickles_give_the_same_weights_to_the_bit(query):
    experiment = training(f"steps=60&{query}")
    learner = Learner(experiment.recipe)
    while learner.step < 60:
        learner.follow_schedule(experiment.split.dataset.windows["train"], learner.step + 1)
        learner = pickle.loads(pickle.dumps(learner))
        torch.manual_seed(learner.step)  # another visitor, using the global generator
    assert torch.equal(learner.theta.flat, finished(experiment)[1].final.learner.theta.flat)


def test_an_epoch_holds_every_window_once():
    rows = Learner(training("batches=epochs&batch=4").recipe)._draw_batches(5, 10).reshape(2, 10)
    assert np.sort(rows).tolist() == [list(range(10))] * 2
    assert rows[0].tolist() != rows[1].tolist()


@pytest.mark.parametrize("query", ["lr=100", "lr=100&activation=relu", "lr=100&steps=1"])
def test_a_runaway_loss_stops_the_run(query):
    result = run(f"training?{query}")
    assert 1 <= result["diverged_at"] < 10
    assert result["loss"] == {"train": None, "dev": None, "test": None}


def test_a_start_at_twenty_is_not_a_divergence():
    log, end = finished(training("init=lesson&lr=0.1&steps=300"))
    assert 14 < checkpoints(log, end)[0].loss["dev"] < 32
    assert end.diverged_at is None
    assert end.portrait.stuck > 0.4 > finished(training("steps=300"))[1].portrait.stuck


def test_a_lucky_first_window_is_not_a_divergence():
    for retry in range(30):
        assert losses(f"init=lesson&batch=1&lr=0.00001&steps=30&h=50&retry={retry}")


def test_smaller_minibatches_make_a_noisier_curve():
    def noise(batch):
        log, _ = finished(training(f"batch={batch}&lr=0.1&steps=400"))
        return np.std([point.loss for point in log if isinstance(point, Minibatch)][-100:])

    assert 2.5 < noise(32) / noise(512) < 6  # √16


def test_the_training_keys_are_just_those_that_change_a_run():
    def changes(key, kind):
        if isinstance(kind, Typed):
            return False
        values = kind.options[:2] if isinstance(kind, Choice) else (kind.low, kind.high)
        return len({training(f"{key}={value}") for value in values}) > 1

    assert {key for key, kind in KINDS.items() if changes(key, kind)} == set(TRAINING_KEYS)


@pytest.mark.parametrize(("preset", "question"), DEMONSTRATIONS.items())
def test_a_question_is_asked_only_where_its_premise_holds(preset, question):
    assert can_be_asked(question, training(f"preset={preset}"))
    assert can_be_asked(question, training()) == (question in ("fate", "start", "counts"))


def test_only_the_lessons_recipe_is_set_beside_the_lessons_figures(shared):
    def told(query):
        experiment = training(query, curves=False)
        end, marks = finished(experiment)[1].final, finished(Baselines(experiment.split))[1]
        return {message.key for message in verdict(settings(query), experiment, end, marks)}

    assert {"training.lesson_figures", "training.leaking"} <= told("preset=lesson")
    assert "training.lesson_figures" not in told("preset=lesson&steps=10")


EXPECTED = {
    **{"three_names": "floor", "too_high": "explodes", "too_low": "crawls"},
    **{"overconfident": "above", "zeros": "frequencies", "overfit": "apart"},
    **{"leak": "worse", "counting": "counting"},
}


@pytest.mark.parametrize("seed", [11, 222, 3333])
@pytest.mark.parametrize("preset", DEMONSTRATIONS)
def test_demonstrations_come_true_for_any_seed(preset, seed):
    experiment = training(f"preset={preset}&seed={seed}")
    (log, end), (_, marks) = finished(experiment), finished(Baselines(experiment.split))
    happened = outcome(DEMONSTRATIONS[preset], experiment, checkpoints(log, end)[0], end, marks)
    assert happened.key.endswith(f".{EXPECTED[preset]}")


def test_in_two_dimensions_the_vowels_come_together():
    experiment = training("m=2")
    first, *_, last = checkpoints(*finished(experiment))
    vocabulary = experiment.split.dataset.vocabulary
    assert vowel_spread(last.C, vocabulary) < 0.6 < vowel_spread(first.C, vocabulary)


def test_the_projection_keeps_the_two_largest_variances():
    table = np.random.default_rng(0).normal(size=(27, 10))
    singular = np.linalg.svd(table - table.mean(0), compute_uv=False)
    assert np.linalg.norm(on_a_plane([table])[0], axis=0) == pytest.approx(singular[:2])


def test_a_sweeps_tries_share_their_split_and_each_has_a_link():
    tries = sweeps.sweep(settings("vary=m&tries=2"))
    assert len({run.split for _, run in tries}) == 1
    assert tries[-1] == (20, training("m=20&retry=1", curves=False))


def test_a_gain_is_clear_only_when_the_tries_do_not_overlap():
    best, near, far = (sweeps.Spread(0, x * 2) for x in ([2.0, 2.2], [2.1, 2.3], [2.25, 2.3]))
    assert sweeps.podium([near, best]) == (best, near, "luck")
    assert sweeps.podium([far, best]) == (best, far, "clear")
    assert sweeps.podium([best, best])[2] == "tie"
    assert sweeps.podium([sweeps.Spread(0, each.losses[:2]) for each in (best, far)])[2] == "few"
