"""A storyteller's verbs."""

from dataclasses import replace

from influence.core.actor import Role
from influence.cycles.seam import Row
from influence.cycles.seam.reading import subject, traits
from influence.rulesets.backing.rules import catalogue, loans, rarities
from influence.rulesets.backing.rules.state import (
    RULESET,
    TOP,
    Backing,
    Loan,
    Ruling,
    Standing,
)
from influence.text import names
from influence.text.arguments import UsageError, number_between, split
from influence.text.screens import Table
from influence.text.words import listed


@RULESET.verb("rate", role=Role.STORYTELLER)
def rate(turn: Backing, typed: str) -> None:
    """+influence/staff rate <character>/<organisation> <0-5>

    Sets someone's Backing. At 0 they can ask for nothing, and their history stops falling.

    Example: +influence/staff rate Tamsin/Guild 3
    """
    standing, value = _standing_and_value(turn, typed)
    who, where = standing.character, standing.organisation
    backing = number_between(value, "the Backing", 0, TOP)
    turn.put(replace(standing, backing=backing))
    turn.tell(who, f"Your Backing in {where} is now {backing}")
    turn.say(f"{turn.name(who)} has Backing {backing} in {where} (was {standing.backing}).")
    out = [f"{loan.number} ({loan})" for loan in turn.all(Loan, who) if loan.organisation == where]
    if out and not backing:
        turn.say(f"They still hold its loans: {listed(out)}.")
        turn.tell_staff(f"{turn.name(who)} has left {where} with its loans: {listed(out)}.", who)


@RULESET.verb("history", role=Role.STORYTELLER)
def history(turn: Backing, typed: str) -> None:
    """+influence/staff history <character>/<organisation> <number>

    Corrects someone's history.

    Example: +influence/staff history Tamsin/Guild 0
    """
    standing, value = _standing_and_value(turn, typed)
    now = number_between(value, "the history", 0, 10_000)
    turn.put(replace(standing, history=now))
    turn.tell(standing.character, f"Your history with {standing.organisation} is now {now}")
    turn.say(f"{turn.name(standing.character)}'s history with {standing.organisation} is {now}.")


@RULESET.verb("pardon", role=Role.STORYTELLER)
def pardon(turn: Backing, typed: str) -> None:
    """+influence/staff pardon <character>/<organisation>

    Lets someone ask again for whatever an organisation has refused them this week.

    Example: +influence/staff pardon Tamsin/Guild
    """
    standing = turn.put(replace(_standing(turn, typed), refused=()))
    turn.tell(standing.character, f"You may ask {standing.organisation} for anything again")
    turn.say(f"{turn.name(standing.character)} may ask {standing.organisation} again.")


@RULESET.verb("circumstance", role=Role.STORYTELLER)
def circumstance(turn: Backing, typed: str) -> None:
    """+influence/staff circumstance <character>/<organisation> <dice>[: <trait> + <trait>]

    Adds or takes dice, and can swap the pool, for someone's next request there.

    Example: +influence/staff circumstance Tamsin/Guild +2: Charisma + Socialize
    """
    address, _, value = typed.rpartition(" ")
    standing = _standing(turn, address)
    pool = traits(turn.text, RULESET.traits(turn.rules)) if turn.text else ()
    dice = number_between(value, "the dice", -20, 20)
    turn.put(replace(standing, next_dice=dice, next_pool=pool))
    change = f"{dice:+} dice" + (f", on {' + '.join(pool)}" if pool else "")
    turn.tell(
        standing.character, f"Your next request to {standing.organisation}", Row("Has", change)
    )
    turn.say(
        f"{turn.name(standing.character)}'s next request to {standing.organisation} has {change}."
    )


@RULESET.verb("rarity", role=Role.STORYTELLER)
def rarity(turn: Backing, typed: str) -> None:
    """+influence/staff rarity <organisation>/<background>[:<of what>] common|uncommon|rare

    Says how rare something is there, for everyone, from now on.

    Example: +influence/staff rarity Guild/Manse rare
    """
    address, value = _with_value(turn, typed)
    name, what = split(address, "/", "Give an organisation, a slash, and a background.")
    where, what = catalogue.organisation(turn, name), catalogue.thing(turn, what)
    turn.concerns(*rarities.affected(turn, where, what))
    chosen = names.pick_name(value, turn.rules.rarities, "There is no rarity")
    rarities.file(turn, where, what, chosen)


@RULESET.verb("forfeit", role=Role.STORYTELLER)
def forfeit(turn: Backing, typed: str) -> None:
    """+influence/staff forfeit <character>/<loan>[: <what happened>]

    Marks a loan as lost or ruined, which adds its dots to their history.

    Example: +influence/staff forfeit Tamsin/1: It shattered on the demon's hide.
    """
    who, serial = subject(turn, typed, "the loan's number")
    loans.lose(turn, loan := loans.find(turn, who, serial))
    turn.say(f"{turn.name(who)} has lost {loan}.")


@RULESET.verb("overview", role=Role.STORYTELLER, reads_only=True)
def overview(turn: Backing, typed: str) -> None:
    """+influence/staff overview [<organisation>]

    Lists the organisations and backgrounds. For one organisation, it shows whom that backs, what
    they hold of it, and its rarities.

    Example: +influence/staff overview Guild
    """
    if not typed:
        turn.say(
            f"Organisations: {listed(sorted(catalogue.organisations(turn))) or 'none'}.",
            f"Backgrounds: {listed(sorted(catalogue.backgrounds(turn)))}.",
        )
        return
    where = catalogue.organisation(turn, typed)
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


def _with_value(turn: Backing, typed: str) -> tuple[str, str]:
    """The value is the last word, or follows an equals sign."""
    if turn.text:
        return typed, turn.text
    address, _, value = typed.rpartition(" ")
    if not address:
        raise UsageError("Give a value at the end.")
    return address, value


def _standing_and_value(turn: Backing, typed: str) -> tuple[Standing, str]:
    address, value = _with_value(turn, typed)
    return _standing(turn, address), value


def _standing(turn: Backing, address: str) -> Standing:
    who, where = subject(turn, address, "an organisation")
    return catalogue.standing(turn, who, catalogue.organisation(turn, where))
