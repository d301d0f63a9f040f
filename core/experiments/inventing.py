"""The names that a trained network invents, and the bigram's beside them."""

from ventana.core.data.splits import Dataset
from ventana.core.experiments.portrait import speaker
from ventana.core.experiments.sampling import Sample, Speaker, with_origins
from ventana.core.experiments.training import Trained
from ventana.core.models.bigram import Bigram
from ventana.core.settings import Settings


def speakers(end: Trained, data: Dataset) -> dict[str, Speaker]:
    bigram = Bigram(data.windows["train"], len(data.vocabulary))
    return {
        "network": speaker(end.learner, data),
        "bigram": Speaker(bigram.logits, 1, data.vocabulary),
    }


def invent(model: Speaker, s: Settings) -> list[str]:
    return model.invent(s.count, s.seed, s.temperature, model.vocabulary.spell(s.prefix).name)


def samples(model: Speaker, data: Dataset, s: Settings) -> list[Sample]:
    return with_origins(invent(model, s), data)
