"""Experiments by their links."""

from functools import cache

from ventana.core.experiments.base import complete
from ventana.core.experiments.training import Training
from ventana.core.settings import read_link


def settings(query="", page="training"):
    return read_link(f"{page}?{query}").settings


def training(query="", curves=True):
    return Training.of(settings(query), curves)


@cache
def finished(experiment):
    return complete(experiment)


def losses(query):
    final = finished(training(query, curves=False))[1].final
    return final and final.loss
