"""The widget for each setting, made from its declaration."""

from typing import Any

import streamlit as st

from ventana.core.runs.server import SERVER
from ventana.core.settings import KINDS, Settings
from ventana.core.settings.kinds import Choice, Number, Source, Typed
from ventana.core.text import Phrase, Voice
from ventana.core.ui.page import Page, change
from ventana.core.ui.uploads import upload_of


def control(page: Page, key: str) -> None:
    kind, value = KINDS[key], getattr(page.settings, key)
    value = min(value, page.ends[key]) if key in page.ends else value
    # The browser knows an option by its words, so each language needs a widget of its own.
    label, widget = page.say(f"settings.{key}.label"), f"setting:{key}:{page.say.lang}"

    def moved() -> None:
        # On leaving a page mid-run, Streamlit may reset its widgets and report that as a move.
        leaving = not (st.context.url or "").endswith(page.link.page)
        if not (leaving and st.session_state[widget] == value):
            change(**{key: st.session_state[widget]})

    common: dict[str, Any] = {
        "key": widget,
        "help": page.say(f"settings.{key}.help"),
        "on_change": moved,
    }
    # The link decides: its value is the default of a widget that is drawn afresh, and replaces
    # that of one already there. Writing only what differs spares a slider that is being dragged.
    if st.session_state.get(widget) != value:
        st.session_state[widget] = value

    def words(option: Any) -> str:
        return value_in_words(page.plain, key, option)

    match kind:
        case Number(stops=stops) if stops:
            st.select_slider(label, sorted({*stops, value}), value, format_func=words, **common)
        case Number(low, high) if high > 1000:
            st.number_input(label, int(low), int(high), value, **common)
        case Number(low, high):
            last = page.ends.get(key, int(high))
            st.slider(
                label, int(low), max(last, int(low) + 1), value, disabled=last <= low, **common
            )
        case Source(options):
            read = upload_of(key).read
            loaded = [SERVER.class_data.get(key), read.corpus if read else None]
            known = list(
                dict.fromkeys([*options, *(each.digest for each in loaded if each), value])
            )
            st.selectbox(label, known, known.index(value), format_func=words, **common)
        case Choice(options):
            st.radio(
                label, options, options.index(value), format_func=words, horizontal=True, **common
            )
        case Typed(longest, several_lines=True):
            st.text_area(label, value, max_chars=longest, height=170, **common)
        case Typed(longest):
            st.text_input(label, value, max_chars=longest, **common)


def fitted(page: Page, key: str, at_most: int) -> int:
    """End a slider where the view has no more to show. Returns its value."""
    page.ends[key] = at_most
    return min(int(getattr(page.settings, key)), at_most)


def value_in_words(say: Voice, key: str, value: Any) -> Phrase:
    kind = KINDS[key]
    if isinstance(kind, Choice):
        loaded = value not in kind.options
        return (
            say("frame.loaded", digest=Phrase(value[:4]))
            if loaded
            else say(f"settings.{key}.{value}")
        )
    if key == "train_names" and value == Settings.train_names:
        return say("frame.all")
    return say.number(value)
