"""A retainer's traits, from a note that may lay them out in lists, lines or columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from influence.rulesets.v20.rules.settings import Rules
from influence.text import fields, names
from influence.text.arguments import items

DOTS = "\u2022\u25cf*"

_RATED = re.compile(
    rf"(?<![^\W\d_])([^\W\d_][^\d(){DOTS}:=,;]{{0,40}})(?:\(([^()\d]{{1,60}})\))?[\s:=]{{0,5}}"
    rf"(\(?[0-9]{{1,3}}(?:/5)?\)?|[{DOTS}]{{1,10}})(?: ?\(([^()]{{1,60}})\))?"
)
_PADDING = re.compile(r"[\s.\u25cb]+")
_LONGEST_LINE = 1000


class Rating(NamedTuple):
    trait: str  # as typed
    dots: int
    specialty: str


def traits_allowed(rules: Rules) -> tuple[str, ...]:
    traits = rules.tables.traits
    return (
        *(*traits.attribute_names, *traits.ability_names, *traits.virtues),
        *(*traits.disciplines, "Humanity", "Willpower"),
    )


def ratings(item: str) -> list[Rating]:
    return [
        Rating(typed.strip(" -"), _dots(dots), (before or after).strip())
        for typed, before, dots, after in _RATED.findall(_PADDING.sub(" ", item))
    ]


def rated_items(field: fields.Field, rules: Rules, *, labelled: bool) -> Iterator[str]:
    """What follows a label such as Stats, and any other line that holds only traits."""
    under_label = labelled
    if labelled:
        yield from items(field.inline)
    for line in map(fields.undecorated, field.below):
        under_label = under_label and bool(line)
        if _only_ratings(line) and (under_label or _names_a_trait(line, rules)):
            yield from items(line)


def _only_ratings(line: str) -> bool:
    if not line or len(line) > _LONGEST_LINE:
        return False
    return not _RATED.sub("", _PADDING.sub(" ", line)).strip(" ,;/|")


def _names_a_trait(line: str, rules: Rules) -> bool:
    """A near miss counts, so that it is reported and not passed over."""
    allowed = traits_allowed(rules)
    return any(
        len(each.trait) > 2 and (names.matches(each.trait, allowed) or _is_a_slip(each, allowed))
        for each in ratings(line)[:3]
    )


def _is_a_slip(rating: Rating, allowed: tuple[str, ...]) -> bool:
    return rating.dots <= 5 and names.closest(rating.trait, allowed) is not None


def _dots(typed: str) -> int:
    number = typed.strip("()").removesuffix("/5")
    return int(number) if number.isdigit() else len(typed)
