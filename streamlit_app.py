"""Home: what Ventana is, and one-click demonstrations."""

import streamlit as st

from ventana.core.ui.frame import frame
from ventana.core.ui.home import show_demonstrations

with frame("home") as page, st.container(key="result"):
    page.write("home.about")
    show_demonstrations(page)
