"""The dataset page: a list's letters, its windows and its three splits."""

import numpy as np
import streamlit as st

from ventana.core.data.files.names import EVERY_CELL, NamesRead
from ventana.core.data.splits import Split
from ventana.core.data.vocabulary import BOUNDARY
from ventana.core.data.windows import Windows
from ventana.core.ui import charts
from ventana.core.ui.charts import Canvas
from ventana.core.ui.markup import Cell, Styled, chips, figures, table
from ventana.core.ui.names.typed import typed_name
from ventana.core.ui.own_data import show_left_out
from ventana.core.ui.page import Page

MOST_SYMBOLS = 120
MOST_BARS = 40
PREVIEW = 16  # names


def show_totals(page: Page, split: Split) -> None:
    data, say = split.dataset, page.plain
    totals = {
        "names": sum(map(len, data.names.values())),
        "symbols": len(data.vocabulary),
        "windows": sum(map(len, data.windows.values())),
    }
    cells = [Styled(say.number(n), note=say(f"dataset.totals.{key}")) for key, n in totals.items()]
    if (seen := data.dev_seen_in_train) is not None:
        cells.append(Styled(say.number(seen, ".0%"), note=say("dataset.totals.seen")))
    figures(*cells)


def show_letters(page: Page, split: Split) -> None:
    data, say = split.dataset, page.plain
    labels = data.vocabulary.labels
    page.write("dataset.letters.answer", symbols=len(labels), boundary=labels[BOUNDARY])
    chips(Styled(label, "word", str(index)) for index, label in enumerate(labels[:MOST_SYMBOLS]))
    if len(labels) > MOST_SYMBOLS:
        page.note("dataset.letters.more", count=len(labels) - MOST_SYMBOLS)

    counts = data.counts
    common = [i for i in np.argsort(-counts, kind="stable") if i != BOUNDARY][:MOST_BARS]
    colours = np.where(data.vocabulary.vowels[common], "vowel", "plain").tolist()
    names = [labels[i] for i in common]
    lengths = np.bincount(np.fromiter(map(len, split.names.used), int))[1:].tolist()
    sizes = [str(size) for size in range(1, len(lengths) + 1)]
    left, right = st.columns([3, 2])
    Canvas(left).draw(
        charts.bars(say, "dataset.frequency", names, counts[common].tolist(), colours)
    )
    Canvas(right).draw(charts.bars(say, "dataset.lengths", sizes, lengths))


def show_windows(page: Page, split: Split) -> None:
    vocabulary, block, say = split.dataset.vocabulary, page.settings.block, page.plain
    name, labels = typed_name(page, vocabulary), vocabulary.labels
    contexts, targets = Windows.of([name], vocabulary).cut(block)
    page.write("dataset.windows.answer", letters=len(name), windows=len(targets), block=block)

    def box(index: int, style: str) -> Styled:
        return Styled(labels[index], "pad" if index == BOUNDARY and style == "word" else style)

    rows: list[list[Cell]] = [
        [
            say.number(row),
            *(box(index, "word") for index in context),
            "→",
            box(target, "key"),
            Styled(f"{context} → {target}", "faint"),
        ]
        for row, (context, target) in enumerate(
            zip(contexts.tolist(), targets.tolist(), strict=True), 1
        )
    ]
    header: list[Cell] = [
        say("dataset.windows.window"),
        *(f"−{back}" for back in range(block, 0, -1)),
    ]
    header += ["", say("dataset.windows.target"), say("dataset.windows.indices")]
    table(header, rows, "boxes tight" if block > 8 else "boxes")


def show_splits(page: Page, split: Split) -> None:
    data, say = split.dataset, page.plain
    if (seen := data.dev_seen_in_train) is None:
        page.write("dataset.splits.only_train")
    else:
        count = len(data.names["dev"]) - len(data.dev_unseen)
        page.write(f"dataset.splits.{'leaks' if seen else 'clean'}", count=count, share=seen)
    if (used := len(data.names["train"])) == split.train_names:
        page.write("dataset.splits.fewer", used=used)
    header = [
        say(f"dataset.splits.columns.{c}") for c in ("part", "purpose", "names", "windows", "some")
    ]
    rows: list[list[Cell]] = [
        [
            Styled(say(f"dataset.splits.{part}"), part),
            Styled(say(f"dataset.splits.purpose.{part}"), "wrap"),
            say.number(len(names)),
            say.number(len(data.windows[part])),
            Styled(", ".join(names[:4]), "wrap"),
        ]
        for part, names in data.names.items()
    ]
    table(header, rows, "words with-examples")


def show_list(page: Page, split: Split, read: NamesRead | None) -> None:
    """A preview of the list in use and, if it is the visitor's file, how it was read."""
    if read:
        lines = len(read.corpus.lines)
        repeats = lines - len(split.names.used)
        key = "read_all" if read.column == EVERY_CELL else "read"
        page.write(f"own.names.{key}", column=read.column, lines=lines, repeats=repeats)
    used = split.names.used
    more = [Styled("…")] if len(used) > PREVIEW else []
    chips([*(Styled(name, "word") for name in used[:PREVIEW]), *more])
    if read:
        show_left_out(page, read)
