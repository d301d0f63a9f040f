"""Every page on a real server, through Streamlit's protocol."""

import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT
from tests.support.student import open_all
from ventana.core.settings import KINDS, PAGES
from ventana.core.settings.kinds import Choice, Number

VIEWS = [
    f"{page}?{f'section={section}' * bool(section)}{more}".removeprefix("home")
    for page, (sections, _) in PAGES.items()
    for section in sections or [""]
    for more in (["", "&cause=gradient", "&cause=slide"] if section == "cause" else [""])
]
QUICK = "steps=30&seq_steps=10&sweep_steps=30&tries=2"
SLOW = {"steps", "seq_steps", "sweep_steps"}  # their far ends only take longer


def assert_sound(visits):
    """A result or a message, and never a traceback or a figure that is no number."""
    for link, visit in visits.items():
        assert not visit.errors, link
        assert visit.result or visit.alerts, link
        assert not re.search(r"\b(nan|inf|None)\b(?![^<]*</bdi>)|>−?inf<", visit.text), link
        assert not any("could not finish" in alert for alert in visit.alerts), link


def ends(key):
    kind = KINDS[key]
    if isinstance(kind, Number):
        return [kind.low] if key in SLOW else [kind.low, kind.high]
    return kind.options if isinstance(kind, Choice) else ["", "x" * kind.longest, "Ñ.%20*"]


@pytest.mark.parametrize("lang", ["es", "en"])
def test_every_section_reaches_a_result_without_a_click(server, lang):
    for link, visit in open_all(server, [f"{view}&lang={lang}" for view in VIEWS]).items():
        assert visit.result and not visit.errors and not visit.alerts, link


@pytest.mark.parametrize("view", [view for view in VIEWS if not view.startswith("?")])
def test_every_control_can_go_to_both_ends(server, view):
    base = f"{view}&{QUICK}&lang=en"
    [visit] = open_all(server, [base]).values()
    assert_sound({base: visit})
    assert_sound(open_all(server, [f"{base}&{k}={v}" for k in visit.controls for v in ends(k)]))


@pytest.mark.parametrize(
    "odd",
    [
        "names=three&task=order&length=4&seen=2&test_at=all",
        "lr=100&init=lesson&optimizer=adamw&task=reviews&tokens=embedding&padding=left",
        "init=zero&activation=relu&direct=on&length=2&seen=1&test_at=seen",
        "m=1&h=1&block=1&batch=1&train_names=1&steps=1&t_max=1&d1=1&seq_steps=1&seen=1",
        "lr=100&decay=1&dropout=0.9&seen=12&length=12&test_at=all",
    ],
)
def test_odd_combinations_break_no_section(server, odd):
    assert_sound(open_all(server, [f"{view}&{QUICK}&lang=en&{odd}" for view in VIEWS]))


def test_a_list_that_the_server_lacks_is_never_replaced_in_silence(server):
    absent = "0" * 20
    links = [f"{page}?names={absent}&lang=en" for page in list(PAGES)[1:7]]
    links.append(f"sequences?task=reviews&sentences={absent}&lang=en")
    for link, visit in open_all(server, links).items():
        assert not visit.result, link
        assert "does not hold" in visit.alerts[0]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("training?preset=three_names", "no sampling noise"),
        ("training?preset=zeros&ask=zero&init=scaled", "write what you think"),
        ("network?section=hidden&init=zero", "every unit gives 0"),
        ("lr_finder?train_names=10", "rewards memorising"),
        ("fixed_length?section=cure&t_max=2&seq_steps=1", "from 201 to 3,201"),
        ("sequences?seen=5", "**Order.** No position is left"),
        ("sequences?padding=left", "may not be new"),
        ("sequences?t_max=3", "it is cut"),
        ("sequences?section=trap&test_at=seen", "Not always"),
        ("sequences?section=own", "still the generated reviews"),
    ],
)
def test_a_sentence_changes_where_the_usual_one_would_be_false(server, link, said):
    [visit] = open_all(server, [f"{link}&lang=en"]).values()
    assert said in visit.text


def test_the_training_page_loads_without_torch():
    modules = "ventana.core.cli, ventana.core.ui.frame, ventana.core.ui.names.training"
    program = f"import sys, {modules}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
