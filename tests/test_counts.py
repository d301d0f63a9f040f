from collections import Counter
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.runs import finished, training
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.data.windows import Windows
from ventana.core.experiments.baselines import Baselines
from ventana.core.models.kneser_ney import KneserNey

names = st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=12)


def textbook(train, context, symbol, longest, discount):
    """Chen and Goodman's recursion on strings, where ^ starts a name and $ ends it."""
    words = [f"^{name}$" for name in train]
    grams = Counter(w[i : j + 1] for w in words for j in range(1, len(w)) for i in range(j + 1))

    def p(context, is_longest):
        shorter = p(context[1:], False) if context else 1 / 4
        if is_longest or context.startswith("^"):
            c = {w: grams[context + w] for w in "abc$"}
        else:
            c = {w: sum(before + context + w in grams for before in "^abc") for w in "abc$"}
        if not (total := sum(c.values())):
            return shorter
        kinds = sum(count > 0 for count in c.values())
        return (max(c[symbol] - discount, 0) + discount * kinds * shorter) / total

    return p(context[-longest:], True)


@given(names, names, st.integers(1, 5), st.sampled_from([0.3, 0.9]))
def test_kneser_ney_equals_the_textbooks(train, dev, longest, discount):
    vocabulary = Vocabulary.of("abc")
    model = KneserNey(Windows.of(train, vocabulary), Windows.of(dev, vocabulary), 4, [discount])
    *_, [surprise] = (model.extend() for _ in range(longest))
    expected = [
        -log(textbook(train, f"^{name[:i]}", symbol, longest, discount))
        for name in dev
        for i, symbol in enumerate(f"{name}$")
    ]
    assert surprise.tolist() == pytest.approx(expected, abs=1e-5)


def test_the_baselines_are_the_lessons(shared):
    lines, distinct = (
        finished(Baselines(training(f"names=lesson&repeats={r}").split))[1]
        for r in ("keep", "drop")
    )
    assert lines.uniform == pytest.approx(3.296, abs=1e-3)
    assert lines.bigram == pytest.approx(2.27, abs=0.02)
    assert distinct.bigram == pytest.approx(2.36, abs=0.05)
    assert 1.85 < distinct.counts < 1.98


def test_a_context_of_four_beats_three_and_both_beat_the_lessons_recipe(shared):
    """The lesson's notes have 2.03 and 1.98, on another split and with a fixed discount."""
    data = training("names=lesson").split.dataset
    model = KneserNey(data.windows["train"], data.windows["dev"], 27, [0.75])
    *_, three, four = (model.extend().mean() for _ in range(4))
    assert (three, four) == pytest.approx((2.03, 1.98), abs=0.07)
    assert four < three
