"""From a file's bytes to rows of text, whatever its format."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from charset_normalizer import from_bytes

from ventana.core.data.corpus import MEGABYTE
from ventana.core.data.files.workbooks import OLD_WORKBOOK, WORKBOOK, read_workbook
from ventana.core.text import Problem

MOST_MEGABYTES = 25
MOST_ROWS = 500_000
SPARE_ROWS = 100  # for titles, headers and totals
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = "\t;|,"
# What may stand before the data: Excel's hint, a comment, or the fence of a pasted code block.
_WRAPPING = re.compile(r"\A(\s*(sep=.|// .*|```\w*)[\r\n]+)+")
_CELL_WITH_LINE_BREAK = re.compile(r'(^|\t)"[^"\t\n]*\n[^"\t]*"(\t|\r?$)', re.MULTILINE)
Rows = list[list[str]]

csv.field_size_limit(MOST_MEGABYTES * MEGABYTE)


def read_sheets(raw: bytes) -> dict[str, Rows]:
    """The rows that hold anything, by sheet. Only a workbook has more than one sheet."""
    if len(raw) > MOST_MEGABYTES * MEGABYTE:
        raise Problem("files.too_large", most=MOST_MEGABYTES)
    if raw.startswith((WORKBOOK, OLD_WORKBOOK)):
        grids = read_workbook(raw, MOST_ROWS)
        sheets = {name: _filled(map(_as_cells, grid)) for name, grid in grids.items()}
    elif re.match(r'\s*(\[\s*(["\[{]|\]\s*$)|\{\s*")', text := _decode(raw)):
        sheets = {"": _filled(map(_as_cells, _json_rows(text)))}
    else:
        sheets = {"": _split(text)}
    if not any(sheets.values()):
        raise Problem("files.empty")
    return {name: rows for name, rows in sheets.items() if rows}


def _decode(raw: bytes) -> str:
    readings = from_bytes(raw, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    text = "\0" if best is None else str(best)
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:100_000]) or text.startswith(("%PDF", "{\\rtf")):
        raise Problem("files.not_text")
    return _WRAPPING.sub("", text).rstrip(" \r\n").removesuffix("```").rstrip("\x1a")


def _filled(rows: Iterable[list[str]]) -> Rows:
    kept = list(islice((row for row in rows if "".join(row).strip()), MOST_ROWS + SPARE_ROWS + 1))
    _check_rows(len(kept))
    _check_rows(max(map(len, kept), default=0) // 2)  # a list may be typed along one line
    return kept


def _check_rows(count: int) -> None:
    if count > MOST_ROWS + SPARE_ROWS:
        raise Problem("files.too_many_rows", most=MOST_ROWS)


def _as_cells(row: Iterable[Any]) -> list[str]:
    return [
        cell if isinstance(cell, str) else "" if cell is None else str(cell).removesuffix(".0")
        for cell in row
    ]


def _json_rows(text: str) -> Iterator[Iterable[Any]]:
    """An array of values, of arrays or of objects; perhaps the only array inside an object."""
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Problem("files.bad_json", line=getattr(error, "lineno", 1)) from error
    if isinstance(items, dict):
        arrays = [value for value in items.values() if isinstance(value, list)]
        if len(arrays) != 1:
            raise Problem("files.json_without_array")
        items = arrays[0]
    _check_rows(len(items))
    objects = [item for item in items[:1000] if isinstance(item, dict)]
    keys = list(dict.fromkeys(key for item in objects for key in item))[:100]
    if keys:
        yield keys
    for item in items:
        cells = list(map(item.get, keys)) if isinstance(item, dict) else item
        cells = cells if isinstance(cells, list) else [cells]
        yield [None if isinstance(cell, dict | list) else cell for cell in cells]


def _split(text: str) -> Rows:
    _check_rows((text.count("\n") or text.count("\r")) // 4)  # even if most of them are blank
    separator = _separator(text[:65_536])
    if separator != "\t" or ("\t" in text and '"' in text and _CELL_WITH_LINE_BREAK.search(text)):
        return _filled(_reader(text, separator))
    # Between tabs, and in a plain list, a quote may never close: each line is its own row.
    lines = _filled(_reader(text, "\t", csv.QUOTE_NONE))
    return _filled(list(map(_unquoted, row)) for row in lines) if '"' in text else lines


def _reader(text: str, separator: str, quoting: Any = csv.QUOTE_MINIMAL) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"\s*', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _separator(sample: str) -> str:
    """The one that cuts most rows alike. A plain list is a table whose tabs never come."""
    regularity = {}
    for separator in SEPARATORS:
        quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
        widths = [len(row) for row in islice(_reader(sample, separator, quoting), 300) if row]
        cut = Counter(width for width in widths if width > 1)
        if cut and sum(widths) >= 1.5 * len(widths):
            regularity[separator] = max(cut.values()) / len(widths)
    return max(regularity, key=regularity.__getitem__, default="\t")
