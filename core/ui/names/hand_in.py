"""The link, the tables and the script that a student hands in."""

import streamlit as st

from ventana.core.experiments.hand_in import files_of
from ventana.core.experiments.training import Training
from ventana.core.ui import live
from ventana.core.ui.names import history
from ventana.core.ui.page import Page
from ventana.core.ui.sharing import address_of


def show_hand_in(page: Page) -> None:
    training = Training.of(page.settings)
    run = live.start(training)
    with live.result(page, run):
        history.remember(page, run)
        page.write("compare.hand_in.link")
        st.code(address_of(page.link.to("training")), language=None, wrap_lines=True)
        for name, contents in files_of(training, run.log, run.final, history.logbook()).items():
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                download(name, contents)
                page.write(f"compare.hand_in.{name.partition('.')[0]}")


def download(name: str, contents: bytes) -> None:
    st.download_button(
        name, contents, name, icon=":material/download:", on_click="ignore", width=190
    )
