"""What a visitor can do when the link asks for data that this server lacks."""

import streamlit as st

from ventana.core.data.name_lists import download_lesson
from ventana.core.text import Problem
from ventana.core.ui.page import Page, change


def offer_other_data(page: Page) -> None:
    if page.link.page == "sequences":
        st.button(
            page.say("frame.use_generated"), on_click=change, kwargs={"sentences": "generated"}
        )
        return
    with st.container(horizontal=True):
        wanted = page.settings.names == "lesson" and st.button(
            page.say("frame.download"), type="primary"
        )
        st.button(page.say("frame.use_spain"), on_click=change, kwargs={"names": "spain"})
    if wanted:
        try:
            download_lesson()
        except Problem as problem:
            page.warn(problem)
        else:
            st.rerun()
