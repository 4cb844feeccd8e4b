"""Looks up organisations, and the backgrounds that can be asked of them."""

import re

from influence.core import limits
from influence.cycles.seam import Person
from influence.errors import Refusal
from influence.rulesets.backing.rules.state import (
    Background,
    Backing,
    Organisation,
    Standing,
    Terms,
)
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.marks import for_typists, mention
from influence.text.words import listed

_THE = re.compile(r"(?i)^the ")


def organisations(turn: Backing) -> list[str]:
    return [*turn.rules.organisations, *(each.name for each in turn.all(Organisation))]


def backgrounds(turn: Backing) -> dict[str, Terms]:
    added = {each.name: Terms(loan=each.loan) for each in turn.all(Background)}
    return added | turn.rules.backgrounds


def organisation(turn: Backing, typed: str) -> str:
    """Looks among all of them, so it is for storytellers alone: an organisation may be secret."""
    fix = f"Add it with {mention('+influence/staff organisation <name>')}."
    return _among(organisations(turn), typed, "There is no organisation", fix)


def bare(name: str) -> str:
    """People add or drop "the" freely, so it does not make a new name."""
    return _THE.sub("", name)


def _among(known: list[str], typed: str, problem: str, fix: str) -> str:
    # A game from 0.2.0 may hold one name both with "the" and without.
    exact = [name for name in known if names.fold(name) == names.fold(typed)]
    return exact[0] if exact else names.pick_name(bare(typed), known, problem, fix)


def backgrounds_by_name(turn: Backing) -> list[str]:
    return sorted(backgrounds(turn))


def backers(turn: Backing) -> list[str]:
    return [each.organisation for each in turn.all(Standing, turn.actor) if each.backing]


def own_organisation(turn: Backing, typed: str) -> str:
    held = backers(turn)
    if not typed and len(held) == 1:
        return held[0]
    if not typed:
        raise UsageError("Say which organisation to ask, before a slash.")
    fix = f"{mention('+influence')} lists yours."
    return _among(held, typed, "You have no Backing in", fix)


def standing(turn: Backing, person: Person, where: str) -> Standing:
    return turn.get(Standing, person, where) or Standing(character=person, organisation=where)


def thing(turn: Backing, background: str, qualifier: str) -> str:
    """Names a background, as in "Artifact", or a qualified one, as in "Mentor:Socialize"."""
    known = backgrounds(turn)
    if (of := known[background].of) and not qualifier:
        example = for_typists(f", as in {background}:<{of}>")
        raise Refusal(f"Say which {of}{example}. Each has its own rarity.")
    if not qualifier:
        return background
    return f"{background}:{limits.one_line(qualifier, limits.NAME_LENGTH, 'The qualifier')}"


def spelled(turn: Backing, typed: str) -> str:
    """The background's full name."""
    known = backgrounds(turn)
    plurals = {each.removesuffix("s") + "s": each for each in known}
    fix = f"There are {listed(sorted(known))}. A storyteller can add to those."
    return names.pick(typed, plurals | {e: e for e in known}, "No one can requisition", fix)
