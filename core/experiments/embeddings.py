"""Looking at the table C: its shadow on a plane, and whether the vowels have come together."""

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.vocabulary import Vocabulary

Table = NDArray[np.float32]
GROUPED = 0.85  # a spread below this shows as a group on the plot


def on_a_plane(tables: list[Table]) -> NDArray[np.float64]:
    """Successive tables C as (table, symbol, 2). Above m = 2, on the last one's principal axes."""
    stacked = np.array(tables, np.float64)
    m = stacked.shape[2]
    if m <= 2:
        return np.pad(stacked, [(0, 0), (0, 0), (0, 2 - m)])
    stacked -= stacked[-1].mean(0)
    axes = np.linalg.eigh(stacked[-1].T @ stacked[-1]).eigenvectors[:, :-3:-1]
    axes *= np.sign(axes[np.abs(axes).argmax(0), [0, 1]])  # an axis has no direction: pick one
    return np.asarray(stacked @ axes)


def vowel_spread(C: Table, vocabulary: Vocabulary) -> float | None:
    """The mean distance between vowels, over that from a vowel to any other symbol."""
    is_vowel = vocabulary.vowels
    n = int(is_vowel.sum())
    if n < 2 or not C.any():
        return None
    distances = np.linalg.norm(C[is_vowel, None] - C, axis=2)
    return float(distances[:, is_vowel].sum() / (n * (n - 1)) / distances[:, ~is_vowel].mean())
