"""Categories: any word that a player likes, or one that a NoteKind has taken."""

from collections.abc import Iterable

from influence.core import config, limits
from influence.errors import Refusal
from influence.notes.services import kinds
from influence.text.names import fold

DEFAULT = "General"


def kind_of(category: str) -> kinds.NoteKind | None:
    wanted = fold(category)
    for kind in config.parts(kinds.NoteKind):
        if any(fold(name) == wanted for name in (kind.category, *kind.synonyms)):
            return kind
    return None


def known(typed: str, in_use: Iterable[str] = ()) -> str | None:
    """The usual spelling of a category that already exists."""
    if kind := kind_of(typed):
        return kind.category
    wanted = fold(typed)
    return next((name for name in (DEFAULT, *in_use) if fold(name) == wanted), None)


def settle(typed: str, in_use: Iterable[str]) -> str:
    """The category to file under, which may be a new one."""
    name = limits.one_line(typed, limits.NAME_LENGTH, "The category")
    if "/" in name or "=" in name:
        raise Refusal("A category cannot hold / or =. Give it a plain word or two.")
    return known(name, in_use) or name
