"""Finding the table among a sheet's rows: titles and header above it, totals and notes below."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median_high

from ventana.core.data.files.sheets import Rows
from ventana.core.data.spelling import tidy, without_marks
from ventana.core.text import Problem

SAMPLE = 500  # rows that are enough to tell what a column holds
MOST_COLUMNS = 100
NUMBER = re.compile(r"[-+−#$€(]?\s*\d[\d\s.,:/'’-]*(e[-+]?\d+)?\s*[%€$ºª°)]?", re.IGNORECASE)
NO_VALUE = re.compile(r"nan?|n/[ad]|null|none|#.*|\?", re.IGNORECASE)  # where a number should be
NAME_HEADER = re.compile(
    r"((first|given|baby|full|student|primer)[ _]?)?(name|nombre|nom|prenom|nome|forename)s?"
    r"( de pila| propios?| completo| y apellidos)?"
)
_OTHER_HEADER = re.compile(
    r"(alumn[oa](/a)?|estudiante|student|pupil|apellido|surname|last ?name|apodo|palabra|word"
    r"|pueblo|municipio|ciudad|localidad|provincia|pais|town|city|cities|country|countries"
    r"|madre|padre|mother|father|nin[oa]s|chic[oa]s|boys|girl|hombre|mujer|curso|grupo|correo|email"
    r"|dinosaurio|dinosaur|pokemon|animal|especie|species|personaje|character"
    r"|texto?|frase|sentence|resena|review|opinion|comentario|comment"
    r"|etiqueta|label|clase|class|sentimiento|sentiment|estrellas|stars|rating|sexo|gender)(e?s)?"
)
_TITLE = re.compile(
    r"^#\s|:$|^(fuente|source|notas?|notes?)\s*:|^\(\*\)"
    r"|\b(nombres?|names?|lista|listado|list|alumn[oa]s|alumnado|students|clase|class)\b"
)
_TOTAL = re.compile(
    r"\s*(gran |grand |sub|suma )?total(es|s)?( general| nacional| de .*)?\s*(:.*|[\d\s.,]*)",
    re.IGNORECASE,
)


class AmbiguousColumn(Problem):
    """More than one column could be meant, and the user has to say which."""

    def __init__(self, key: str, columns: Sequence[str], **values: object) -> None:
        super().__init__(key, columns=list(columns), **values)
        self.columns = list(columns)


@dataclass(frozen=True)
class Column:
    label: str  # its header or else its number, after its sheet's name if there are several
    header: str
    index: int
    table: "Table" = field(repr=False, compare=False)

    @cached_property
    def cells(self) -> list[str]:
        return [row[self.index] if self.index < len(row) else "" for row in self.table.rows]

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all along the column."""
        rows = self.table.sample
        cells = (row[self.index].strip() for row in rows if self.index < len(row))
        return [cell for cell in cells if cell]

    @property
    def is_text(self) -> bool:
        return 2 * sum(map(is_number, self.sample)) < len(self.sample)


