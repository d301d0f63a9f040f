"""The network page: one window's way from letters to a loss."""

from inspect import getsource
from math import prod
from textwrap import dedent

import streamlit as st
from torch import Tensor, equal

from ventana.core.data.vocabulary import Vocabulary
from ventana.core.experiments.portrait import saturated
from ventana.core.experiments.training import Training
from ventana.core.experiments.walkthrough import Walk, walk
from ventana.core.models import mlp
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas
from ventana.core.ui.controls import fitted
from ventana.core.ui.markup import Cell, Styled, figures, table
from ventana.core.ui.names.typed import typed_name, written
from ventana.core.ui.page import Page

COLUMNS = 12  # numbers shown of a long vector
MOST_SYMBOLS = 32


def follow_window(page: Page) -> tuple[Walk, Vocabulary, live.Container]:
    training = Training.of(page.settings)
    vocabulary = training.split.dataset.vocabulary
    with st.container():
        name = typed_name(page, vocabulary)
    window = fitted(page, "window", len(name) + 1)
    if page.settings.moment == "before":
        place, learner = live.result_box(), training.recipe.learner()
    else:
        run = live.start(training)
        place, learner = live.result(page, run), run.final.learner
    way = walk(learner, vocabulary, name, window)
    context, target = written(vocabulary, way.context), vocabulary.labels[way.target]
    place.markdown(page.say("network.window", context=context, target=target))
    return way, vocabulary, place


def show_lookup(page: Page, way: Walk, vocabulary: Vocabulary) -> None:
    labels, (block, symbols), m = vocabulary.labels, way.one_hot.shape, page.settings.m
    hot_rows, C = _sized(r"\text{one-hot}", block, symbols), _sized("C", symbols, m)
    st.latex(rf"{hot_rows}\cdot{C}={_sized('e', block, m)}")
    shown = sorted({*range(min(symbols, MOST_SYMBOLS)), *way.context})
    hot: list[list[Cell]] = [
        [labels[index], *(Styled(f"{row[i]:.0f}", "key" if row[i] else "faint") for i in shown)]
        for index, row in zip(way.context, way.one_hot.tolist(), strict=True)
    ]
    table(["one-hot", *(labels[i] for i in shown)], hot, "tight")
    columns = st.columns(2)
    for column, title, e in zip(
        columns, ("one-hot · C", "C[i]"), (way.multiplied, way.looked_up), strict=True
    ):
        with column:
            rows = [
                [f"{labels[i]} = {i}", *_numbers(page, row, 5)]
                for i, row in zip(way.context, e, strict=True)
            ]
            table([title, *_places(m, 5)], rows, "tight")
    page.write("network.lookup.answer", gap=(way.multiplied - way.looked_up).abs().max().item())


