"""The generate page: invented names, one draw letter by letter, and a typed name's score."""

from collections import Counter
from math import log

import numpy as np
import streamlit as st

from ventana.core.data.splits import Dataset
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.experiments.inventing import samples
from ventana.core.experiments.sampling import Speaker, Trace
from ventana.core.ui import charts
from ventana.core.ui.charts import Canvas
from ventana.core.ui.markup import Cell, Styled, table
from ventana.core.ui.names.samples import show_samples
from ventana.core.ui.names.typed import spelt, typed_name, written
from ventana.core.ui.page import Page

RIVALS = 5  # likeliest symbols shown at each draw


def show_names(page: Page, models: dict[str, Speaker], data: Dataset) -> None:
    s = page.settings
    spelt(page, data.vocabulary, s.prefix)
    for column, (kind, model) in zip(st.columns(2, gap="medium"), models.items(), strict=True):
        drawn = samples(model, data, s)
        with column:
            st.subheader(page.say(f"generate.names.{kind}", block=s.block), anchor=False)
            origins = Counter(sample.origin for sample in drawn)
            distinct = len({sample.name for sample in drawn})
            page.write(
                "generate.names.answer",
                count=len(drawn),
                new=origins["new"],
                copies=origins["train"],
                distinct=distinct,
            )
            show_samples(page, drawn, "large")
    if s.temperature == 0:
        page.write("generate.names.frozen")


def show_draw(page: Page, network: Speaker, data: Dataset, number: int) -> None:
    s, say, labels = page.settings, page.plain, data.vocabulary.labels
    prefix = spelt(page, data.vocabulary, s.prefix)
    sample = samples(network, data, s)[number - 1]
    trace = network.trace(sample.name, s.temperature)
    show_samples(page, [sample], "large")

    draws = range(len(prefix), len(sample.name) + (not sample.cut_off))
    rows = [_draw_row(page, trace, t, data.vocabulary) for t in draws]
    ranks = [say("generate.draw.rank", rank=rank + 1) for rank in range(min(RIVALS, len(labels)))]
    table([say("generate.draw.context"), *ranks, "", say("generate.draw.drawn")], rows, "boxes")
    favourites = sum(int(trace.chances[t].argmax() == trace.targets[t]) for t in draws)
    page.write("generate.draw.answer", draws=len(draws), favourites=favourites)


def _draw_row(page: Page, trace: Trace, t: int, vocabulary: Vocabulary) -> list[Cell]:
    chances, drawn, labels = trace.chances[t], trace.targets[t], vocabulary.labels

    def option(index: int) -> Styled:
        chance = page.plain.number(chances[index], ".0%" if chances[index] >= 0.01 else ".1%")
        return Styled(f"{labels[index]}\N{EN SPACE}{chance}", "key" if index == drawn else "word")

    likeliest = np.argsort(-chances, kind="stable")[:RIVALS].tolist()
    context = written(vocabulary, trace.contexts[t].tolist())
    return [context, *map(option, likeliest), "→", option(drawn)]


def show_score(page: Page, models: dict[str, Speaker], data: Dataset) -> None:
    say, vocabulary = page.plain, data.vocabulary
    name = typed_name(page, vocabulary)
    network, bigram = (model.trace(name) for model in models.values())
    letters = [vocabulary.labels[target] for target in network.targets]
    worst = int(network.surprise.argmax())
    page.write(
        "generate.score.answer",
        name=name or letters[0],
        loss=network.surprise.mean(),
        bigram=bigram.surprise.mean(),
        uniform=log(len(vocabulary)),
        letter=letters[worst],
        context=written(vocabulary, network.contexts[worst].tolist()),
    )
    colours = ["key" if t == worst else "plain" for t in range(len(letters))]
    Canvas().draw(charts.bars(say, "generate.score", letters, network.surprise.tolist(), colours))
    rows = [
        ["p", *(say.number(p, ".3f") for p in network.p)],
        ["−ln p", *(say.number(abs(loss), ".2f") for loss in network.surprise)],
    ]
    table(["", *letters], rows)
