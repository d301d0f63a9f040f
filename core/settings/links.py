"""A link is an experiment: a page, and the settings that were chosen for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from ventana.core.settings.declarations import IMPLIED, KINDS, PAGE_KEYS, PAGES, Settings
from ventana.core.settings.kinds import Choice
from ventana.core.settings.presets import PRESETS
from ventana.core.text import Phrase, Problem


@dataclass(frozen=True)
class Link:
    page: str
    chosen: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def settings(self) -> Settings:
        facts = {"page": self.page, **self.chosen}
        defaults = {"section": PAGES[self.page][1]}
        for condition, values in IMPLIED:
            if condition.items() <= facts.items():
                defaults |= values
        return Settings(**{**defaults, **self.chosen})

    @property
    def query(self) -> dict[str, str]:
        return {key: str(value) for key, value in self.chosen.items()}

    def but(self, **changes: Any) -> "Link":
        """The same link with other values; None gives a key back to its default."""
        chosen = {**self.chosen, **changes}
        return Link(self.page, {key: value for key, value in chosen.items() if value is not None})

    def to(self, page: str) -> "Link":
        """The same experiment, seen from another page."""
        return Link(page, self.but(**dict.fromkeys(PAGE_KEYS)).chosen)

    def __str__(self) -> str:
        path = "" if self.page == "home" else self.page
        return f"{path}?{urlencode(self.query, safe=',')}".removesuffix("?")


def shown_keys(show: str) -> list[str]:
    return show.lower().replace(",", " ").split()


def read_query(page: str, query: Mapping[str, str]) -> tuple[Link, list[Problem]]:
    """The link that a query describes, without the values that are wrong, and what was wrong."""
    kinds = {**KINDS, "preset": Choice(tuple(PRESETS))}
    if sections := PAGES[page][0]:
        kinds["section"] = Choice(sections)
    chosen: dict[str, Any] = {}
    problems = []
    for typed_key, text in query.items():
        key = typed_key.lower()
        if key not in kinds:
            problems.append(Problem("links.unknown_key", key=typed_key))
            continue
        try:
            chosen[key] = kinds[key].read(text)
            if key == "show" and not set(shown_keys(text)) <= {*KINDS, "none"}:
                problems.append(Problem("links.bad_show", text=chosen.pop(key)))
        except ValueError:
            allowed = kinds[key].describe()
            problems.append(Problem("links.bad_value", key=Phrase(key), text=text, allowed=allowed))
    preset = PRESETS.get(chosen.pop("preset", ""), {})
    return Link(page, preset | chosen), problems


def read_link(text: str, **overrides: Any) -> Link:
    """A whole URL, or just `training?m=2`. Anything wrong in it is raised."""
    address, _, query = text.strip().partition("?")
    try:
        page = urlsplit(address).path.rstrip("/").rpartition("/")[2].lower() or "home"
    except ValueError:
        page = address
    if page not in PAGES:
        raise Problem("links.unknown_page", page=page, pages=[Phrase(name) for name in PAGES])
    values = dict(parse_qsl(query.partition("#")[0], keep_blank_values=True))
    link, problems = read_query(page, values | {key: str(v) for key, v in overrides.items()})
    if problems:
        raise problems[0]
    return link


def with_data(link: Link, digests: Mapping[str, str]) -> Link:
    """The link on loaded data. Sentences are read by one task only, so they also choose it."""
    task = {"task": "reviews"} if "sentences" in digests else {}
    return link.but(**digests, **task)
