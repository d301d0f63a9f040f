"""Loading one's own names or sentences: an upload or pasted text, and what was read from it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ventana.core.data.files.names import EVERY_CELL, NamesRead, read_names
from ventana.core.data.files.sentences import SentencesRead, read_sentences
from ventana.core.data.files.sheets import MOST_MEGABYTES
from ventana.core.data.files.tables import AmbiguousColumn
from ventana.core.settings.links import Link, with_data
from ventana.core.text import Problem
from ventana.core.ui.markup import Cell, Styled, table
from ventana.core.ui.page import Page, change

Read = NamesRead | SentencesRead
READERS: dict[str, Callable[[bytes, str | None], Read]] = {
    "names": read_names,
    "sentences": read_sentences,
}

# Streamlit's uploader speaks only English, so its two phrases are written over.
UPLOADER_WORDS = """<style>
[data-testid="stFileUploaderDropzone"] button p,
[data-testid="stFileUploaderDropzoneInstructions"] span {{ font-size: 0; }}
[data-testid="stFileUploaderDropzone"] button p::after {{ content: "{browse}"; font-size: 0.9rem; }}
[data-testid="stFileUploaderDropzoneInstructions"] span::after {{
  content: "{limit}"; font-size: 0.9rem;
}}
</style>"""


def loader(page: Page, key: str) -> Any:
    """The widgets that set the link's `key`. Returns what was read, if the link is on it."""
    say, state = page.say, st.session_state

    def load(raw: bytes, column: str | None = None) -> None:
        """A file that fails leaves the link, and so the current list and runs, as they are."""
        try:
            read = READERS[key](raw, column)
        except Problem as problem:
            state[f"problem:{key}"] = problem.with_traceback(None)
            if isinstance(problem, AmbiguousColumn):
                state[f"source:{key}"] = raw, problem.columns
                state[f"column:{key}"] = None
            return
        state.pop(f"problem:{key}", None)
        state[f"read:{key}"], state[f"source:{key}"] = read, (raw, read.columns)
        state[f"column:{key}"] = column if column == EVERY_CELL else read.column
        change(**with_data(Link(page.link.page), {key: read.corpus.digest}).chosen)

    def uploaded() -> None:
        if file := state[f"file:{key}"]:
            load(file.getvalue())

    def pasted() -> None:
        load(state[f"pasted:{key}"].encode("utf-8", "replace"))

    limit = page.plain("own.limit", most=MOST_MEGABYTES)
    st.html(UPLOADER_WORDS.format(browse=page.plain("own.browse"), limit=limit))
    left, right = st.columns(2, gap="medium")
    left.file_uploader(say(f"own.{key}.upload"), key=f"file:{key}", on_change=uploaded)
    with right.form(f"paste:{key}", border=False):
        st.text_area(say(f"own.{key}.paste"), key=f"pasted:{key}", height=100)
        st.form_submit_button(say("own.use"), on_click=pasted)

    if problem := state.get(f"problem:{key}"):
        page.warn(problem)
    raw, columns = state.get(f"source:{key}", (b"", []))
    if len(columns) > 1:
        left.selectbox(
            say(f"own.{key}.column"),
            [*columns, EVERY_CELL] if key == "names" else columns,
            index=None,
            format_func=lambda column: (
                page.plain("own.every_cell") if column == EVERY_CELL else column
            ),
            placeholder=page.plain("own.choose"),
            key=f"column:{key}",
            on_change=lambda: load(raw, state[f"column:{key}"]),
        )
    read = state.get(f"read:{key}")
    if read is None or read.corpus.digest != getattr(page.settings, key):
        return None
    if isinstance(read, NamesRead) and "header" not in read.left_out and not problem:
        label = say("own.is_header", cell=read.first_cell)
        left.button(label, on_click=load, args=(raw, read.first_cell))
    return read


def show_left_out(page: Page, read: Read) -> None:
    say = page.plain
    if not read.left_out:
        page.note("own.nothing_left_out")
        return
    rows: list[list[Cell]] = [
        [
            say(f"own.reason.{reason}"),
            say.number(len(lines)),
            Styled(say("own.such_as", some=[x for x in lines[:2] if x]), "wrap"),
        ]
        for reason, lines in read.left_out.items()
    ]
    table([say("own.left_out"), say("own.rows"), say("own.example")], rows, "words")
