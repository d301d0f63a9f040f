"""From a list of names to training examples."""

from ventana.core.data.files.names import NamesRead
from ventana.core.data.splits import Split
from ventana.core.ui import live
from ventana.core.ui.frame import frame
from ventana.core.ui.names import dataset
from ventana.core.ui.own_data import loader

SLIDERS = {
    "letters": ["names", "repeats", "accents"],
    "windows": ["name", "block", "names"],
    "splits": ["names", "repeats", "seed", "train_names"],
    "own": ["names", "repeats", "accents"],
}

with frame("dataset", SLIDERS) as page:
    read = loader(page, "names", NamesRead) if page.section == "own" else None
    split = Split.of(page.settings)
    with live.result_box():
        dataset.show_totals(page, split)
        match page.section:
            case "letters":
                dataset.show_letters(page, split)
            case "windows":
                dataset.show_windows(page, split)
            case "splits":
                dataset.show_splits(page, split)
            case "own":
                dataset.show_list(page, split, read)
