"""A model's tensors, kept in one flat vector so that an update is a single operation."""

from math import prod
from typing import Any, Self

import torch
from torch import Tensor

from ventana.core.models.shapes import Shapes, count


class Tensors:
    """Each name in `shapes` becomes an attribute: a view of its stretch of `flat`."""

    @torch.inference_mode()  # no tensor here meets autograd, whose bookkeeping costs time
    def __init__(self, shapes: Shapes, flat: Any = None) -> None:
        self.shapes = shapes
        self.flat = torch.zeros(count(shapes)) if flat is None else torch.asarray(flat, copy=True)
        stretches = self.flat.split([prod(shape) for shape in shapes.values()])
        for (name, shape), stretch in zip(shapes.items(), stretches, strict=True):
            setattr(self, name, stretch.view(shape))

    def __getitem__(self, name: str) -> Tensor:
        tensor: Tensor = getattr(self, name)
        return tensor

    def zeros(self) -> Self:
        return type(self)(self.shapes, torch.zeros_like(self.flat))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.shapes, self.flat.numpy())
