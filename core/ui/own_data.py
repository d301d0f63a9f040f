"""Loading one's own names or sentences: an upload or pasted text, and what was read from it."""

from typing import TypeVar

import streamlit as st

from ventana.core.data.files.names import EVERY_CELL, NamesRead
from ventana.core.data.files.sentences import SentencesRead
from ventana.core.data.files.sheets import MOST_MEGABYTES
from ventana.core.data.files.tables import AmbiguousColumn
from ventana.core.settings.links import Link, with_data
from ventana.core.ui.markup import Cell, Styled, table
from ventana.core.ui.page import Page, change
from ventana.core.ui.uploads import Upload, upload_of

Read = NamesRead | SentencesRead
R = TypeVar("R", NamesRead, SentencesRead)

# Streamlit's uploader speaks only English, so its two phrases are written over.
UPLOADER_WORDS = """<style>
[data-testid="stFileUploaderDropzone"] button p,
[data-testid="stFileUploaderDropzoneInstructions"] span {{ font-size: 0; }}
[data-testid="stFileUploaderDropzone"] button p::after {{ content: "{browse}"; font-size: 0.9rem; }}
[data-testid="stFileUploaderDropzoneInstructions"] span::after {{
  content: "{limit}"; font-size: 0.9rem;
}}
</style>"""


def loader(page: Page, key: str, kind: type[R]) -> R | None:
    """The widgets that set the link's `key`. Returns what was read, if the link is on it."""
    upload = upload_of(key)
    left, right = st.columns(2, gap="medium")
    with left:
        _file_box(page, upload)
        if len(upload.columns) > 1:
            _column_choice(page, upload)
    with right:
        _paste_box(page, upload)
    if upload.problem:
        page.warn(upload.problem)

    read = upload.read
    if not isinstance(read, kind) or read.corpus.digest != getattr(page.settings, key):
        return None
    if isinstance(read, NamesRead) and "header" not in read.left_out and not upload.problem:
        # A column that went by its number takes the header's name.
        column = upload.column if upload.column in (None, EVERY_CELL) else read.first_cell
        arguments = page, upload, upload.raw, column, read.first_cell
        left.button(page.say("own.is_header", cell=read.first_cell), on_click=_load, args=arguments)
    return read


def _load(
    page: Page, upload: Upload, raw: bytes, column: str | None = None, header: str | None = None
) -> None:
    upload.load(raw, column, header)
    if upload.read and not upload.problem:
        change(**with_data(Link(page.link.page), {upload.key: upload.read.corpus.digest}).chosen)


def _file_box(page: Page, upload: Upload) -> None:
    widget = f"file:{upload.key}"

    def changed() -> None:
        if file := st.session_state[widget]:
            _load(page, upload, file.getvalue())
        elif not isinstance(upload.problem, AmbiguousColumn):  # that one still awaits its answer
            upload.problem = None

    limit = page.plain("own.limit", most=MOST_MEGABYTES)
    st.html(UPLOADER_WORDS.format(browse=page.plain("own.browse"), limit=limit))
    st.file_uploader(page.say(f"own.{upload.key}.upload"), key=widget, on_change=changed)


def _paste_box(page: Page, upload: Upload) -> None:
    widget = f"pasted:{upload.key}"

    def submitted() -> None:
        _load(page, upload, st.session_state[widget].encode("utf-8", "replace"))

    with st.form(f"paste:{upload.key}", border=False):
        st.text_area(
            page.say(f"own.{upload.key}.paste"), key=widget, height=100, persist_state="page"
        )
        st.form_submit_button(page.say("own.use"), on_click=submitted)


def _column_choice(page: Page, upload: Upload) -> None:
    widget = f"column:{upload.key}"
    if upload.read is None or isinstance(upload.problem, AmbiguousColumn):
        st.session_state[widget] = None
    else:
        st.session_state[widget] = upload.read.column
    st.selectbox(
        page.say(f"own.{upload.key}.column"),
        [*upload.columns, EVERY_CELL] if upload.key == "names" else upload.columns,
        index=None,
        format_func=lambda name: page.plain("own.every_cell") if name == EVERY_CELL else name,
        placeholder=page.plain("own.choose"),
        key=widget,
        on_change=lambda: _load(page, upload, upload.raw, st.session_state[widget]),
    )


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
