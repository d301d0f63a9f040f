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
    with panel.container(width=480):
        link = page.link.but(show=None)
        if keys:
            shown = st.multiselect(
                page.say("frame.share.sliders"),
                keys,
                default=[key for key in shown_keys(page.settings.show) if key in keys],
                format_func=lambda key: page.plain(f"settings.{key}.label"),
                placeholder=page.plain("frame.all"),
                select_all=False,
            )
            link = link.but(show=",".join(shown) or None)
        asks = page.settings.ask != "nothing"
        predict = st.checkbox(page.say("frame.share.predict"), value=asks)
        link = link.but(ask=(page.settings.ask if asks else "open") if predict else None)
        if SERVER.address is None:
            page.note("frame.share.only_here")
        show_address(page, link)


def show_address(page: Page, link: Link) -> None:
    address = address_of(link)
    st.code(address, language=None, wrap_lines=True)
    if len(address) <= LONGEST_QR:
        code = segno.make(address, micro=False).png_data_uri(scale=8, border=2)
        st.image(code, width=210, alt=page.plain("frame.share.qr"))
