"""What a member gains from the group's Doctrines, Virtue and Creed."""

from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import conditions, groups
from influence.rulesets.groups.rules.events import Claim
from influence.rulesets.groups.rules.state import (
    DIMINISHED,
    DOCTRINES,
    HERESY,
    SHAKEN_FAITH,
    DoctrineUse,
    Group,
    Groups,
)
from influence.text import names
from influence.text.arguments import UsageError, items, number_between
from influence.text.marks import mention
from influence.text.words import listed

_CLAIMS = ("virtue", "creed", "aspiration", "heresy")


@groups.order("doctrine")
def doctrine(turn: Groups, group: Group, typed: str) -> None:
    """+influence/add doctrine <1-3>: <the roll>

    Adds 2 dice to your next +roll, which must serve a Doctrine. You get this once a chapter.

    Example: +influence/add doctrine 1: Wits + Streetwise, to find Marek before dawn.
    """
    which = DOCTRINES[number_between(typed, "the Doctrine", 1, len(DOCTRINES)) - 1]
    if not turn.text:
        raise UsageError("After a colon, say which roll it is for.")
    if turn.get(DoctrineUse, turn.actor):
        raise Refusal(f"You have had this chapter's bonus. It returns each {turn.rules.chapter}.")
    turn.put(DoctrineUse(character=turn.actor, unrolled=True))
    row = Row(which.title(), group.details.get(which, ""))
    turn.tell(
        turn.actor,
        "You have +2 dice on this roll",
        row,
        Row("To roll", mention("+roll <your own dice>")),
        prose=turn.text,
    )


@groups.order("claim")
def claim(turn: Groups, group: Group, typed: str) -> None:
    """+influence/add claim virtue|creed|aspiration|heresy [with <members>]: <what happened>

    Asks a storyteller for Willpower, for you and those with you. The Creed gives 1, once a scene.
    The Virtue, at some cost to you, gives it all back. The Heresy gives 1, and grows by it.

    Example: +influence/add claim virtue with Marek: We sheltered the hunter's child.
    """
    word, _, rest = typed.partition(" ")
    if not word or not turn.text:
        raise UsageError("Say what you claim, and after a colon what happened.")
    what = names.pick_name(word, _CLAIMS, "You cannot claim")
    if what == "heresy" and HERESY not in group.conditions:
        raise Refusal(f"{group.name} has no Heresy. Claim its virtue, creed or aspiration.")
    fellows = {turn.name(who): who for who in groups.present(turn, group)}
    named = items(rest.removeprefix("with").lstrip(": ").replace(" and ", ","))
    others = (names.pick(name, fellows, "Your group has no member") for name in named)
    involved = tuple(dict.fromkeys((turn.actor, *others)))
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
