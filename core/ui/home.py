"""The home page: one-click demonstrations, and the class's address."""

import streamlit as st

from ventana.core.runs.server import SERVER
from ventana.core.settings import Link
from ventana.core.settings.presets import DEMONSTRATIONS, PRESETS
from ventana.core.ui.page import Page
from ventana.core.ui.sharing import show_address

NAMES = {
    **{
        name: Link("training", PRESETS[name] | {"ask": ask}) for name, ask in DEMONSTRATIONS.items()
    },
    **{name: Link("training", PRESETS[name]) for name in ("lesson", "best")},
}
SEQUENCES = {
    "patch": Link("fixed_length", {"section": "patch"}),
    "experiment": Link("fixed_length"),
    "cause": Link("fixed_length", {"section": "cause"}),
    "grid": Link("sequences"),
    "reviews": Link("sequences", {"section": "reviews"}),
}


def show_demonstrations(page: Page) -> None:
    columns = st.columns([2, 1.1, 0.9] if SERVER.address else [2, 1.1], border=True)
    for column, lesson, links in zip(
        columns, ("names", "sequences"), (NAMES, SEQUENCES), strict=False
    ):
        column.subheader(page.say(f"home.{lesson}.title"), anchor=False)
        column.markdown(page.say(f"home.{lesson}.about"))
        with column.container(key=f"demos_{lesson}"):
            for name, link in links.items():
                page.link_to(page.fresh(link), page.say(f"home.{lesson}.{name}"))
    if SERVER.address:
        with columns[-1]:
            st.subheader(page.say("home.join"), anchor=False)
            show_address(page, Link("home"))
