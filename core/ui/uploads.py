"""What this visitor has loaded, and how it was read."""

from dataclasses import dataclass, field

import streamlit as st

from ventana.core.data.files.names import EVERY_CELL, NamesRead, read_names
from ventana.core.data.files.sentences import SentencesRead, read_sentences
from ventana.core.data.files.tables import AmbiguousColumn
from ventana.core.text import Problem


@dataclass
class Upload:
    key: str  # the link's: "names" or "sentences"
    raw: bytes = b""
    columns: list[str] = field(default_factory=list)  # to choose from
    column: str | None = None  # the one that the visitor chose
    read: NamesRead | SentencesRead | None = None
    problem: Problem | None = None

    def load(self, raw: bytes, column: str | None = None, header: str | None = None) -> None:
        """A file that fails leaves what was read before as it is."""
        try:
            names = self.key == "names"
            self.read = read_names(raw, column, header) if names else read_sentences(raw, column)
        except Problem as problem:
            self.problem = problem.with_traceback(None)
            if isinstance(problem, AmbiguousColumn):
                self.raw, self.columns, self.column = raw, problem.columns, None
        else:
            self.raw, self.column, self.problem = raw, column, None
            if column != EVERY_CELL:  # that reads as one column, but the others can still be chosen
                self.columns = self.read.columns


def upload_of(key: str) -> Upload:
    upload: Upload = st.session_state.setdefault(f"upload:{key}", Upload(key))
    return upload
