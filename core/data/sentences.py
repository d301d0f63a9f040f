"""Labelled sentences as word indices, dealt into train and test."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ventana.core.data.corpus import SHELF, Corpus
from ventana.core.data.name_lists import ListUnavailable
from ventana.core.data.spelling import tidy
from ventana.core.data.windows import Indices

PAD = -1  # no word: the zero vector
UNKNOWN = "<?>"
MOST_WORDS_KNOWN = 4000


class LabelledSentences(Corpus):
    """One sentence a line: its label, 0 or 1, and then its words."""


def loaded_sentences(digest: str) -> LabelledSentences:
    if not isinstance(loaded := SHELF.get(digest), LabelledSentences):
        raise ListUnavailable("data.sentences_not_held")
    return loaded


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:['’]\w+)?", tidy(text))


@dataclass(frozen=True, eq=False)
class Texts:
    tokens: Indices  # every sentence's words, end to end
    lengths: Indices
    labels: Indices

    @classmethod
    def of(cls, sentences: list[list[int]], labels: list[int]) -> "Texts":
        tokens = np.fromiter(chain.from_iterable(sentences), np.int64)
        return cls(tokens, np.array(list(map(len, sentences))), np.array(labels))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: slice) -> "Texts":
        start, stop, _ = rows.indices(len(self))
        first, last = self.lengths[:start].sum(), self.lengths[:stop].sum()
        return Texts(self.tokens[first:last], self.lengths[rows], self.labels[rows])

    def pad_and_cut(self, t_max: int, side: str = "right") -> Indices:
        """(sentences, t_max): long ones cut after t_max words, short ones padded on that side."""
        rows = np.full((len(self), t_max), PAD)
        for row, end, length in zip(rows, np.cumsum(self.lengths), self.lengths, strict=True):
            kept = self.tokens[end - length : end][:t_max]
            start = t_max - len(kept) if side == "left" else 0
            row[start : start + len(kept)] = kept
        return rows

    def whole(self) -> Indices:
        """Padded as far as the longest, so that nothing is cut."""
        return self.pad_and_cut(int(self.lengths.max()))

    def share_cut(self, t_max: int) -> float:
        return float(np.maximum(self.lengths - t_max, 0).sum() / max(len(self.tokens), 1))

    def share_padding(self, t_max: int) -> float:
        return float(np.maximum(t_max - self.lengths, 0).mean() / t_max)


@dataclass(frozen=True, eq=False)
class TaskData:
    words: list[str]  # the vocabulary
    train: Texts
    test: Texts

    @property
    def nbytes(self) -> int:
        return self.train.tokens.nbytes + self.test.tokens.nbytes + 64 * len(self.words)


def deal(corpus: LabelledSentences, seed: int) -> TaskData:
    """A fifth of each label goes to test. Repeats are dropped, so none is on both sides."""
    generator = np.random.default_rng(seed)
    lines = list(dict.fromkeys(corpus.lines))
    shuffled = [lines[i].split() for i in generator.permutation(len(lines))]
    seen = Counter[str]()
    train: list[list[str]] = []
    test: list[list[str]] = []
    for row in shuffled:
        seen[row[0]] += 1
        (train if seen[row[0]] % 5 else test).append(row)

    counts = Counter(word for row in train for word in row[1:])
    words = [UNKNOWN, *(word for word, _ in counts.most_common(MOST_WORDS_KNOWN - 1))]
    index = {word: i for i, word in enumerate(words)}

    def encoded(rows: list[list[str]]) -> Texts:
        sentences = [[index.get(word, 0) for word in row[1:]] for row in rows]
        return Texts.of(sentences, [int(row[0]) for row in rows])

    return TaskData(words, encoded(train), encoded(test))
