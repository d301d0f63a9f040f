"""Tables, chips and figures as HTML. Every piece of text is escaped here, so it stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import streamlit as st


class Styled(NamedTuple):
    """Text with a class from style.css, and perhaps a few smaller words beside it."""

    text: str
    style: str = ""
    note: str = ""


Cell = str | Styled


def _element(tag: str, cell: Cell) -> str:
    text, style, note = cell if isinstance(cell, Styled) else Styled(cell)
    small = f" <small>{escape(note)}</small>" if note else ""
    return f'<{tag} class="{style}"><bdi>{escape(text)}</bdi>{small}</{tag}>'


def table_html(header: Sequence[Cell], rows: Iterable[Sequence[Cell]], style: str = "") -> str:
    """The first cell of each row is its heading."""
    head = "".join(_element("th", cell) for cell in header)
    body = "".join(
        f"<tr>{_element('th', first)}{''.join(_element('td', cell) for cell in rest)}</tr>"
        for first, *rest in rows
    )
    whole = f'<table class="v-table {style}"><thead><tr>{head}</tr></thead>{body}</table>'
    return f'<div class="v-scroll" tabindex="0">{whole}</div>'


def table(header: Sequence[Cell], rows: Iterable[Sequence[Cell]], style: str = "") -> None:
    st.html(table_html(header, rows, style))


def chips(cells: Iterable[Cell], style: str = "") -> None:
    st.html(f'<ul class="v-chips {style}">{"".join(_element("li", cell) for cell in cells)}</ul>')


def figures(*cells: Styled) -> None:
    """Large numbers, each with its name as the note."""
    chips(cells, "figures")
