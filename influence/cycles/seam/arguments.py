"""The kinds of argument that a verb can take. Typed words are read by them, and forms drawn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from influence.cycles.seam.turn import Turn

# What may be typed, or a mapping of that to a label. It must hold only what the actor knows.
Options = Mapping[str, str] | Iterable[str]
Among = Callable[[Turn[Any]], Options]
# In an answer, any of these words stands for whichever one the question offers.
ALIKE = (frozenset({"yes", "approve", "grant", "accept"}), frozenset({"no", "deny", "refuse"}))


@dataclass(frozen=True, kw_only=True)
class _Kind:
    key: str = ""  # the handler's parameter, if that is not the name in the usage
    # Other words that may come before it, in place of the usage's. With "", it needs none.
    leads: tuple[str, ...] = ()
    # Turns its text into the handler's value, or refuses, in place of the kind's own reading.
    read: Callable[[Turn[Any], str], object] | None = None


@dataclass(frozen=True)
class Choice(_Kind):
    """One of a list. `blank` is the label for choosing none.

    `also` holds what `read` understands, or can explain a refusal of, though it is not offered.
    If a typist leaves out a choice that has no `blank`, `read` is given "" and picks for them.
    """

    among: Among | None = None
    label: str = ""
    blank: str = ""
    also: Among = lambda turn: ()


@dataclass(frozen=True)
class Several(Choice):
    """Any number of a list. The handler is given a list."""


@dataclass(frozen=True)
class Number(_Kind):
    least: int | None = None
    most: int | None = None
    label: str = ""


@dataclass(frozen=True)
class Words(_Kind):
    """A line of text. `among` is only suggested. `shape` is a pattern that tells it from others."""

    label: str = ""
    hint: str = ""
    among: Among = lambda turn: ()
    shape: str = ""


@dataclass(frozen=True)
class Tick(_Kind):
    """A word of the usage that is there or not. `also` holds its synonyms."""

    label: str = ""
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Character(_Kind):
    label: str = ""


@dataclass(frozen=True)
class Order(_Kind):
    """One of these player's verbs, given for whatever the argument before it names.

    The handler is given a function that carries it out, with that value in `turn.acting_for`.
    """

    verbs: tuple[str, ...]
    label: str = ""


@dataclass(frozen=True)
class Prose(_Kind):
    """All that follows the colon. The handler finds it in `turn.text`."""

    label: str = ""


Argument = Choice | Number | Words | Tick | Character | Order | Prose


def labelled(options: Options) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {each: each for each in options}


def as_typed(turn: Turn[Any], typed: str) -> str:
    """A `read` for a name that the handler looks up, since that takes another argument too."""
    return typed
