"""What this process serves with. It lives in a module, where no visitor can clear it."""

from dataclasses import dataclass, field
from threading import Lock

from ventana.core.data.corpus import Corpus
from ventana.core.runs.lab import Lab
from ventana.core.runs.workers import LocalWorkers, Workers


@dataclass
class Server:
    """`ventana` fills this in from its options; under `streamlit run` the defaults stand."""

    workers: Workers | None = None
    cap: float = 1.0
    address: str | None = None  # where the class finds it, under --classroom
    class_data: dict[str, Corpus] = field(default_factory=dict)  # by key: names, sentences
    _lab: Lab | None = None
    _lock: Lock = field(default_factory=Lock)

    @property
    def lab(self) -> Lab:
        with self._lock:
            if self._lab is None:
                self.workers = self.workers or LocalWorkers()
                self._lab = Lab(self.workers, self.cap)
            return self._lab

    def close(self) -> None:
        if owner := self._lab or self.workers:
            owner.close()


SERVER = Server()
