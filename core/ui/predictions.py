"""Holding a result back until the student has said what they expect."""

from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from ventana.core.experiments.outcomes import can_be_asked
from ventana.core.experiments.training import Training
from ventana.core.settings import Settings, differing
from ventana.core.text import Message, Problem, catalogue
from ventana.core.ui.page import Page


class Prediction(NamedTuple):
    question: str
    said: str | Message
    settings: Settings


def ask_first(page: Page) -> bool:
    """True while the prediction is still to be made."""
    made: Prediction | None = st.session_state.get("prediction")
    with st.container():
        if made and made.question == "open":
            page.note("predict.you_said", said=made.said)
    if made or page.settings.ask == "nothing":
        return False

    def predict(said: str | Message) -> None:
        if said:
            st.session_state["prediction"] = Prediction(question, said, page.settings)

    question = _question(page)
    st.subheader(page.say("predict.title"), anchor=False)
    page.write(f"predict.{question}.ask", **vars(page.settings))
    if question == "open":
        with st.form("predict", border=False):
            st.text_input(page.say("predict.open.label"), key="expected", max_chars=80)
            st.form_submit_button(
                page.say("predict.open.show"),
                type="primary",
                on_click=lambda: predict(st.session_state["expected"].strip()),
            )
    else:
        for option in catalogue("predict")[question]["options"]:
            key = f"predict.{question}.options.{option}"
            st.button(page.say(key), on_click=predict, args=(Message(key),), width=520)
    return True


def about_this_run(page: Page) -> Prediction | None:
    """The answer to a demonstration's question, unless a slider has changed the run since."""
    made: Prediction | None = st.session_state.get("prediction")
    if made and made.question != "open" and not differing([made.settings, page.settings]):
        return made
    return None


def _question(page: Page) -> str:
    """The link's, if it fits this training run. Anything else gets an open one."""
    with suppress(Problem):  # the page itself will say what is wrong
        asked = page.settings.ask
        if page.link.page == "training" and can_be_asked(asked, Training.of(page.settings)):
            return asked
    return "open"
