"""Makes a checkout importable as `ventana`, the name that the wheel installs it under.

`core` must load under one name only: under two there would be two caches of runs.
"""

from pathlib import Path

__path__ = [str(Path(__file__).parent)]
