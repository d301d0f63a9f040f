"""Invented names, each marked as new or as found in the list."""

from collections.abc import Sequence

from ventana.core.experiments.sampling import Sample
from ventana.core.ui.markup import Styled, chips
from ventana.core.ui.page import Page


def show_samples(page: Page, samples: Sequence[Sample], style: str = "") -> None:
    say = page.plain
    chips(
        (
            Styled(
                (sample.name or say("generate.empty")) + "…" * sample.cut_off,
                "new" if sample.origin == "new" else "word",
                say(f"generate.origin.{sample.origin}"),
            )
            for sample in samples
        ),
        style,
    )
