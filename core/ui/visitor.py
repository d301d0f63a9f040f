"""Knowing a browser again after a reload, by a random name in a cookie that ends when it closes."""

import re
from secrets import token_hex

import streamlit as st

COOKIE = "ventana"


def visitor() -> str:
    known = st.context.cookies.get(COOKIE, "")
    name = known if re.fullmatch("[0-9a-f]{32}", known) else token_hex(16)
    return str(st.session_state.setdefault("visitor", name))


def leave_cookie() -> None:
    """Streamlit reads cookies but cannot set them, so the browser is asked to."""
    script = f'<script>document.cookie = "{COOKIE}={visitor()}; path=/; SameSite=Strict"</script>'
    st.html(script, unsafe_allow_javascript=True)
