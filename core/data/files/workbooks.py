"""Excel workbooks, measured before they are opened: a small file can unpack to a huge one."""

import io
import re
import zlib
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from ventana.core.data.corpus import MEGABYTE
from ventana.core.text import Problem

WORKBOOK, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_UNPACKED = 120 * MEGABYTE
MOST_CELLS = 8_000_000  # in the rectangle from A1 to the last cell, which is read whole


def read_workbook(raw: bytes, most_rows: int) -> dict[str, list[list[Any]]]:
    try:
        if raw.startswith(WORKBOOK):
            _measure(ZipFile(io.BytesIO(raw)), most_rows)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        return {sheet.name: sheet.to_python() for sheet in sheets}
    except (BadZipFile, CalamineError, zlib.error, RuntimeError, EOFError) as error:
        raise Problem("files.bad_workbook") from error


def _measure(archive: ZipFile, most_rows: int) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise Problem("files.not_text")
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
        raise Problem("files.huge_workbook")
    cells = longest = 0
    for name in archive.namelist():
        if name.endswith("sharedStrings.xml"):
            longest = max(map(len, archive.read(name).split(b"si>")))
        elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            rows, columns = _extent(archive.read(name), most_rows)
            cells += rows * columns
    # A shared string is stored once, and copied into every cell that uses it.
    if cells > MOST_CELLS or cells * longest > 16 * MOST_UNPACKED:
        raise Problem("files.huge_workbook")


def _extent(sheet: bytes, most_rows: int) -> tuple[int, int]:
    """The last row and column that hold a value. A formatted but empty cell ends in `/>`."""
    if sheet.count(b"</row>") > 1.1 * most_rows:
        raise Problem("files.too_many_rows", most=most_rows)
    last_value = max(sheet.rfind(b"v>"), sheet.rfind(b"is>"), 0)
    row = re.match(rb' r="[A-Z]*(\d{1,9})', sheet[sheet.rfind(b' r="', 0, last_value) :][:20])
    columns = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', sheet))
    widest = max(columns, key=lambda letters: (len(letters), letters), default=b"A")
    column = sum(26**place * (letter - 64) for place, letter in enumerate(reversed(widest)))
    return (int(row[1]) if row else 0), column
