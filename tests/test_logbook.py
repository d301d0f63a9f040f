from tests.support.runs import finished, settings, training
from ventana.core.experiments.logbook import Logbook, unusual


def write(logbook, query):
    return logbook.entry(settings(query), *finished(training(query)))


def test_rivals_share_their_dev_names_and_the_best_comes_first():
    logbook = Logbook()
    for query in ("steps=200", "steps=1", "steps=30&seed=2", "steps=10&repeats=keep"):
        write(logbook, query)
    # The Spanish list has no repeats, so keeping them changes no dev name.
    assert [entry.number for entry in logbook.rivals(write(logbook, "steps=30"))] == [5, 1, 4, 2]


def test_a_run_is_named_by_what_sets_it_apart():
    runs = [settings(query) for query in ("", "m=2", "lr=1", "h=50&lr=1", "block=5")]
    assert unusual(runs)[1:4] == [["m"], ["lr"], ["h", "lr"]]
    assert unusual(runs)[0] == ["m", "h", "block", "lr"]
