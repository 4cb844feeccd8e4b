"""The rules reference for any ruleset on the seam: its topics of help, and its verbs."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Ruleset
from influence.errors import Refusal
from influence.text.help import with_mentions
from influence.text.screens import Block, Fields, Heading, Text
from influence.text.words import sentence


def chapter(game: Chosen) -> list[Block]:
    verbs = [
        (sentence(verb.names[0]), with_mentions(" ".join(verb.help.paragraphs)))
        for verb in game.ruleset.verbs
        if not verb.role and verb.when(game.numbers)
    ]
    rules = _topics(game) or _numbers(_public(game.numbers, _shipped(game.ruleset)))
    return [*rules, Heading("What you can do"), Fields(sorted(verbs))]


def _topics(game: Chosen) -> list[Block]:
    blocks: list[Block] = []
    for topic in game.ruleset.topics:
        blocks.append(Heading(topic.summary.removesuffix(".") or sentence(topic.names[0])))
        blocks += (
            Text(each) if isinstance(each, str) else each for each in topic.write(game.numbers)
        )
    return blocks


def _numbers(tables: Mapping[str, Any]) -> Iterator[Block]:
    """For a ruleset with no topics of help: the simple numbers together, then each table."""
    simple = [
        (_label(k), _told(v)) for k, v in tables.items() if v not in ({}, []) and not _is_table(v)
    ]
    if simple:
        yield from (Heading("Numbers"), Fields(simple))
    for name, table in tables.items():
        if _is_table(table):
            rows = table.items() if isinstance(table, dict) else enumerate(table, 1)
            yield from (Heading(_label(name)), Fields([(_label(k), _told(v)) for k, v in rows]))


@cache
def _shipped(ruleset: Ruleset[Any]) -> Any:
    try:
        return ruleset.numbers(None, "")
    except Refusal:  # it has no numbers but those that a game gives it
        return None


def _public(value: Any, shipped: Any) -> Any:
    """As plain data, less any name that the game has added to a table or marked as secret.

    Such a name may be an organisation or a sphere that only a few know of.
    """
    if is_dataclass(value):
        names = (each.name for each in fields(value))
        return {name: _public(getattr(value, name), getattr(shipped, name, None)) for name in names}
    if isinstance(value, Mapping):
        known = {key: each for key, each in value.items() if key in (shipped or ())}
        return {key: _public(each, shipped[key]) for key, each in known.items() if each != "secret"}
    return [_public(each, None) for each in value] if isinstance(value, list | tuple) else value


def _is_table(value: Any) -> bool:
    rows = isinstance(value, list) and any(isinstance(each, dict | list) for each in value)
    return rows or (isinstance(value, dict) and bool(value))


def _told(value: Any) -> str:
    if isinstance(value, dict):
        stated = {key: each for key, each in value.items() if each not in (None, "", [], {})}
        return "; ".join(f"{_label(key).lower()}: {_told(each)}" for key, each in stated.items())
    if isinstance(value, list):
        return ", ".join(f"({_told(v)})" if isinstance(v, dict | list) else _told(v) for v in value)
    if isinstance(value, bool) or value is None:
        return "yes" if value else "no"
    return str(value)


def _label(key: object) -> str:
    return sentence(str(key).replace("_", " "))
