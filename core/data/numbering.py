"""Giving equal things the same small number."""

import numpy as np

from ventana.core.data.windows import Indices


def renumber(keys: Indices) -> tuple[Indices, int]:
    """Each key's rank among the distinct ones, and how many those are."""
    if keys.max() > 8 * len(keys):
        distinct, ranks = np.unique(keys, return_inverse=True)
        return ranks, len(distinct)
    # Where the keys are small, ticking them off in a table beats sorting them.
    present = np.zeros(keys.max() + 1, bool)
    present[keys] = True
    distinct = np.flatnonzero(present)
    rank_of = np.empty(len(present), np.int64)
    rank_of[distinct] = np.arange(len(distinct))
    return rank_of[keys], len(distinct)