def show_join(page: Page, way: Walk, vocabulary: Vocabulary) -> None:
    say, (block, m) = page.plain, way.looked_up.shape
    st.latex(rf"{_sized('e', block, m)}\;\to\;{_sized('x', block * m)}")
    # The first numbers of each embedding, so that the joins show.
    each = max(9 // block, 1)
    header: list[Cell] = [""]
    rows: list[list[Cell]] = [[code] for code in way.joined]
    for t, index in enumerate(way.context):
        places = _places(m, each, first=t * m)
        header += [Styled(place, note=vocabulary.labels[index]) for place in places]
        for row, x in zip(rows, way.joined.values(), strict=True):
            row += [
                Styled(n, "word" if t % 2 else "new")
                for n in _numbers(page, x[t * m : (t + 1) * m], each)
            ]
    for row, shared in zip(rows, way.shares_memory.values(), strict=True):
        row.append(say(f"network.join.{'shares' if shared else 'copies'}"))
    table([*header, say("network.join.memory")], rows, "tight")
    first, *others = way.joined.values()
    agreeing = 1 + sum(equal(first, other) for other in others)
    page.write("network.join.answer", agreeing=agreeing, block=block, m=m, width=block * m)


def show_hidden(page: Page, way: Walk) -> None:
    s, say = page.settings, page.plain
    function = r"\mathrm{ReLU}" if s.activation == "relu" else r"\tanh"
    x, H = _sized("x", s.block * s.m), _sized("H", s.block * s.m, s.h)
    st.latex(rf"{_sized('a', s.h)}={function}(\,{_sized('d', s.h)}+{x}\cdot{H})")
    rows = [["d + x·H", *_numbers(page, way.z)], ["a", *_numbers(page, way.a)]]
    table([say("network.hidden.x"), *_places(s.h)], rows, "tight")
    stuck = saturated(way.a.numpy(), s.activation == "relu")
    about = s.activation if way.z.any() else "zero"
    page.write(f"network.hidden.{about}", stuck=int(stuck.sum()), h=s.h)
    units, colours = [str(i) for i in range(s.h)], ["key" if each else "plain" for each in stuck]
    Canvas().draw(charts.bars(say, "network.hidden", units, way.a.tolist(), colours, height=220))


def show_output(page: Page, way: Walk, vocabulary: Vocabulary) -> None:
    say, labels = page.plain, vocabulary.labels
    direct = r"x\cdot W+" if page.settings.direct == "on" else ""
    y, U = _sized("y", len(labels)), _sized("U", page.settings.h, len(labels))
    softmax = r"p_i=\frac{e^{y_i}}{\sum_j e^{y_j}}"
    loss = rf"L=-\ln p_{{\text{{{say('network.output.target')}}}}}"
    st.latex(rf"{y}=b+{direct}a\cdot{U}\qquad {softmax}\qquad {loss}")

    def likeliest(count: int) -> list[int]:
        top = way.p.argsort(descending=True)[:count].tolist()
        return top if way.target in top else [*top[:-1], way.target]

    top = likeliest(COLUMNS)
    header: list[Cell] = ["", *(Styled(labels[i], "key" if i == way.target else "") for i in top)]
    rows = [
        ["logit y", *_numbers(page, way.logits[top])],
        ["p", *_numbers(page, way.p[top], digits=".3f")],
    ]
    table(header, rows, "tight")
    shown = sorted(likeliest(MOST_SYMBOLS))
    colours = ["key" if i == way.target else "plain" for i in shown]
    names, chances = [labels[i] for i in shown], way.p[shown].tolist()
    Canvas().draw(
        charts.bars(say, "generate.chances", names, chances, colours, percent=True, height=175)
    )
    figures(
        Styled(say.number(way.p[way.target].item(), ".4g"), note=f"p({labels[way.target]})"),
        Styled(say.number(way.loss_by_hand, ".4f"), note=say("network.output.by_hand")),
        Styled(say.number(way.loss_by_torch, ".4f"), note="cross_entropy"),
    )


def show_code(page: Page) -> None:
    recipe, say = Training.of(page.settings).recipe, page.plain
    page.write("network.code.answer", parameters=recipe.parameters)
    rows = []
    for name in "CHdUbW":
        shape = recipe.net.shapes.get(name)
        size = " × ".join(map(str, shape)) if shape else say("network.code.off")
        numbers = say.number(prod(shape) if shape else 0)
        rows.append([name, say(f"network.code.role.{name}"), size, numbers])
    table(["θ", *(say(f"network.code.{c}") for c in ("what", "shape", "numbers"))], rows, "words")
    for function in (mlp.Network.forward, mlp.Network.backward):
        page.write(f"network.code.{function.__name__}")
        st.code(dedent(getsource(function)))


def _numbers(page: Page, vector: Tensor, most: int = COLUMNS, digits: str = ".2f") -> list[str]:
    numbers: list[str] = [page.plain.number(x, digits) for x in vector[:most].tolist()]
    return numbers + ["…"] * (len(vector) > most)


def _places(length: int, most: int = COLUMNS, first: int = 0) -> list[str]:
    return [str(first + i) for i in range(min(length, most))] + ["…"] * (length > most)


def _sized(symbol: str, *shape: int) -> str:
    """LaTeX for a symbol with its shape under it."""
    size = r"\times".join(map(str, shape))
    return rf"\underbrace{{{symbol}}}_{{{size}}}"
