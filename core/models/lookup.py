"""One-hot input that is never built: multiplying by it only looks up rows and adds them."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ventana.core.data.sentences import PAD, Texts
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


@dataclass(frozen=True, eq=False)
class Batch:
    """Sentences in the form that one classifier reads."""

    x: Lookup
    xT: Lookup
    lengths: Tensor
    labels: Tensor

    @classmethod
    def of(cls, texts: Texts, tokens: Indices, width: int) -> "Batch":
        """Each row of `tokens` makes a row of x: the sum of their one-hot vectors of that width."""
        rows, places = np.nonzero(tokens != PAD)
        columns = tokens[rows, places]
        x, xT = Lookup.of(rows, columns, len(tokens)), Lookup.of(columns, rows, width)
        return cls(x, xT, torch.tensor(texts.lengths), torch.tensor(texts.labels).float())

    @property
    def nbytes(self) -> int:
        return self.x.nbytes + self.xT.nbytes
