from collections import Counter

import numpy as np
import pytest

from tests.support.runs import training
from ventana.core import Problem, run, train
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.experiments.sampling import Speaker


def fixed(*chances):
    return Speaker(lambda contexts: np.log([chances] * len(contexts)), 2, Vocabulary.of("ab"))


@pytest.mark.parametrize(("temperature", "expected"), [(1, 0.6), (0.5, 0.36 / 0.46)])
def test_letters_come_as_often_as_the_softmax_says(temperature, expected):
    firsts = Counter(name[:1] for name in fixed(0.3, 0.6, 0.1).invent(4000, 0, temperature))
    assert firsts["a"] / 4000 == pytest.approx(expected, abs=0.02)


def test_a_model_that_never_ends_a_name_is_cut_off():
    assert fixed(0.1, 0.8, 0.1).invent(2, 0, temperature=0) == ["a" * 64] * 2


def test_asking_for_more_names_keeps_the_first():
    assert fixed(0.3, 0.4, 0.3).invent(50, 1)[:5] == fixed(0.3, 0.4, 0.3).invent(5, 1)


def test_each_sample_is_marked_with_the_split_that_holds_it():
    parts = training().split.dataset.names
    samples = run("generate?count=200&temperature=0.6")["samples"]
    for sample in samples:
        holders = [part for part, names in parts.items() if sample["name"] in names]
        assert [sample["origin"]] == (holders or ["new"])
    assert {"new", "train"} <= {sample["origin"] for sample in samples}


def test_a_typed_name_is_spelt_in_the_symbols_that_the_list_has():
    plain = Vocabulary.of("abcdefghijklmnopqrstuvwxyz")
    assert vars(plain.spell("María José")) == {
        "name": "mariajose",
        "replaced": ["é", "í"],
        "dropped": [" "],
    }
    assert plain.spell("Iñaki").name == "inaki"
    assert training().split.dataset.vocabulary.spell("IÑAKI").name == "iñaki"


def test_a_diverged_model_gives_no_samples():
    assert run("generate?lr=100")["samples"] == []
    with pytest.raises(Problem, match="diverged"):
        train(lr=100)


def test_the_notebook_model_is_the_pages():
    model = train("training?m=2", steps=300)
    assert model.loss == run("training?m=2&steps=300")["loss"]
    expected = run("generate?m=2&steps=300&prefix=Ma")["samples"]
    assert model.sample(prefix="Ma") == [sample["name"] for sample in expected]
    assert model.theta["C"].shape == (len(model.vocabulary), 2)
    assert set(model.curves["curve"]) == {"minibatch", "train", "dev"}
    assert model.score("maria") < model.score("xqwzk")


def test_a_notebook_samples_what_the_page_shows_and_has_the_same_cap():
    on_the_page = run("generate?seed=7&steps=100")["samples"]
    assert train(seed=7, steps=100).sample() == [sample["name"] for sample in on_the_page]
    with pytest.raises(Problem, match="allows one run"):
        train(cap=0.0001)
