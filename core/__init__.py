"""Ventana for notebooks: `from ventana.core import run, train`. See docs/notebooks.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ventana.core.api import Model, run, train
    from ventana.core.text import Problem

__all__ = ["Model", "Problem", "run", "train"]


def __getattr__(name: str) -> Any:
    """Import on first use: neither the home page nor `--help` should wait for torch."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"ventana.core.{'text' if name == 'Problem' else 'api'}"), name)
