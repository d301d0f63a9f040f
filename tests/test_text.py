from pathlib import Path
from string import Formatter

import pytest

from ventana.core import text
from ventana.core.settings import KINDS
from ventana.core.settings.kinds import Choice
from ventana.core.text import Phrase, Voice, as_code, catalogue


def entries(table, path):
    if isinstance(table.get("es"), str):
        yield path, table
    else:
        for key, inner in table.items():
            yield from entries(inner, f"{path}.{key}")


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("topic", [f.stem for f in Path(text.__file__).parent.glob("*.toml")])
def test_every_sentence_has_both_languages_with_the_same_fields(topic):
    for path, entry in entries(catalogue(topic), topic):
        assert set(entry) == {"es", "en"}, path
        assert fields(entry["es"]) == fields(entry["en"]), path


def test_every_setting_has_a_label_a_help_and_words_for_its_options():
    for key, kind in KINDS.items():
        options = kind.options if isinstance(kind, Choice) and key != "ask" else ()
        assert {"label", "help", *options} <= set(catalogue("settings")[key])


def test_numbers_follow_the_language():
    assert Voice("es").number(3_840_000) == "3.840.000"
    assert Voice("en").number(3_840_000) == "3,840,000"
    assert Voice("es").number(-1.5, ".2f") == "−1,50"
    assert Voice("en").number(1e-5) == "0.00001"


def test_nouns_agree_with_their_number():
    assert Voice("en").format("{:step|steps}, {:step|steps}", 1, 2000) == "1 step, 2,000 steps"


def test_a_users_text_cannot_leave_its_code_span():
    say = Voice("en", as_code)
    assert say.format("{}", "a`` ![x](y)\n\n# b") == "``` a`` ![x](y)  # b ```"
    assert say.format("{}", Phrase("**ours**")) == "**ours**"
