"""How large a model's tensors are, and how they start. It takes no torch to know that."""

from dataclasses import dataclass
from math import prod

Shapes = dict[str, tuple[int, ...]]


def count(shapes: Shapes) -> int:
    return sum(map(prod, shapes.values()))


@dataclass(frozen=True)
class Architecture:
    symbols: int  # |V|
    block: int
    m: int
    h: int
    relu: bool = False
    direct: bool = False

    @property
    def shapes(self) -> Shapes:
        V, m, h, width = self.symbols, self.m, self.h, self.block * self.m
        shapes: Shapes = {"C": (V, m), "H": (width, h), "d": (h,), "U": (h, V), "b": (V,)}
        return shapes | {"W": (width, V)} if self.direct else shapes


def deviations(net: Architecture, init: str) -> dict[str, float]:
    """The standard deviation of each tensor's first values. The others start at zero."""
    if init == "lesson":
        return dict.fromkeys(net.shapes, 1.0)
    if init == "scaled":
        # C is small enough for training to rearrange it. H keeps x·H clear of tanh's flat ends,
        # whatever the width of x. A small U starts the model undecided.
        return {"C": 0.3, "H": 2 * (net.block * net.m) ** -0.5, "U": 0.1 * net.h**-0.5}
    return {}
