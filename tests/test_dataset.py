from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.runs import settings
from ventana.core import Problem, run
from ventana.core.data.corpus import Shelf
from ventana.core.data.name_lists import NameList, download_lesson, name_list
from ventana.core.data.numbering import renumber
from ventana.core.data.spelling import fold_accents
from ventana.core.data.splits import Split
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.data.windows import Windows


def test_the_lessons_list_gives_the_lessons_figures(shared):
    data = run("dataset?preset=lesson")
    assert (data["names"], data["first"][:3]) == (21_029, ["maria", "rosa", "jose"])
    assert "".join(data["vocabulary"]) == ".abcdefghijklmnopqrstuvwxyz"
    assert sum(data["windows"].values()) == 165_469
    assert data["dev_seen_in_train"] == pytest.approx(0.74, abs=0.03)
    assert run("dataset?names=lesson")["names"] == 8354


def test_three_names_give_the_lessons_sixteen_targets():
    data = Split.of(settings("preset=three_names")).dataset
    targets = [13, 1, 18, 9, 1, 0, 18, 15, 19, 1, 0, 10, 15, 19, 5, 0]
    assert data.windows["train"].cut(3)[1].tolist() == targets
    assert run("dataset?preset=three_names")["windows"] == {"train": 16, "dev": None, "test": None}


@given(st.lists(st.text("ab.ñ 字", max_size=9), min_size=1, max_size=6), st.integers(1, 16))
def test_windows_equal_those_of_a_sliding_loop(names, block):
    vocabulary = Vocabulary.of("".join(names))
    expected = []
    for name in names:
        context = [0] * block
        for index in [*map(vocabulary.letters.index, name), 0]:
            expected.append((context, index))
            context = [*context[1:], index]
    contexts, targets = Windows.of(names, vocabulary).cut(block)
    assert list(zip(contexts.tolist(), targets.tolist(), strict=True)) == expected


@given(st.lists(st.integers(0, 30) | st.integers(0, 2**60), min_size=1))
def test_renumbering_equals_numpys(keys):
    distinct, ranks = np.unique(keys, return_inverse=True)
    ours, count = renumber(np.array(keys))
    assert (ours.tolist(), count) == (ranks.tolist(), len(distinct))


@pytest.mark.parametrize("names", ["spain", "census"])
def test_by_default_no_name_is_in_two_splits(names):
    parts = Split.of(settings(f"names={names}")).dataset.names
    assert [len(part) for part in parts.values()] == [5800, 725, 725]
    assert len(set().union(*parts.values())) == 7250


def test_fewer_training_names_leave_dev_and_test_as_they_were():
    whole, few = (Split.of(settings(q)).dataset.names for q in ("", "train_names=100"))
    assert few == whole | {"train": whole["train"][:100]}


def test_nan_is_one_of_spains_names():
    assert "nan" in name_list("spain").lines


def test_a_dot_in_a_name_is_not_the_boundary():
    vocabulary = Vocabulary.of("st. ana")
    assert 0 not in vocabulary.encode("st.")
    assert len(set(vocabulary.symbols)) == len(vocabulary)


def test_folding_takes_accents_and_leaves_letters():
    assert fold_accents("josé\niñaki\nagüero\nандрей") == "jose\niñaki\naguero\nандрей"


def test_the_shelf_forgets_the_list_used_longest_ago():
    shelf, lists = Shelf(megabytes=1), [NameList(letter * 400_000) for letter in "abc"]
    for each in lists:
        shelf.put(each)
        shelf.get(lists[0].digest)
    assert [shelf.get(each.digest) for each in lists] == [lists[0], None, lists[2]]


def test_the_lessons_list_downloads_and_any_other_file_is_refused(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("VENTANA_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with pytest.raises(Problem, match=str(tmp_path)):
        name_list("lesson")
    handler = partial(SimpleHTTPRequestHandler, directory=shared / "lesson")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        with pytest.raises(Problem, match="could not be downloaded"):
            download_lesson(f"http://127.0.0.1:{host.server_port}/LICENSE")
        download_lesson(f"http://127.0.0.1:{host.server_port}/nombres.txt")
        host.shutdown()
    assert len(name_list("lesson").lines) == 21_029
