import pytest
from hypothesis import given
from hypothesis import strategies as st

from ventana.core.settings import KINDS, Link, Settings, read_link, read_query
from ventana.core.settings.kinds import Choice, Number
from ventana.core.settings.presets import PRESETS
from ventana.core.text import Problem


def values(kind):
    if isinstance(kind, Number):
        return (st.integers if kind.whole else st.floats)(kind.low, kind.high)
    if isinstance(kind, Choice):
        return st.sampled_from(kind.options)
    return st.text(max_size=kind.longest)


@given(st.fixed_dictionaries({}, optional={k: values(v) for k, v in KINDS.items() if k != "show"}))
def test_any_settings_survive_their_link(chosen):
    link = Link("training", chosen)
    assert read_link(f"http://localhost:8501/{link}") == link


@given(st.dictionaries(st.sampled_from(list(KINDS)) | st.text(), st.text()))
def test_no_query_raises_and_every_key_is_taken_or_reported(query):
    link, problems = read_query("dataset", query)
    assert len(link.chosen) + len(problems) == len(query)
    assert all(map(str, problems))


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [
        *[("block", 1, 16), ("m", 1, 64), ("h", 1, 1024), ("steps", 1, 200_000)],
        *[("batch", 1, 1024), ("lr", 1e-5, 100), ("temperature", 0, 5), ("t_max", 1, 300)],
    ],
)
def test_ranges_are_the_contracts(key, low, high):
    assert (KINDS[key].low, KINDS[key].high) == (low, high)


@pytest.mark.parametrize("query", ["m=0", "m=2.5", "lr=nan", "lr=inf", "names=/etc/hosts", "h="])
def test_a_bad_value_names_its_key_and_falls_back_to_the_default(query):
    key, value = query.split("=")
    link, [problem] = read_query("training", {key: value})
    assert f"for {key}: it must be" in str(problem)
    assert link.settings == Settings()


def test_a_preset_expands_into_plain_keys_that_others_override():
    link = read_link("training?m=2&preset=lesson")
    assert (link.settings.m, link.settings.steps) == (2, 15_000)
    assert "preset" not in str(link)


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_hold_only_valid_values(preset):
    link = Link("training", PRESETS[preset])
    assert read_link(str(link)) == link


def test_links_are_read_as_people_type_them():
    s = read_link(" fixed_length/?T_max=12&lr=0,1&init=Zero#top").settings
    assert (s.t_max, s.lr, s.init) == (12, 0.1, "zero")


def test_a_default_that_depends_on_another_setting_yields_to_the_link():
    assert read_link("training?optimizer=adamw").settings.lr == 0.01
    assert read_link("training?optimizer=adamw&lr=0.4").settings.lr == 0.4


def test_leaving_a_page_keeps_the_settings_and_drops_its_own_keys():
    link = read_link("dataset?m=2&section=own&show=m&ask=open&t_max=9")
    assert str(link.to("training")) == "training?m=2&t_max=9"


@pytest.mark.parametrize("link", ["trainig", "training?temprature=1", "training?show=x", "//["])
def test_a_misspelt_link_is_refused(link):
    with pytest.raises(Problem):
        read_link(link)
