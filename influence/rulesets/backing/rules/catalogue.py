"""What can be asked of whom."""

import re

from influence import limits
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
from influence.text.words import listed

_THE = re.compile(r"(?i)^the ")
_QUALIFIED = re.compile(r"([^:(]+)(?:[:(]([^()]*)\)?)?")


def organisations(turn: Backing) -> list[str]:
    return [*turn.rules.organisations, *(each.name for each in turn.all(Organisation))]


def backgrounds(turn: Backing) -> dict[str, Terms]:
    added = {each.name: Terms(loan=each.loan) for each in turn.all(Background)}
    return added | turn.rules.backgrounds


def organisation(turn: Backing, typed: str) -> str:
    """For a storyteller. A player picks among their own, since one may be secret."""
    fix = "Add it with +influence/staff organisation <name>."
    return names.pick_name(
        _THE.sub("", typed), organisations(turn), "There is no organisation", fix
    )


def own_organisation(turn: Backing, typed: str) -> str:
    held = [each.organisation for each in turn.all(Standing, turn.actor) if each.backing]
    if not typed and len(held) == 1:
        return held[0]
    if not typed:
        raise UsageError("Say which organisation to ask, before a slash.")
    fix = "+influence lists yours."
    return names.pick_name(_THE.sub("", typed), held, "You have no Backing in", fix)


def standing(turn: Backing, person: Person, where: str) -> Standing:
    return turn.get(Standing, person, where) or Standing(character=person, organisation=where)


def thing(turn: Backing, typed: str) -> str:
    """As in "Artifact", or with a qualifier "Mentor:Socialize"."""
    parts = _QUALIFIED.fullmatch(typed.strip())
    name = (parts[1] if parts else typed).strip()
    known = backgrounds(turn)
    plurals = {each.removesuffix("s") + "s": each for each in known}
    fix = f"There are {listed(sorted(known))}. A storyteller can add to those."
    background = names.pick(
        name, plurals | {each: each for each in known}, "No one can requisition", fix
    )
    qualifier = parts[2].strip() if parts and parts[2] else ""
    if (of := known[background].of) and not qualifier:
        raise Refusal(f"Say which {of}, as in {background}:<{of}>. Each has its own rarity.")
    if not qualifier:
        return background
    return f"{background}:{limits.one_line(qualifier, limits.NAME_LENGTH, 'The qualifier')}"
