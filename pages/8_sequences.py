"""The way out: order matters, the RNN, and real reviews."""

from ventana.core.ui.frame import frame
from ventana.core.ui.own_data import loader
from ventana.core.ui.sentences import cause, comparison, reviews

SLIDERS = {
    "grid": ["task", "t_max", "d1", "seq_steps", "lengths"],
    "slide": ["position", "task", "seen", "lengths"],
    "state": ["position", "task", "readout"],
    "trap": ["seen", "seq_steps", "seed"],
    "reviews": ["sentences", "t_max", "padding", "tokens"],
    "own": ["sentences", "t_max"],
}
MORE = [
    *("seen", "test_at", "length", "lengths", "padding", "readout", "tokens", "d_model"),
    *("t_max", "d1", "seq_steps", "sentences", "seed"),
]

with frame("sequences", SLIDERS, more=MORE) as page:
    match page.section:
        case "grid":
            comparison.show_grid(
                page, list(dict.fromkeys(["presence", "order", page.settings.task]))
            )
        case "slide":
            cause.show_slide(page, comparison.on_a_puzzle(page))
        case "state":
            comparison.show_state(page, rnn=comparison.on_a_puzzle(page)[-1])
        case "trap":
            comparison.show_trap(page)
        case "reviews":
            reviews.show_reviews(page)
        case "own":
            if read := loader(page, "sentences"):
                reviews.show_sentences_read(page, read)
            comparison.show_grid(page, ["reviews"])
