"""One-hot input that is never built: multiplying by it only looks up rows and adds them."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ventana.core.data.windows import Indices


@dataclass(frozen=True, eq=False)
class Lookup:
    """A matrix of counts, kept as the columns that each row has something in."""

    columns: Tensor  # row after row
    starts: Tensor  # where each row begins in `columns`

    @classmethod
    def of(cls, rows: Indices, columns: Indices, height: int) -> "Lookup":
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(height))
        return cls(torch.from_numpy(columns[order]), torch.from_numpy(starts))

    @property
    def nbytes(self) -> int:
        return self.columns.nbytes + self.starts.nbytes

    def __matmul__(self, table: Tensor) -> Tensor:
        return torch.nn.functional.embedding_bag(self.columns, table, self.starts, mode="sum")
