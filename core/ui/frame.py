"""What every page has around it: the menu, its question, its sliders, and a place for problems.

Each page calls this itself, because a deep link to a fresh server never runs `streamlit_app.py`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from threading import Thread

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ventana.core.data.name_lists import ListUnavailable
from ventana.core.runs.workers import import_for_good
from ventana.core.settings import PAGES
from ventana.core.settings.links import shown_keys
from ventana.core.text import Problem
from ventana.core.ui.controls import control
from ventana.core.ui.missing_data import offer_other_data
from ventana.core.ui.page import Page, arrive, change
from ventana.core.ui.predictions import ask_first
from ventana.core.ui.sharing import share_button
from ventana.core.ui.visitor import greet_browser

STYLE = f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"
ICON = Path(__file__).with_name("icon.svg").read_text("utf-8")
Keys = Sequence[str]


@contextmanager
def frame(name: str, sliders: Keys | Mapping[str, Keys] = (), more: Keys = ()) -> Iterator[Page]:
    """`sliders` may differ by section. `more` folds away under them."""
    page, problems = arrive(name)
    sections = PAGES[name][0]
    topic = f"{name}.{page.section}" if sections else name
    main = sliders.get(page.view, ()) if isinstance(sliders, Mapping) else sliders
    folded = [key for key in more if key not in main] if main else []

    st.set_page_config(f"{page.plain(f'frame.pages.{name}')} · Ventana", ICON, "wide")
    st.html(STYLE)
    page.later(st.container(key="top"), partial(_menu, page, [*main, *folded]))
    with st.container(key="heading"):
        if sections:
            page.later(st.container(key="tabs"), partial(_tabs, page, sections))
        st.title(page.say(f"{topic}.question"), anchor=False)
        for problem in problems:
            st.warning(page.say("links.notice", problem=problem.message))

    if page.settings.show:
        main, folded = [k for k in (*main, *folded) if k in shown_keys(page.settings.show)], []
    stage = _own_place(page, sections)
    if main:
        side, stage = stage.columns([1, 3.15], gap="small")
        page.later(side.container(key="side"), partial(_side, page, main, folded))
    with stage:
        if ask_first(page):
            page.catch_up()
            st.stop()
        try:
            yield page
            page.note(f"{name}.{page.view}.next" if sections else f"{name}.next")
        except Problem as problem:
            page.warn(problem)
            if isinstance(problem, ListUnavailable):
                offer_other_data(page)
    page.catch_up()
    _load_the_rest()


@cache
def _load_the_rest() -> None:
    """Once the first page is out, and before anyone asks for the next."""
    slow = ["ventana.core.ui.charts", "torch"]
    Thread(target=import_for_good, args=slow, daemon=True).start()


def _own_place(page: Page, sections: Keys) -> DeltaGenerator:
    """Each section has one, so that nothing of the last lingers while this one trains."""
    places = {
        section: st.container() if section == page.section else st.empty()
        for section in sections or [page.section]
    }
    return places[page.section]


def _menu(page: Page, keys: Keys) -> None:
    with st.container(key="menu", horizontal=True, gap="xxsmall", vertical_alignment="center"):
        for name in PAGES:
            page.link_to(page.link.to(name), page.say(f"frame.pages.{name}"))
        st.space("stretch")
        other = "en" if page.say.lang == "es" else "es"
        label = page.say(f"settings.lang.{other}")
        st.button(label, key="language", type="tertiary", on_click=change, kwargs={"lang": other})
        share_button(page, keys)
        greet_browser(page.say.lang)


def _tabs(page: Page, sections: Keys) -> None:
    widget = f"section:{page.link.page}"
    st.session_state[widget] = page.section

    def chosen() -> None:
        change(section=st.session_state[widget])
        if st.session_state.pop("prediction", None):  # it was about the tab that is being left
            change(ask=None)

    st.segmented_control(
        page.say("settings.section.label"),
        sections,
        format_func=lambda section: page.say(f"{page.link.page}.{section}.tab"),
        required=True,
        key=widget,
        on_change=chosen,
        label_visibility="collapsed",
    )


def _side(page: Page, main: Keys, folded: Keys) -> None:
    with st.container(key="sliders"):
        for key in main:
            control(page, key)
    if folded:
        fold = st.expander(page.say("frame.more"), key="more", on_change="rerun")
        if fold.open:
            with fold:
                for key in folded:
                    control(page, key)
