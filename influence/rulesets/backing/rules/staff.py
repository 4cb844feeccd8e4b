"""A storyteller's verbs."""

from collections.abc import Sequence
from dataclasses import replace

from influence.core.actor import Role
from influence.cycles.seam import Person, Row
from influence.rulesets.backing.rules import catalogue, loans, rarities
from influence.rulesets.backing.rules.state import (
    RULESET,
    Backing,
    Loan,
    Ruling,
    Standing,
)
from influence.text.screens import Table
from influence.text.words import listed


@RULESET.verb("rate", role=Role.STORYTELLER)
def rate(turn: Backing, *, character: Person, organisation: str, backing: int) -> None:
    """+influence/staff rate <character>/<organisation> <0-5>

    Sets someone's Backing. At 0 they can ask for nothing, and their history stops falling.

    Example: +influence/staff rate Tamsin/Guild 3
    """
    who, where = character, organisation
    standing = catalogue.standing(turn, who, where)
    turn.put(replace(standing, backing=backing))
    turn.tell(who, f"Your Backing in {where} is now {backing}")
    turn.say(f"{turn.name(who)} has Backing {backing} in {where} (was {standing.backing}).")
    out = [f"{loan.number} ({loan})" for loan in turn.all(Loan, who) if loan.organisation == where]
    if out and not backing:
        turn.say(f"They still hold its loans: {listed(out)}.")
        turn.tell_staff(f"{turn.name(who)} has left {where} with its loans: {listed(out)}.", who)


@RULESET.verb("history", role=Role.STORYTELLER)
def history(turn: Backing, *, character: Person, organisation: str, number: int) -> None:
    """+influence/staff history <character>/<organisation> <number>

    Corrects someone's history.

    Example: +influence/staff history Tamsin/Guild 0
    """
    turn.put(replace(catalogue.standing(turn, character, organisation), history=number))
    turn.tell(character, f"Your history with {organisation} is now {number}")
    turn.say(f"{turn.name(character)}'s history with {organisation} is {number}.")


@RULESET.verb("pardon", role=Role.STORYTELLER)
def pardon(turn: Backing, *, character: Person, organisation: str) -> None:
    """+influence/staff pardon <character>/<organisation>

    Lets someone ask again for whatever an organisation has refused them this week.

    Example: +influence/staff pardon Tamsin/Guild
    """
    turn.put(replace(catalogue.standing(turn, character, organisation), refused=()))
    turn.tell(character, f"You may ask {organisation} for anything again")
    turn.say(f"{turn.name(character)} may ask {organisation} again.")


@RULESET.verb("circumstance", role=Role.STORYTELLER)
def circumstance(
    turn: Backing, *, character: Person, organisation: str, dice: int, traits: Sequence[str] = ()
) -> None:
    """+influence/staff circumstance <character>/<organisation> <dice>[: <traits>]

    Adds or takes dice, and can swap the pool, for someone's next request there.

    Example: +influence/staff circumstance Tamsin/Guild +2: Charisma + Socialize
    """
    standing = catalogue.standing(turn, character, organisation)
    turn.put(replace(standing, next_dice=dice, next_pool=tuple(traits)))
    change = f"{dice:+} dice" + (f", on {' + '.join(traits)}" if traits else "")
    turn.tell(character, f"Your next request to {organisation}", Row("Has", change))
    turn.say(f"{turn.name(character)}'s next request to {organisation} has {change}.")


@RULESET.verb("rarity", role=Role.STORYTELLER)
def set_rarity(
    turn: Backing, *, organisation: str, background: str, rarity: str, of_what: str = ""
) -> None:
    """+influence/staff rarity <organisation>/<background>[:<of what>] common|uncommon|rare

    Says how rare something is there, for everyone, from now on.

    Example: +influence/staff rarity Guild/Manse rare
    """
    what = catalogue.thing(turn, background, of_what)
    turn.concerns(*rarities.affected(turn, organisation, what))
    rarities.file(turn, organisation, what, rarity)


@RULESET.verb("forfeit", role=Role.STORYTELLER)
def forfeit(turn: Backing, *, character: Person, loan: int) -> None:
    """+influence/staff forfeit <character>/<loan>[: <what happened>]

    Marks a loan as lost or ruined, which adds its dots to their history.

    Example: +influence/staff forfeit Tamsin/1: It shattered on the demon's hide.
    """
    loans.lose(turn, lost := loans.find(turn, character, loan))
    turn.say(f"{turn.name(character)} has lost {lost}.")


@RULESET.verb("overview", role=Role.STORYTELLER, reads_only=True)
def overview(turn: Backing, *, organisation: str = "") -> None:
    """+influence/staff overview [<organisation>]

    Lists the organisations and backgrounds. For one organisation, it shows whom that backs, what
    they hold of it, and its rarities.

    Example: +influence/staff overview Guild
    """
    if not (where := organisation):
        turn.say(
            f"Organisations: {listed(sorted(catalogue.organisations(turn))) or 'none'}.",
            f"Backgrounds: {listed(sorted(catalogue.backgrounds(turn)))}.",
        )
        return
    rows = [
        (turn.name(each.character), str(each.backing), str(each.history), _loans_out(turn, each))
        for each in turn.all(Standing)
        if each.organisation == where and turn.may_see(each.character)
    ]
    charter = turn.rules.organisations.get(where)
    filed = {
        **(charter.rarities if charter else {}),
        **{each.what: each.rarity for each in turn.all(Ruling, where)},
    }
    on_file = listed(f"{what} {value}" for what, value in filed.items())
    table = Table(("Character", "Backing", "History", "Loans"), sorted(rows))
    turn.say(table if rows else f"{where} backs no one.", f"Rarities: {on_file or 'none on file'}.")


def _loans_out(turn: Backing, standing: Standing) -> str:
    held = turn.all(Loan, standing.character)
    out = (loan for loan in held if loan.organisation == standing.organisation)
    return ", ".join(f"{loan.number}: {loan.what} {loan.dots}" for loan in out)
