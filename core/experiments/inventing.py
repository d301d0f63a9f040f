"""The names that a trained network invents, and the bigram's beside them."""

from ventana.core.data.splits import Dataset
from ventana.core.experiments.learner import Learner
from ventana.core.experiments.portrait import speaker
from ventana.core.experiments.sampling import Sample, Speaker, with_origins
from ventana.core.experiments.training import Trained
from ventana.core.models.bigram import Bigram
from ventana.core.settings import Settings
from ventana.core.text import Problem


def trained_learner(end: Trained) -> Learner:
    if end.final is None:
        raise Problem("generate.diverged", step=end.diverged_at)
    return end.final.learner


def speakers(end: Trained, data: Dataset) -> dict[str, Speaker]:
    bigram = Bigram(data.windows["train"], len(data.vocabulary))
    return {
        "network": speaker(trained_learner(end), data),
        "bigram": Speaker(bigram.logits, 1, data.vocabulary),
    }


def samples(model: Speaker, data: Dataset, s: Settings) -> list[Sample]:
    prefix = data.vocabulary.spell(s.prefix).name
    return with_origins(model.invent(s.count, s.seed, s.temperature, prefix), data)
