"""What can be asked of whom, and how rare it is."""

import re

from influence import limits
from influence.cycles.seam import Person
from influence.rulesets.backing.rules.state import Backing, Organisation, Ruling, Standing
from influence.text import names
from influence.text.arguments import UsageError

_THE = re.compile(r"(?i)^the ")
_QUALIFIED = re.compile(r"([^:(]+)(?:[:(]([^()]*)\)?)?")


def organisations(turn: Backing) -> list[str]:
    return [*turn.rules.organisations, *(each.name for each in turn.all(Organisation))]


def organisation(turn: Backing, typed: str) -> str:
    """For a storyteller. A player picks among their own, since one may be secret."""
    fix = "Add it with +influence/staff organisation <name>."
    return names.pick_name(
        _THE.sub("", typed), organisations(turn), "There is no organisation", fix
    )


def standing(turn: Backing, person: Person, typed: str) -> Standing:
    held = {each.organisation: each for each in turn.all(Standing, person) if each.backing}
    if not typed and len(held) == 1:
        return next(iter(held.values()))
    if not typed:
        raise UsageError("Say which organisation to ask, before a slash.")
    return names.pick(
        _THE.sub("", typed),
        held,
        "You have no Backing in",
        "+influence lists yours.",
    )


def thing(turn: Backing, typed: str) -> str:
    """ "Artifact", or with a qualifier "Mentor:Socialize"."""
    parts = _QUALIFIED.fullmatch(typed.strip())
    name = (parts[1] if parts else typed).strip()
    singular = {each.removesuffix("s") + "s": each for each in turn.rules.backgrounds}
    background = names.pick(
        name, singular | {each: each for each in turn.rules.backgrounds}, "No one can requisition"
    )
    qualifier = parts[2].strip() if parts and parts[2] else ""
    if not qualifier:
        return background
    return f"{background}:{limits.one_line(qualifier, limits.NAME_LENGTH, 'The qualifier')}"


def rarity(turn: Backing, where: str, what: str) -> str | None:
    """A qualified thing has its own rarity: what one Mentor costs says nothing of another."""
    ruling = turn.get(Ruling, where, what)
    if ruling and ruling.rarity in turn.rules.rarities:
        return ruling.rarity
    charter = turn.rules.organisations.get(where)
    listed = (
        {names.fold(name): value for name, value in charter.rarities.items()} if charter else {}
    )
    return listed.get(names.fold(what))
