"""Reading labelled sentences from a user's file: text with two labels, or with stars."""

import re
from dataclasses import dataclass
from statistics import mean

from ventana.core.data.files.sheets import Rows, read_sheets
from ventana.core.data.files.tables import (
    NO_VALUE,
    Column,
    ask_which,
    find_column,
    plain,
    tables_of,
)
from ventana.core.data.sentences import LabelledSentences, words_of
from ventana.core.text import Problem

FEWEST_A_LABEL = 5
MOST_SENTENCES = 100_000
MOST_WORDS = 2000
_POSITIVE = re.compile(r"pos.*|si|yes|true|verdadero|buen[oa]|bien|good|like|me gusta|\+|p")
_NEGATIVE = re.compile(r"neg.*|no|false|falso|mal[oa]?|bad|dislike|no me gusta|-|n")
_NEUTRAL = re.compile(r"neu.*")
_LABEL_HEADER = re.compile(r"etiqueta|label|sentim|polari|estrella|star|rating|puntuaci|valoraci")
_SCORE = re.compile(r"([-+]?\d)(?:[.,]0+)?(?: ?(?:/ ?5|\*|★|estrellas?|stars?))?")


@dataclass(frozen=True)
class SentencesRead:
    corpus: LabelledSentences
    column: str  # of the labels
    columns: list[str]
    left_out: dict[str, list[str]]  # by reason
    positive: list[str]  # the labels that were taken for each class
    negative: list[str]


def read_sentences(raw: bytes, column: str | None = None) -> SentencesRead:
    """`column` names the labels; the text is the column with most words."""
    sheets = {name: _mended(rows) for name, rows in read_sheets(raw).items()}
    table = max(tables_of(sheets, column), key=lambda table: len(table.rows))
    if len(table.rows) > MOST_SENTENCES:
        raise Problem("files.too_many_rows", most=MOST_SENTENCES)
    if len(table.columns) < 2 or not any(each.is_text for each in table.columns):
        raise Problem("files.no_labels")
    text = max(table.columns, key=lambda c: mean(len(cell.split()) for cell in c.sample))
    others = [each for each in table.columns if each is not text]
    labels = _choose(others) if column is None else find_column(others, column)

    found = [_label(cell) for cell in labels.cells]
    if (classes := _classes(set(found) - {""})) is None:
        raise Problem("files.bad_labels", column=labels.label, labels=sorted(set(found) - {""})[:8])
    lines = []
    for label, sentence in zip(found, text.cells, strict=True):
        if (length := len(words := words_of(sentence))) > MOST_WORDS:
            raise Problem("files.text_too_long", text=sentence, length=length, most=MOST_WORDS)
        if label in classes and words:
            lines.append(f"{classes[label]} {' '.join(words)}")
        else:
            table.left_out["neutral" if label and words else "blank"].append(sentence)

    for side in "01":
        if len({line for line in lines if line[0] == side}) < FEWEST_A_LABEL:
            raise Problem("files.too_few_sentences", fewest=FEWEST_A_LABEL)
    negative, positive = ([k for k in sorted(classes) if classes[k] == side] for side in (0, 1))
    reasons = {reason: rows for reason, rows in table.left_out.items() if rows}
    corpus = LabelledSentences("\n".join(lines))
    return SentencesRead(
        corpus, labels.label, [c.label for c in others], reasons, positive, negative
    )


def _mended(rows: Rows) -> Rows:
    """Typed by hand, `Slow, dull, long,0` has more cells than its neighbours: join its text."""
    wide = [row for row in rows if len(row) > 1]
    if min(map(len, wide), default=0) == 2 < max(map(len, wide)):
        if len({_label(row[-1]) for row in wide[1:]} - {""}) in range(2, 7):
            return [[",".join(row[:-1]), row[-1]] if len(row) > 2 else row for row in rows]
        if len({_label(row[0]) for row in wide[1:]} - {""}) in range(2, 7):
            return [[row[0], ",".join(row[1:])] if len(row) > 2 else row for row in rows]
    return rows


def _choose(columns: list[Column]) -> Column:
    usable = [c for c in columns if _classes(set(map(_label, c.sample)))]
    candidates = [c for c in usable or columns if _LABEL_HEADER.search(c.header)] or usable
    if len(candidates) > 1:
        raise ask_which("files.which_labels", candidates)
    return candidates[0] if candidates else min(columns, key=lambda c: len(set(c.sample)))


def _label(cell: str) -> str:
    label = "" if NO_VALUE.fullmatch(cell.strip()) else plain(cell)
    if stars := label.count("★") + label.count("⭐"):
        label = label if label[0].isdigit() else str(stars)
    return str(int(score[1])) if (score := _SCORE.fullmatch(label)) else label


def _classes(labels: set[str]) -> dict[str, int] | None:
    """Each label's class, 1 for positive. Neutral labels get none."""
    if len(labels) > 2 and labels <= set("12345"):
        return {label: int(label > "3") for label in labels - {"3"}}
    if labels == {"-1", "0", "1"}:
        return {"-1": 0, "1": 1}
    pair = [label for label in labels if not _NEUTRAL.fullmatch(label)]
    if len(pair) != 2:
        return None
    pair.sort(key=lambda k: (bool(_POSITIVE.fullmatch(k)) - bool(_NEGATIVE.fullmatch(k)), k))
    return {pair[0]: 0, pair[1]: 1}
