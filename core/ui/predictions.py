"""Holding a result back until the student has said what they expect."""

import streamlit as st

from ventana.core.text import Message, catalogue
from ventana.core.ui.page import Page


def question(page: Page) -> str | None:
    """The demonstrations' questions are about training; any other page asks an open one."""
    if page.settings.ask == "nothing":
        return None
    return page.settings.ask if page.link.page == "training" else "open"


def ask_first(page: Page) -> bool:
    """True while the prediction is still to be made."""
    asked, said = question(page), st.session_state.get("prediction")
    with st.container():
        if asked == "open" and said:
            page.note("predict.you_said", said=said)
    if asked is None or said:
        return False

    st.subheader(page.say("predict.title"), anchor=False)
    page.write(f"predict.{asked}.ask", **vars(page.settings))
    if asked == "open":
        with st.form("predict", border=False):
            st.text_input(page.say("predict.open.label"), key="expected", max_chars=80)
            st.form_submit_button(
                page.say("predict.open.show"),
                type="primary",
                on_click=lambda: _predict(st.session_state["expected"].strip()),
            )
    else:
        for option in catalogue("predict")[asked]["options"]:
            key = f"predict.{asked}.options.{option}"
            st.button(page.say(key), on_click=_predict, args=(Message(key),), width=520)
    return True


def _predict(said: str | Message) -> None:
    st.session_state["prediction"] = said


def show_outcome(page: Page, happened: Message) -> None:
    st.info(page.say("predict.outcome", said=st.session_state["prediction"], happened=happened))
