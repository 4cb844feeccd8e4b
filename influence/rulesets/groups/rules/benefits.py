"""What a member gains from the group's Doctrines, Virtue and Creed."""

from collections.abc import Sequence

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import conditions, groups
from influence.rulesets.groups.rules.events import Claim
from influence.rulesets.groups.rules.state import (
    DIMINISHED,
    HERESY,
    SHAKEN_FAITH,
    DoctrineUse,
    Group,
    Groups,
)
from influence.text import names
from influence.text.marks import mention
from influence.text.words import listed

_CLAIMS = ("virtue", "creed", "aspiration", "heresy")


@groups.order("doctrine", able=lambda turn, group: not turn.get(DoctrineUse, turn.actor))
def use_doctrine(turn: Groups, group: Group, *, doctrine: str) -> None:
    """+influence/add doctrine <1-3>: <the roll>

    Adds 2 dice to your next roll in a scene, which must serve a Doctrine. You get this once a
    chapter. Roll with +roll.

    Example: +influence/add doctrine 1: Wits + Streetwise, to find Marek before dawn.
    """
    if turn.get(DoctrineUse, turn.actor):
        raise Refusal(f"You have had this chapter's bonus. It returns each {turn.rules.chapter}.")
    turn.put(DoctrineUse(character=turn.actor, unrolled=True))
    row = Row(doctrine.title(), group.details.get(doctrine, ""))
    turn.tell(
        turn.actor,
        "You have +2 dice on this roll",
        row,
        Row("To roll", mention("+roll <your own dice>")),
        prose=turn.text,
    )


@groups.order("claim")
def claim(turn: Groups, group: Group, *, what: str, members: Sequence[Person] = ()) -> None:
    """+influence/add claim virtue|creed|aspiration|heresy [with <members>]: <what happened>

    Asks a storyteller for Willpower, for you and those with you. The Creed gives 1, once a scene.
    The Virtue, at some cost to you, gives it all back. The Heresy gives 1, and grows by it.

    Example: +influence/add claim virtue with Marek: We sheltered the hunter's child.
    """
    if what == "heresy" and HERESY not in group.conditions:
        raise Refusal(f"{group.name} has no Heresy. Claim its virtue, creed or aspiration.")
    involved = tuple(dict.fromkeys((turn.actor, *members)))
    who = listed(map(turn.name, involved))
    tenet = group.conditions[HERESY].note if what == "heresy" else group.details.get(what, "")
    once = " It pays once a scene." if what == "creed" else ""
    question = f"did {who} live up to its {what}?{once}\n{what.title()}: {tenet}\n{turn.text}"
    event = Claim(group=group.id, claimant=turn.actor, what=what, involved=involved)
    if turn.waiting(Claim, group.id, turn.actor, what):
        raise Refusal(f"Your last claim on the {what} is still waiting. Claim again after that.")
    groups.ask(turn, event, question, ("grant", "deny"))
    turn.say(f"The claim on the {what}, for {who}, waits for a storyteller.")


@groups.on(Claim)
def judged(turn: Groups, group: Group, event: Claim) -> None:
    if turn.text == "deny":
        turn.tell(event.claimant, f"Your claim on the {event.what} is denied")
        return
    involved = [who for who in event.involved if who in groups.present(turn, group)]
    refills = event.what == "virtue" and SHAKEN_FAITH not in group.conditions
    gain = Row("Willpower", "Regain all of it." if refills else "Regain 1.", "good")
    for who in involved:
        turn.tell(who, f"You lived up to the {event.what} of {group.name}", gain)
    if event.what == "virtue":
        conditions.resolve(turn, group, DIMINISHED, "It fulfilled its Virtue.")
    if event.what == "heresy" and HERESY in group.conditions:
        conditions.amend(turn, group, HERESY, tally=group.conditions[HERESY].tally + len(involved))


def claims(turn: Groups) -> list[str]:
    has_heresy = (group := groups.acting(turn)) and HERESY in group.conditions
    return [each for each in _CLAIMS if each != "heresy" or has_heresy]


def claim_named(turn: Groups, typed: str) -> str:
    return names.pick_name(typed, _CLAIMS, "You cannot claim")


def fellow(turn: Groups, typed: str) -> Person:
    fellows = {turn.name(who): who for who in groups.present(turn, groups.own(turn))}
    return names.pick(typed, fellows, "Your group has no member")