class Table:
    def __init__(self, rows: Rows, sheet: str = "", known_header: str | None = None) -> None:
        """`known_header` is a cell that the user has said is a header."""
        self.sheet = sheet
        self._known_header = plain(known_header or "")
        self.left_out: dict[str, list[str]] = defaultdict(list)  # by reason
        self.header: list[str] = []
        self._learn_shape(rows)
        self.rows = self._without_foot(rows[self._skip_head(rows) :])
        self.sample = self.rows[:: len(self.rows) // SAMPLE + 1]

    @cached_property
    def columns(self) -> list[Column]:
        width = min(max(map(len, self.sample), default=0), MOST_COLUMNS)
        headers = [" ".join(cell.split()) for cell in self.header] + [""] * width
        columns = []
        for index, header in enumerate(headers[:width]):
            name = header if header and headers.count(header) == 1 else f"{header} {index + 1}"
            label = f"{self.sheet}: {name.strip()}" if self.sheet else name.strip()
            columns.append(Column(label, plain(header), index, self))
        return [column for column in columns if column.sample]

    def _learn_shape(self, rows: Rows) -> None:
        """How many cells an ordinary row fills, which of them with numbers, with how many words."""
        middle = rows[len(rows) // 4 :][:SAMPLE]
        self._width = median_high(len(filled(row)) for row in middle)
        numbers = Counter(i for row in middle for i, c in enumerate(row) if is_number(c))
        self._numeric = [i for i, count in numbers.items() if count > len(middle) / 2]
        self._inner = inner = rows[3:-2][:SAMPLE] or middle
        self._words = max(len(cell.split()) for row in inner for cell in row)
        self._digits = any(re.search(r"\d", cell) for row in inner for cell in row)

    def _skip_head(self, rows: Rows) -> int:
        """Where the data starts. Whatever stands above a header is a title."""
        start = 0
        for i, row in enumerate(rows[:30]):
            if self._is_header(row) and (i == start or (i < 10 and self._names_a_column(row))):
                self.header, start = row, i + 1
            elif i == start and self._is_prose(row):
                start = i + 1
        for row in rows[:start]:
            self.left_out["header" if row is self.header else "title"].append(" ".join(filled(row)))
        return start

    def _without_foot(self, rows: Rows) -> Rows:
        end = len(rows)
        while end > max(len(rows) - 10, 1) and self._is_prose(rows[end - 1], below=True):
            end -= 1
        self.left_out["note"] += [" ".join(filled(row)) for row in rows[end:]]
        kept = []
        for row in rows[:end]:
            if row == self.header:
                self.left_out["header"].append(" ".join(filled(row)))
            elif "total" in "".join(row).lower() and self._is_total(row):
                self.left_out["total"].append(" ".join(filled(row)))
            else:
                kept.append(row)
        return kept

    def _is_total(self, row: list[str]) -> bool:
        words = [cell for cell in filled(row) if not is_number(cell)]
        return all(map(_TOTAL.fullmatch, words))

    def _names_a_column(self, row: list[str]) -> bool:
        cells = [plain(cell).rstrip(":") for cell in filled(row)]
        known = any(NAME_HEADER.fullmatch(cell) for cell in cells)
        return known or sum(bool(_OTHER_HEADER.fullmatch(cell)) for cell in cells) > 1

    def _is_header(self, row: list[str]) -> bool:
        cells = [plain(cell) for cell in filled(row)]
        if len(cells) < min(self._width, 2):
            return False
        if self._names_a_column(row):
            return True
        if self.header:
            return False
        if self._known_header in cells and not is_number(self._known_header):
            return True
        over_numbers = [row[i].strip() for i in self._numeric if i < len(row)]
        if any(over_numbers):
            return any(
                cell and not is_number(cell) and not NO_VALUE.fullmatch(cell)
                for cell in over_numbers
            )
        titled = len(cells) > 1 and any(_TITLE.search(c.replace("_", " ")) for c in cells)
        return titled or self._stands_out(row) or any(map(_OTHER_HEADER.fullmatch, cells))

    def _stands_out(self, row: list[str]) -> bool:
        """Whether, in a table of words, some column is all of one kind but for this row."""
        if self._width < 2 or len(self._inner) < 5:
            return False
        for cell, *below in zip(row, *self._inner, strict=False):
            if not all(below) or not cell.strip():
                continue
            if all("@" in each for each in below) and "@" not in cell:
                return True
            if max(map(len, below)) <= 2 < len(cell.strip()):  # a letter for a group or a sex
                return True
        return False

    def _is_prose(self, row: list[str], below: bool = False) -> bool:
        """A line of text that belongs to no column."""
        cells = filled(row)
        if len(cells) > 1:
            return False
        text, words = plain(cells[0]), len(cells[0].split())
        if _TOTAL.fullmatch(text):
            return False
        if _TITLE.search(text) or words > max(self._words + 1, 5):
            return True
        first = text.partition(" ")[0]
        if not below and first.endswith("s") and _OTHER_HEADER.fullmatch(first):
            return True  # "Pueblos de Soria"
        if self._width > 1:  # alone in its row, where the others fill several cells
            return (not below and not self.header and words > 1) or words > max(self._words, 2)
        return words > 1 and not self._digits and bool(re.search(r"\d", text))


def tables_of(sheets: dict[str, Rows], known_header: str | None) -> list[Table]:
    several = len(sheets) > 1
    return [Table(rows, name * several, known_header) for name, rows in sheets.items()]


def ask_which(key: str, columns: list[Column]) -> AmbiguousColumn:
    """Columns with no header go by number, so their first cells help to tell them apart."""
    firsts = [column.sample[0] for column in columns]
    return AmbiguousColumn(key, [column.label for column in columns], firsts=firsts)


def find_column(columns: list[Column], wanted: str) -> Column:
    """By label, by header or by number, in any letter case."""
    for names in (lambda c: plain(c.label), lambda c: c.header, lambda c: str(c.index + 1)):
        found = [column for column in columns if names(column) == plain(wanted)]
        if len(found) == 1:
            return found[0]
    raise AmbiguousColumn(
        "files.no_such_column", [column.label for column in columns], chosen=wanted
    )


def plain(cell: str) -> str:
    return without_marks(tidy(cell))


def filled(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell.strip()) is not None
