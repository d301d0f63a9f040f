import os
import time

import psutil
import pytest

from tests.support.runs import finished, settings, training
from tests.support.server import wait_until
from ventana.core import Problem
from ventana.core.data.name_lists import NameList
from ventana.core.data.splits import Split
from ventana.core.experiments.base import complete
from ventana.core.experiments.baselines import Baselines
from ventana.core.experiments.classifying import Classifying
from ventana.core.experiments.lr_finder import RateFinding
from ventana.core.experiments.training import curve_rows
from ventana.core.runs.cap import check_cap
from ventana.core.runs.lab import Lab, Watch
from ventana.core.runs.slices import freeze, work
from ventana.core.runs.workers import LocalWorkers


class Tally:
    """Works in this process, one piece a slice, and counts the slices."""

    slots, calls = 1, 0

    def call(self, function, state, seconds, corpus):
        self.calls += 1
        return function(state, 0, corpus)

    def close(self):
        pass


@pytest.fixture
def lab():
    opened = Lab(Tally())
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def real():
    workers = LocalWorkers(2)
    opened = Lab(workers)
    yield opened, workers
    opened.close()


def test_on_workers_and_among_others_every_experiment_gives_the_same_numbers(real):
    lab, _ = real
    names = training("steps=700&optimizer=adamw&dropout=0.1")
    finder, counts = RateFinding.of(settings("steps=100")), Baselines(names.split)
    rnn = Classifying.of(settings("task=reviews&seq_steps=40"), "rnn")
    runs = [lab.run(each) for each in (names, finder, counts, rnn)]
    lab.finish(*runs)
    assert curve_rows(runs[0].log, runs[0].result) == curve_rows(*complete(names))
    assert (runs[1].log, runs[1].result) == complete(finder)
    assert runs[2].result == complete(counts)[1]
    assert runs[3].result.answers.tolist() == complete(rnn)[1].answers.tolist()


def test_a_killed_worker_costs_a_run_nothing(real):
    lab, workers = real
    run = lab.run(experiment := training("steps=6000"))
    with lab.watch(run):
        wait_until(lambda: run.progress > 0.1, pause=0.01)
        victim = workers.call(os.getpid)
        psutil.Process(victim).kill()
        assert not run.over
    lab.finish(run)
    assert curve_rows(run.log, run.result) == curve_rows(*finished(experiment))


def test_a_slice_carries_a_digest_and_asks_for_the_list_on_a_miss():
    names = NameList("\n".join(f"name{i}" for i in range(9999)))
    experiment = Baselines(Split(names, "drop", "keep", 1, 100))
    state = freeze(experiment)
    assert len(state) < 1000
    assert work(state, 0) is None
    assert work(state, 0, names).progress > 0


def test_equal_settings_are_computed_once(lab):
    first = lab.run(training("steps=50"))
    lab.finish(first)
    calls = lab._workers.calls
    again = lab.run(training("steps=50&temperature=2&t_max=9&lang=en"))
    lab.finish(again)
    assert again is first
    assert lab._workers.calls == calls


def test_a_run_that_nobody_watches_stops_and_later_goes_on(lab):
    run = lab.run(experiment := training("steps=3000"))
    with lab.watch(run) as watch:
        watch.wait()
    wait_until(lambda: not run.busy)
    calls = lab._workers.calls
    time.sleep(0.3)
    assert lab._workers.calls == calls
    assert run.job().learner.step < 3000
    lab.finish(run)
    assert run.result.final.loss == finished(experiment)[1].final.loss


def test_a_sweep_gets_one_visitors_share(lab):
    sweep = [lab.run(training(f"steps=200000&retry={retry}")) for retry in range(16)]
    single = lab.run(training("steps=3000"))
    with lab.watch(*sweep):
        lab.finish(single)
        assert 0.3 < sum(run.seconds for run in sweep) / single.seconds < 2


def test_the_cache_drops_the_oldest_runs_past_its_size():
    lab = Lab(Tally(), cache=3_000_000)
    runs = []
    for retry in range(12):
        runs.append(lab.run(training(f"steps=30&retry={retry}")))
        lab.finish(runs[-1])
    assert sum(run.nbytes for run in lab._runs.values()) <= 3_000_000
    assert lab.run(runs[-1].experiment) is runs[-1]
    assert lab.run(runs[0].experiment) is not runs[0]
    lab.close()


def test_a_run_that_fails_says_so_and_can_be_tried_again(lab, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Tally, "call", lambda *_: 1 / 0)
        with pytest.raises(Problem, match="could not finish"):
            lab.finish(lab.run(training("steps=5")))
    lab.finish(run := lab.run(training("steps=5")))
    assert run.result.final.step == 5


def test_the_cap_refuses_the_absurd_says_what_to_lower_and_can_be_raised():
    absurd = training("steps=200000&batch=1024&h=1024&m=64&block=16")
    with pytest.raises(Problem, match="Lower one of these: Steps, Windows in a batch"):
        check_cap(absurd, 1)
    check_cap(absurd, 1000)
    wide = Classifying.of(
        settings("task=reviews&t_max=300&d1=512&tokens=embedding&d_model=300"), "concat"
    )
    with pytest.raises(Problem, match="memory"):
        check_cap(wide, 1)


def test_dropping_a_lists_last_run_frees_the_list_and_spares_the_newer_runs():
    large = NameList("\n".join(f"name{number}" for number in range(30_000)))
    lab = Lab(Tally(), cache=large.nbytes // 2)
    old = lab.run(Baselines(Split(large, "drop", "keep", 1, 100)))
    newer = [lab.run(training(f"names=three&retry={retry}")) for retry in range(3)]
    with lab.watch():
        pass
    assert [lab.run(run.experiment) for run in newer] == newer
    assert lab.run(old.experiment) is not old
    lab.close()


def test_progress_weighs_each_run_by_its_work(lab):
    short, long = (lab.run(training(f"steps={steps}")) for steps in (10, 100_000))
    lab.finish(short)
    assert Watch([short, long]).progress < 0.05
