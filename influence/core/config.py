"""What this game is made of: its house rules, and the parts that they bring into play.

A part is a command table, a page, a kind of note, an engine or the like. `install.py` lists them
all, and the code that needs some asks for them by class: `config.parts(NoteKind)`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from django.conf import settings

from influence.core.houserules import GameRules
from influence.errors import Refusal
from influence.text.yamlfiles import read_yaml

Part = TypeVar("Part")

_PAUSED = "Nothing is rolled or closed until staff mend the house rules and reload."

_assemble: Callable[[Any, str], Sequence[object]]
_every_part: Sequence[object]


def install(assemble: Callable[[Any, str], Sequence[object]], every: Sequence[object]) -> None:
    """`assemble` takes a file's content and name, and returns its rules and then their parts."""
    global _assemble, _every_part
    _assemble, _every_part = assemble, every
    _read.cache_clear()
    _in_play.cache_clear()


def parts(kind: type[Part]) -> list[Part]:
    """The parts of this class that are in play. Raises Refusal if the house rules are faulty."""
    return list(_in_play(getattr(settings, "INFLUENCE_RULES_FILE", None))[kind])


def default_parts(kind: type[Part]) -> list[Part]:
    """The parts of a game that has no house rules."""
    return list(_in_play(None)[kind])


def every_part(kind: type[Part]) -> list[Part]:
    """The parts that any choice of rulesets could bring."""
    return _by_class(_every_part)[kind]


def house_rules() -> GameRules:
    """They are read once, from INFLUENCE_RULES_FILE. A reload picks up changes."""
    rules = _read(getattr(settings, "INFLUENCE_RULES_FILE", None))[0]
    assert isinstance(rules, GameRules)
    return rules


def zone() -> ZoneInfo:
    return house_rules().zone


def _by_class(among: Sequence[object]) -> defaultdict[type, list[Any]]:
    # `isinstance` refuses a Protocol, so a part names the protocol as its base class.
    found = defaultdict(list)
    for part in among:
        for kind in type(part).__mro__:
            found[kind].append(part)
    return found


@cache
def _in_play(path: str | Path | None) -> defaultdict[type, list[Any]]:
    return _by_class(_read(path))


@cache
def _read(path: str | Path | None) -> Sequence[object]:
    try:
        return _assemble(read_yaml(Path(path)) if path else None, str(path))
    except Refusal as refusal:  # which players will read too
        message = refusal.message.replace(str(path), Path(str(path)).name)
        raise Refusal(message, refusal.faults, refusal.hint or _PAUSED) from None
