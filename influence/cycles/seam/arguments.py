"""The kinds of argument that a verb can take. Each becomes a field of its form on the web."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from influence.cycles.seam.turn import Turn

# What may be typed, or a mapping of that to a label. It must hold only what the actor knows.
Options = Mapping[str, str] | Iterable[str]
Among = Callable[[Turn[Any]], Options]


@dataclass(frozen=True)
class Choice:
    """One of a list. With `blank`, the label for choosing none, it may be left out.

    `read` looks up a typed name, where the list alone would not explain a refusal.
    """

    among: Among = lambda turn: ()  # besides any that the usage lists
    label: str = ""
    blank: str = ""
    read: Callable[[Turn[Any], str], str] | None = None


@dataclass(frozen=True)
class Several:
    among: Among
    label: str = ""


@dataclass(frozen=True)
class Number:
    least: int | None = None
    most: int | None = None
    label: str = ""


@dataclass(frozen=True)
class Words:
    """A line of text. `among` is only suggested."""

    label: str = ""
    hint: str = ""
    among: Among = lambda turn: ()


@dataclass(frozen=True)
class Tick:
    """A word of the usage that is there or not."""

    label: str = ""


@dataclass(frozen=True)
class Character:
    label: str = ""


@dataclass(frozen=True)
class Prose:
    """All that follows the colon."""

    label: str = ""


Argument = Choice | Several | Number | Words | Tick | Character | Prose


def labelled(options: Options) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {each: each for each in options}
