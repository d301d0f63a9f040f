"""The settings' declarations, presets and links."""

from ventana.core.settings.declarations import KINDS, PAGES, TRAINING_KEYS, Settings, differing
from ventana.core.settings.links import Link, read_link, read_query

__all__ = [
    "KINDS",
    "PAGES",
    "TRAINING_KEYS",
    "Link",
    "Settings",
    "differing",
    "read_link",
    "read_query",
]
