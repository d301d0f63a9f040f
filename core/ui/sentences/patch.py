"""The lesson's patch, T_max: what it does to sentences, and what it costs in weights."""

import numpy as np

from ventana.core.data.sentences import PAD, Texts, words_of
from ventana.core.models.classifiers import MODELS, first_layer_weights
from ventana.core.ui import charts, live
from ventana.core.ui.charts import Canvas, Line
from ventana.core.ui.markup import Cell, Styled, figures, table
from ventana.core.ui.page import Page

MOST_POSITIONS = 300
MOST_SENTENCES = 12  # in the table; the figures count them all


def show_patch(page: Page) -> None:
    t_max, say = page.settings.t_max, page.plain
    sentences = [words for line in page.settings.texts.splitlines() if (words := words_of(line))]
    with live.result_box():
        if not sentences:
            page.write("fixed_length.patch.empty")
            return
        texts = Texts.of([list(range(len(words))) for words in sentences], [0] * len(sentences))
        rows: list[list[Cell]] = [
            [
                Styled(
                    say("fixed_length.patch.words", count=len(words)),
                    note=say("fixed_length.patch.width", count=len(words)),
                ),
                *(Styled("0", "pad") if i == PAD else Styled(words[i], "word") for i in row),
                Styled(" ".join(words[t_max:]), "cut wrap"),
            ]
            for words, row in zip(sentences, texts.pad_and_cut(t_max).tolist(), strict=True)
        ]
        table(
            ["", *map(say.number, range(1, t_max + 1)), say("fixed_length.patch.lost")],
            rows[:MOST_SENTENCES],
            "boxes",
        )
        if len(rows) > MOST_SENTENCES:
            page.note("dataset.letters.more", count=len(rows) - MOST_SENTENCES)
        figures(
            Styled(say.number(texts.share_cut(t_max), ".0%"), note=say("fixed_length.patch.cut")),
            Styled(
                say.number(texts.share_padding(t_max), ".0%"),
                note=say("fixed_length.patch.padding"),
            ),
        )
        page.write("fixed_length.patch.answer", t_max=t_max)


def show_cost(page: Page) -> None:
    s, say = page.settings, page.plain

    def weights(kind: str, t_max: int) -> int:
        return first_layer_weights(kind, s.cost_d1, t_max, s.cost_d_model)

    longest = max(MOST_POSITIONS, 10 * s.cost_t_max)
    positions = np.unique(np.geomspace(1, longest, 60).round().astype(int)).tolist()
    curves = []
    for kind in MODELS:
        points = [(t, weights(kind, t)) for t in positions]
        width = 9 if kind == "bag" else None  # to show from under the RNN's
        curves.append(Line(say(f"sequences.models.{kind}"), points, kind, width=width))
    chosen = {t: weights("concat", t) for t in (s.cost_t_max, 10 * s.cost_t_max)}
    curves += [Line("", [point], "concat", "dotted") for point in chosen.items()]
    top = 1.05 * max(weights(kind, longest) for kind in MODELS)
    Canvas().draw(
        charts.lines(say, "fixed_length.cost", curves, (0, longest), (0, top), left=106, height=290)
    )
    with live.result_box():
        cells = [(n, say("fixed_length.cost.at", t_max=t)) for t, n in chosen.items()]
        cells += [(weights(kind, 1), say(f"sequences.models.{kind}")) for kind in MODELS[1:]]
        figures(*(Styled(say.number(count), note=note) for count, note in cells))
        few, many = chosen.values()
        sizes = {"d1": s.cost_d1, "t_max": s.cost_t_max, "d_model": s.cost_d_model}
        page.write("fixed_length.cost.answer", weights=few, more=many - few, **sizes)
        page.note("fixed_length.cost.lesson")
