"""The page being drawn: its link, kept in step with the address bar, and its language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ventana.core.data.corpus import SHELF
from ventana.core.data.files.loading import digests
from ventana.core.runs.server import SERVER
from ventana.core.settings import PAGES, Link, Settings, read_query
from ventana.core.text import Message, Problem, Voice, as_code
from ventana.core.ui.uploads import upload_of

SPANISH_READERS = ("es", "ca", "gl", "eu")
MENU_LAG = 2.0  # seconds


@dataclass(frozen=True)
class Page:
    link: Link
    say: Voice  # for Markdown
    plain: Voice  # for charts and tables
    ends: dict[str, int] = field(default_factory=dict)  # of sliders that a view cuts short
    _postponed: list[tuple[DeltaGenerator, Callable[[], object]]] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.link.settings

    @property
    def section(self) -> str:
        return self.settings.section

    @property
    def view(self) -> str:
        """The section or, in the one that offers a choice of pictures, the picture."""
        return self.settings.cause if self.section == "cause" else self.section

    def later(self, place: DeltaGenerator, draw: Callable[[], object]) -> None:
        """Let the first curve go ahead of this. Meanwhile the browser shows what it had there."""
        self._postponed.append((place, draw))

    def catch_up(self) -> None:
        while self._postponed:
            place, draw = self._postponed.pop(0)
            with place:
                draw()

    def write(self, key: str, /, **values: Any) -> None:
        st.markdown(self.say(key, **values))

    def tell(self, messages: Iterable[Message]) -> None:
        st.markdown(" ".join(map(self.say.tell, messages)))

    def note(self, key: str, /, **values: Any) -> None:
        st.caption(self.say(key, **values))

    def warn(self, problem: Problem) -> None:
        st.warning(self.say.tell(problem.message))

    def link_to(self, link: Link, label: str) -> None:
        number = list(PAGES).index(link.page)
        script = f"pages/{number}_{link.page}.py" if number else "streamlit_app.py"
        st.page_link(script, label=label, query_params=link.query)

    def fresh(self, link: Link) -> Link:
        """Another experiment altogether, in the visitor's language and with their seed."""
        shared = {key: self.link.chosen.get(key) for key in ("lang", "seed")}
        return link.but(**shared)


def arrive(name: str) -> tuple[Page, list[Problem]]:
    """Read the address bar, which decides everything, and write it back in full."""
    link, problems = read_query(name, st.query_params.to_dict())
    link = link.but(**digests(SERVER.class_data) | dict(link.chosen))
    if last := st.session_state.get("link"):
        link = _with_late_changes(link, last)
        if link.but(lang=None) != last.but(lang=None):  # a new link, and not a slider that moved
            st.session_state.pop("prediction", None)
    _remember(link)

    # What the class or this visitor has loaded outlasts other visitors' uploads.
    for corpus in SERVER.class_data.values():
        SHELF.put(corpus)
    for key in ("names", "sentences"):
        if read := upload_of(key).read:
            SHELF.put(read.corpus)

    locale = (st.context.locale or "es").lower()
    lang = link.chosen.get("lang", "es" if locale.startswith(SPANISH_READERS) else "en")
    return Page(link, Voice(lang, as_code), Voice(lang, str)), problems


def change(**values: Any) -> None:
    """For a widget's callback: the run that follows reads the new link."""
    link = st.session_state["link"]
    st.session_state["replaced"] = [*_just_replaced(), (link, monotonic())]
    _remember(link.but(**values))


def _with_late_changes(link: Link, last: Link) -> Link:
    """The menu may be clicked before it has been drawn again with the latest change."""
    stale = [old.to(link.page) for old, _ in _just_replaced()]
    return last.to(link.page) if link.page != last.page and link in stale else link


def _just_replaced() -> list[tuple[Link, float]]:
    replaced = st.session_state.get("replaced", [])
    return [(link, when) for link, when in replaced if monotonic() - when < MENU_LAG]


def _remember(link: Link) -> None:
    st.session_state["link"] = link
    if link.query != st.query_params.to_dict():
        st.query_params.from_dict(link.query)
