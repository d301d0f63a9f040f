"""Each page's work without a browser: its figures, as values that JSON can hold."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from math import isfinite
from time import perf_counter
from typing import Any

from ventana.core.data.splits import PARTS, Split
from ventana.core.data.tasks import NO
from ventana.core.experiments import causes, inventing, sweeps
from ventana.core.experiments.base import Experiment, complete
from ventana.core.experiments.baselines import Baselines
from ventana.core.experiments.classifying import Classifying, Score, lesson_pair, three_models
from ventana.core.experiments.lr_finder import RateFinding
from ventana.core.experiments.training import Training
from ventana.core.experiments.walkthrough import walk
from ventana.core.models.classifiers import first_layer_weights
from ventana.core.runs.cap import check_cap
from ventana.core.runs.lab import Lab
from ventana.core.settings import Link, Settings
from ventana.core.text import Phrase, Problem, Voice

Report = dict[str, Any]


class Runner:
    """Finishes experiments in this process or, given a lab, on its workers."""

    def __init__(self, cap: float = 1.0, lab: Lab | None = None) -> None:
        self.cap, self.lab = cap, lab
        self.seconds = 0.0  # that the last call's experiments took

    def __call__(self, *experiments: Experiment[Any, Any]) -> list[Any]:
        if self.lab:
            runs = [self.lab.run(experiment) for experiment in experiments]
            self.lab.finish(*runs)
            self.seconds = sum(run.seconds for run in runs)
            return [run.result for run in runs]
        for experiment in experiments:
            check_cap(experiment, self.cap)
        began = perf_counter()
        results = [complete(experiment)[1] for experiment in experiments]
        self.seconds = perf_counter() - began
        return results


def report(link: Link, finish: Runner) -> Report:
    if link.page not in _REPORTS:
        raise Problem("links.unknown_page", page=link.page, pages=list(map(Phrase, _REPORTS)))
    return _REPORTS[link.page](link.settings, finish)


def _dataset(s: Settings, _: Runner) -> Report:
    split = Split.of(s)
    data = split.dataset
    return {
        "names": len(split.names.used),
        "first": split.names.used[:8].tolist(),
        "vocabulary": data.vocabulary.symbols,
        "windows": {p: len(data.windows[p]) if p in data.windows else None for p in PARTS},
        "dev_seen_in_train": data.dev_seen_in_train,
    }


def _network(s: Settings, finish: Runner) -> Report:
    training = Training.of(s)
    vocabulary = training.split.dataset.vocabulary
    before = s.moment == "before"
    learner = training.recipe.learner() if before else finish(training)[0].learner
    way = walk(learner, vocabulary, vocabulary.spell(s.name).name, s.window)
    return {
        "context": [vocabulary.symbols[index] for index in way.context],
        "target": vocabulary.symbols[way.target],
        "probabilities": dict(zip(vocabulary.symbols, way.p.tolist(), strict=True)),
        "loss": way.loss_by_torch,
        "shapes": training.recipe.net.shapes,
    }


def _lr_finder(s: Settings, finish: Runner) -> Report:
    [found] = finish(RateFinding.of(s))
    return {
        "suggested": found.rate,
        "reason": found.reason and Voice("en").tell(found.reason),
        "trials": [{"lr": lr, "loss": _finite(loss)} for lr, loss in found.trials.items()],
    }


def _training(s: Settings, finish: Runner) -> Report:
    training = Training.of(s, curves=False)
    [end], seconds = finish(training), finish.seconds
    [marks] = finish(Baselines(training.split))
    on_dev = "dev" in training.split.dataset.names
    baselines = ("uniform", "bigram", "counts", "counts_test")
    return {
        "parameters": training.recipe.parameters,
        "loss": {part: end.final.loss.get(part) if end.final else None for part in PARTS},
        "baselines": {
            k: getattr(marks, k) if on_dev or k == "uniform" else None for k in baselines
        },
        "diverged_at": end.diverged_at,
        "seconds": seconds,
    }


def _generate(s: Settings, finish: Runner) -> Report:
    training = Training.of(s)
    [end], data = finish(training), training.split.dataset
    if end.diverged_at:
        return {"samples": [], "bigram": [], "diverged_at": end.diverged_at}
    network, bigram = (
        [asdict(sample) for sample in inventing.samples(model, data, s)]
        for model in inventing.speakers(end, data).values()
    )
    return {"samples": network, "bigram": bigram, "diverged_at": None}


def _compare(s: Settings, finish: Runner) -> Report:
    values, trainings = zip(*sweeps.sweep(s), strict=True)
    spreads = sweeps.spreads(list(zip(values, finish(*trainings), strict=True)))
    tried = [{"value": each.value, "dev": list(map(_finite, each.losses))} for each in spreads]
    return {"vary": s.vary, "sweep": tried}


def _fixed_length(s: Settings, finish: Runner) -> Report:
    concat, bag = lesson_pair(s)
    scores = finish(concat, bag)
    return {
        "models": _models([concat, bag], scores),
        "moved": causes.moved(concat, scores[0])[:, NO].tolist(),
        "first_layer_weights": first_layer_weights("concat", s.d1, s.t_max, concat.model.words),
        "calculator": first_layer_weights("concat", s.cost_d1, s.cost_t_max, s.cost_d_model),
    }


def _sequences(s: Settings, finish: Runner) -> Report:
    experiments = three_models(s)
    return {"task": s.task, "models": _models(experiments, finish(*experiments))}


def _models(experiments: Sequence[Classifying], scores: Sequence[Score]) -> Report:
    return {
        experiment.model.kind: {
            "train": score.train,
            "test": score.test,
            "mean_positive": _finite(score.mean_positive),
            "parameters": experiment.parameters,
        }
        for experiment, score in zip(experiments, scores, strict=True)
    }


def _finite(value: float) -> float | None:
    return value if isfinite(value) else None


_REPORTS: dict[str, Callable[[Settings, Runner], Report]] = {
    "dataset": _dataset,
    "network": _network,
    "lr_finder": _lr_finder,
    "training": _training,
    "generate": _generate,
    "compare": _compare,
    "fixed_length": _fixed_length,
    "sequences": _sequences,
}
