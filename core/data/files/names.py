"""Reading a list of names from a user's file."""

import re
from dataclasses import dataclass

from ventana.core.data.files.sheets import MOST_ROWS, Rows, read_sheets
from ventana.core.data.files.tables import (
    NAME_HEADER,
    NUMBER,
    Column,
    Table,
    ask_which,
    filled,
    find_column,
    is_number,
    plain,
    tables_of,
)
from ventana.core.data.name_lists import NameList
from ventana.core.data.spelling import tidy
from ventana.core.data.splits import FEWEST_NAMES
from ventana.core.text import Problem

LONGEST_NAME = 64
MOST_SYMBOLS = 5000
EVERY_CELL = "*"  # in place of a column
_LIST_MARK = re.compile(r"(\d+\s?[.)-]+|[-*•·–]) ")
_NOT_A_NAME = re.compile(rf"{NUMBER.pattern}|[-–—_.?*=]+")


@dataclass(frozen=True)
class NamesRead:
    corpus: NameList
    column: str
    columns: list[str]  # all that could be chosen instead
    left_out: dict[str, list[str]]  # by reason
    first_cell: str  # it may be a header that looks like a name


def read_names(raw: bytes, column: str | None = None, header: str | None = None) -> NamesRead:
    """`header` is a cell that the user has said is one, as the name of a `column` must be."""
    sheets = read_sheets(raw)
    every_cell = column == EVERY_CELL
    if every_cell or (column is None and any(map(_typed_along_lines, sheets.values()))):
        sheets, column = {"": _one_a_row(sheets)}, None
    columns = [each for table in tables_of(sheets, header or column) for each in table.columns]
    chosen = _choose(columns) if column is None else find_column(columns, column)

    if len(chosen.table.rows) > MOST_ROWS:
        raise Problem("files.too_many_rows", most=MOST_ROWS)
    left_out = chosen.table.left_out
    cells = [cell.strip() for cell in tidy("\0".join(chosen.cells)).split("\0")]
    if sum(bool(_LIST_MARK.match(cell)) for cell in chosen.sample) > 0.9 * len(chosen.sample):
        cells = [cell[mark.end() :] if (mark := _LIST_MARK.match(cell)) else cell for cell in cells]
    names = []
    for cell in cells:
        if cell.isalpha() or (cell and not _NOT_A_NAME.fullmatch(cell)):
            names.append(cell)
        else:
            left_out["number" if cell else "blank"].append(cell)

    _check(names)
    labels = [each.label for each in columns if each.is_text or each is chosen]
    reasons = {reason: rows for reason, rows in left_out.items() if rows}
    label = EVERY_CELL if every_cell else chosen.label
    return NamesRead(NameList("\n".join(names)), label, labels, reasons, chosen.sample[0])


def _typed_along_lines(rows: Rows) -> bool:
    """`ana, luis, eva, …`: only words, with no header, in rows too few or uneven for a table."""
    if len(rows) > 2000:
        return False
    widths = [len(filled(row)) for row in rows]
    if sum(width > 1 for width in widths) == 1 and max(widths) >= FEWEST_NAMES:
        return True
    if max(widths) < 2 or any(is_number(cell) for row in rows for cell in row[:100]):
        return False
    uneven = len(set(map(len, rows))) > 1 and max(widths) > 3
    return not Table(rows).header[1:] and (len(rows) < FEWEST_NAMES or uneven)


def _one_a_row(sheets: dict[str, Rows]) -> Rows:
    cells = [cell for rows in sheets.values() for row in rows for cell in row]
    if len(cells) > 2 * MOST_ROWS:
        raise Problem("files.too_many_rows", most=MOST_ROWS)
    cells = filled(cells)
    # "Nombres: ana, luis y eva." starts with a title and ends as a sentence does.
    title, colon, first = cells[0].partition(": ")
    if colon and re.search("nombres|names|lista|list|clase|class|alumn", plain(title)):
        cells[:1] = [f"{title}:", first]
    if not any(re.search(r" (y|and) |\.$", cell) for cell in cells[:-1]):
        cells[-1:] = filled(re.split(r"(?:^| )(?:y|and) ", cells[-1].removesuffix(".")))
    return [[cell] for cell in cells]


def _choose(columns: list[Column]) -> Column:
    """A column headed "name"; failing that, the only one whose words are varied enough."""
    words = [c for c in columns if c.is_text and not all("@" in cell for cell in c.sample)]
    if not words:
        raise Problem("files.no_names")
    variety = {c.label: len(set(c.sample)) for c in words}
    varied = [c for c in words if variety[c.label] >= 0.4 * max(variety.values())]
    candidates = (
        [c for c in words if NAME_HEADER.fullmatch(c.header)]
        or [c for c in varied if re.search(r"(\b|_)(name|nombre)s?(\b|_)", c.header)]
        or varied
    )
    if len(candidates) > 1:
        raise ask_which("files.which_names", candidates)
    return candidates[0]


def _check(names: list[str]) -> None:
    if len(longest := max(names, key=len, default="")) > LONGEST_NAME:
        raise Problem("files.name_too_long", name=longest, length=len(longest), most=LONGEST_NAME)
    if (distinct := len(set(names))) < FEWEST_NAMES:
        raise Problem("data.too_few_names", count=distinct, fewest=FEWEST_NAMES)
    if (symbols := len(set("".join(names)))) > MOST_SYMBOLS:
        raise Problem("files.too_many_symbols", count=symbols, most=MOST_SYMBOLS)
