"""A page as a link and a QR code, with only the sliders that the teacher picks."""

from collections.abc import Sequence
from urllib.parse import urljoin

import segno
import streamlit as st

from ventana.core.runs.server import SERVER
from ventana.core.settings import Link
from ventana.core.settings.links import shown_keys
from ventana.core.ui.page import Page

LONGEST_QR = 1000  # characters; past that, a phone cannot read it off a screen


def address_of(link: Link) -> str:
    return urljoin(SERVER.address or st.context.url or "", f"/{link}")


def share_button(page: Page, keys: Sequence[str]) -> None:
    panel = st.popover(
        page.say("frame.share.button"), type="tertiary", key="share", on_change="rerun"
    )
    if not panel.open:
        return
    # The choices outlast the panel, which may be opened again for a latecomer.
    s, say = page.settings, page.say
    name = f"share:{page.link.page}:{page.view}:{s.show}:{s.ask}"
    shown = [key for key in shown_keys(s.show) if key in keys]
    shown, predict = st.session_state.get(name, (shown, s.ask != "nothing"))
    with panel.container(width=480):
        if keys:
            shown = st.multiselect(
                say("frame.share.sliders"),
                keys,
                default=shown,
                format_func=lambda key: page.plain(f"settings.{key}.label"),
                key=f"{name}:shown:{say.lang}",
                placeholder=page.plain("frame.all"),
                select_all=False,
            )
        predict = st.checkbox(say("frame.share.predict"), predict, key=f"{name}:predict")
        st.session_state[name] = shown, predict
        question = "open" if s.ask == "nothing" else s.ask
        link = page.link.but(show=",".join(shown) or None, ask=question if predict else None)
        if SERVER.address is None:
            page.note("frame.share.only_here")
        show_address(page, link)


def show_address(page: Page, link: Link) -> None:
    address = address_of(link)
    st.code(address, language=None, wrap_lines=True)
    if len(address) <= LONGEST_QR:
        code = segno.make(address, micro=False).png_data_uri(scale=8, border=2)
        st.image(code, width=210, alt=page.plain("frame.share.qr"))
