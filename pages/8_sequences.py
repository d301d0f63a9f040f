"""The way out: order matters, the RNN, and real reviews."""

from ventana.core.data.files.sentences import SentencesRead
from ventana.core.ui.frame import frame
from ventana.core.ui.own_data import loader
from ventana.core.ui.sentences import comparison, reviews, sliding
from ventana.core.ui.sentences.words import end_seen_at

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
    end_seen_at(page, page.settings.length - (page.settings.test_at == "unseen"))
    match page.section:
        case "grid":
            comparison.show_grid(page)
        case "slide":
            sliding.show_three_models(page)
        case "state":
            sliding.show_state(page)
        case "trap":
            comparison.show_trap(page)
        case "reviews":
            reviews.show_reviews(page)
        case "own":
            if read := loader(page, "sentences", SentencesRead):
                reviews.show_sentences_read(page, read)
            comparison.show_own(page)
