"""The settings' declarations, presets and links."""

from ventana.core.settings.declarations import KINDS, PAGES, Settings
from ventana.core.settings.links import Link, read_link, read_query

__all__ = ["KINDS", "PAGES", "Link", "Settings", "read_link", "read_query"]
