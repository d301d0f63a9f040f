"""Home: what Ventana is, and one-click demonstrations."""

from ventana.core.ui import live
from ventana.core.ui.frame import frame
from ventana.core.ui.home import show_demonstrations

with frame("home") as page, live.result_box():
    page.write("home.about")
    show_demonstrations(page)
