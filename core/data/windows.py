"""Names cut into windows: the last `block` symbols, and the one that follows them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.vocabulary import BOUNDARY, END, Vocabulary

Indices = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Windows:
    """Every symbol is the target of one window, whose context is cut only when asked for.

    So the same three bytes a window serve every block size.
    """

    targets: NDArray[np.int16]  # a n a . e v a .
    depth: NDArray[np.uint8]  #   0 1 2 3 0 1 2 3: how many letters of its name come before

    @classmethod
    def of(cls, names: Sequence[str], vocabulary: Vocabulary) -> "Windows":
        targets = vocabulary.encode(END.join([*names, ""]))
        ends = np.flatnonzero(targets == BOUNDARY) + 1
        sizes = np.diff(ends, prepend=0)
        depth = np.arange(len(targets), dtype=np.int32)
        depth -= np.repeat((ends - sizes).astype(np.int32), sizes)
        return cls(targets, depth.astype(np.uint8))

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: slice) -> "Windows":
        return Windows(self.targets[rows], self.depth[rows])

    def cut(self, block: int, rows: Indices | None = None) -> tuple[Indices, Indices]:
        """Contexts (..., block) and targets (...) of the windows in `rows`, or of all."""
        rows = np.arange(len(self)) if rows is None else rows
        back = np.arange(block, 0, -1)
        earlier = self.targets.take(rows[..., None] - back, mode="clip")
        contexts = np.where(back <= self.depth[rows][..., None], earlier, BOUNDARY)
        return contexts.astype(np.int64), self.targets[rows].astype(np.int64)
