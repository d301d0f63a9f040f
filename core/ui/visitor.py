"""Knowing a browser again after a reload, by a random name in a cookie that ends when it closes."""

import re
from secrets import token_hex

import streamlit as st

COOKIE = "ventana"


def visitor() -> str:
    known = st.context.cookies.get(COOKIE, "")
    name = known if re.fullmatch("[0-9a-f]{32}", known) else token_hex(16)
    return str(st.session_state.setdefault("visitor", name))


def greet_browser(lang: str) -> None:
    """Streamlit can set neither a cookie nor the language that a screen reader speaks."""
    script = (
        f'document.cookie = "{COOKIE}={visitor()}; path=/; SameSite=Strict";'
        f'document.documentElement.lang = "{lang}";'
    )
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
