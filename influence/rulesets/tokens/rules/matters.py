"""Finding effects and wars, who has a part in them, and ending them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from influence.cycles.seam import Person, Record, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules import pools
from influence.rulesets.tokens.rules.state import (
    About,
    Effect,
    Lead,
    Matter,
    OfPool,
    Side,
    Support,
    Tokens,
)
from influence.text.arguments import UsageError, number
from influence.text.words import listed

M = TypeVar("M", bound=Matter | Lead)

# Held tokens come free or burn. A refund also returns those that were burned at the start.
Fate = Literal["free", "burn", "refund"]


class Fit(About):
    """For the desk: does the sphere suit the effect?"""


class Ready(About):
    """An effect has been arranged."""


class Result(About):
    """For the desk: what does the effect bring?"""


class JobOver(About):
    """A burn's unused checks are wasted."""


class Weaken(About):
    """For the desk: does a drawn contest cost the effect a tier?"""


class BidsClose(About):
    """Silence has closed the bidding. It is filed under the challenger's side."""


class Showdown(About):
    """A war comes to its roll. It is filed under the challenger's side."""


class Repaid(About):
    """For the desk: is a debt settled? `asker` is its owner, or someone who helped."""

    identity = ("character", "number", "asker")
    asker: Person


class Offer(OfPool):
    """For the desk: is this a good reason for one pool to help another?"""

    identity = ("owner", "target", "character", "serial")
    owner: Person
    target: int
    serial: int
    tokens: int
    weight: int


def about(kind: type[About], matter: Matter) -> About:
    return kind(character=matter.character, number=matter.number)


def next_number(turn: Tokens, who: Person) -> int:
    """It steps over any that a world file has used."""
    while True:
        serial = turn.number(who, "matter")
        if not get(turn, who, serial) and not turn.get(Lead, who, serial):
            return serial


def get(turn: Tokens, owner: Person, serial: int) -> Effect | Side | None:
    return turn.get(Effect, owner, serial) or turn.get(Side, owner, serial)


def wars_over(turn: Tokens, effect: Effect) -> list[Side]:
    return [side for side in turn.all(Side, effect.character) if side.defends == effect.number]


def opposite(turn: Tokens, side: Side) -> Side:
    return turn.all(Side, side.foe, side.foe_number)[0]


def defended(turn: Tokens, side: Side) -> Effect | None:
    return None if side.defends is None else turn.get(Effect, side.character, side.defends)


def supports(turn: Tokens, matter: Matter) -> list[Support]:
    givers = (matter.character, *matter.helpers)
    return [s for who in givers for s in turn.all(Support, who, matter.character, matter.number)]


def people(turn: Tokens, thing: Matter | Lead) -> tuple[Person, ...]:
    """Everyone whom it touches, so that a storyteller who plays one of them stands aside."""
    if isinstance(thing, Lead):
        target = get(turn, thing.owner, thing.target)
        return thing.character, *(people(turn, target) if target else ())
    found = [thing.character, *thing.helpers]
    if isinstance(thing, Side):
        foe = opposite(turn, thing)
        found += [foe.character, *foe.helpers]
        if effect := defended(turn, thing) or defended(turn, foe):
            found += [*effect.helpers, *_kept_guessing(effect)]
    if isinstance(thing, Effect):
        found += [*(side.foe for side in wars_over(turn, thing)), *_kept_guessing(thing)]
    return tuple(dict.fromkeys(found))


def _kept_guessing(effect: Effect) -> tuple[Person, ...]:
    return effect.watchers if effect.mode == "covert" else ()


def watched(turn: Tokens, effect: Effect, by: Person) -> Effect:
    return turn.put(replace(effect, watchers=tuple(dict.fromkeys((*effect.watchers, by)))))


def visible(turn: Tokens, kind: type[M], who: Person) -> list[M]:
    """All of the actor's own. Of anyone else's, none that touches the actor's characters."""
    return [t for t in turn.all(kind, who) if who == turn.actor or turn.may_see(*people(turn, t))]


def pick(turn: Tokens, among: Iterable[M], typed: str, what: str) -> M:
    """By number, which can be left out where there is only one."""
    known = {thing.number: thing for thing in among}
    choices = listed((f"#{serial}" for serial in sorted(known)), "or")
    if not known:
        raise Refusal(f"There is no {what}. See +influence.")
    if not typed and len(known) > 1:
        raise UsageError(f"Say which, by its number: {choices}.")
    wanted = number(typed, "which one") if typed else next(iter(known))
    if wanted not in known:
        raise Refusal(f"#{wanted} is no {what}. Choose {choices}.")
    if known[wanted].character != turn.actor:
        turn.concerns(*people(turn, known[wanted]))
    return known[wanted]


def face(turn: Tokens, thing: OfPool) -> str:
    """How its owner is named to anyone else."""
    return turn.name(thing.character) if thing.mode == "overt" else "someone unseen"


def title(turn: Tokens, matter: Effect | Side) -> str:
    """For its owner."""
    if isinstance(matter, Effect):
        return f"#{matter.number}, {matter.what(turn.rules)}"
    return f"#{matter.number}, the war over {matter.about}"


def for_desk(turn: Tokens, matter: Effect | Side) -> str:
    what = matter.what(turn.rules) if isinstance(matter, Effect) else f"war over {matter.about}"
    return f"{turn.name(matter.character)}/{matter.number} ({matter.pool}, {what})"


def leads_on(turn: Tokens, who: Person, matter: Matter) -> list[Lead]:
    place = (matter.character, matter.number)
    return [lead for lead in turn.all(Lead, who) if (lead.owner, lead.target) == place]


def give_lead(
    turn: Tokens, who: Person, matter: Matter, words: str, *, invited: bool = False
) -> Lead:
    for lead in leads_on(turn, who, matter):
        if lead.invited == invited:
            return turn.put(replace(lead, about=words))
    if isinstance(matter, Effect) and not invited:
        watched(turn, matter, who)
    return turn.put(
        Lead(
            character=who,
            number=next_number(turn, who),
            owner=matter.character,
            target=matter.number,
            about=words,
            invited=invited,
        )
    )


def end(turn: Tokens, matter: Effect | Side, fate: Fate) -> None:
    """Removes it with all that hangs on it, and settles everyone's tokens."""
    if isinstance(matter, Effect):
        call_off_wars(turn, matter)
        _leave_last_trail(turn, matter, fate)
    _forget(turn, matter)
    was_burned = isinstance(matter, Effect) and matter.how == "burn"
    _settle(turn, matter, matter.tokens - matter.bonus, was_burned, fate)
    if fate == "refund":
        pools.add_stolen(turn, matter, matter.bonus)
    for support in supports(turn, matter):
        _settle(turn, support, support.tokens, support.burned, fate)
        if support.character != matter.character:
            heading = f"What you helped {turn.name(matter.character)} with is over"
            turn.tell(support.character, heading, pools.left(turn, support))


def call_off_wars(turn: Tokens, effect: Effect) -> None:
    for defence in wars_over(turn, effect):
        for side in (defence, opposite(turn, defence)):
            end(turn, side, "refund")
            if side.assured:
                held = pools.schemer(turn, side.character)
                turn.put(replace(held, ap=held.ap + 1))
            why = Row("Why", "There is nothing left to fight over, so your bids come back.")
            turn.tell(side.character, f"Called off: {title(turn, side)}", why)


def default_on(turn: Tokens, effect: Effect) -> None:
    """What was lent is gone, and its tokens stay where they are until it is made good."""
    call_off_wars(turn, effect)
    for kind in (Result, Weaken):
        turn.cancel(about(kind, effect))
    for who in effect.watchers:
        for lead in leads_on(turn, who, effect):
            if not lead.invited:
                turn.drop(lead)
    turn.put(replace(effect, state="lost"))
    pools.leave_trail(turn, effect, f"lost {effect.what(turn.rules)}")


def _leave_last_trail(turn: Tokens, effect: Effect, fate: Fate) -> None:
    """A vetoed effect never happened, and a burn that was ready has left its trail already."""
    if fate == "refund" or (effect.how == "burn" and effect.state != "arranging"):
        return
    deed = "sought" if effect.how == "burn" else "lost" if fate == "burn" else "gave up"
    pools.leave_trail(turn, effect, f"{deed} {effect.what(turn.rules)}")


def _settle(turn: Tokens, share: OfPool, held: int, was_burned: bool, fate: Fate) -> None:
    turn.drop(share)
    if fate == "burn" and not was_burned:
        # A lost rank that was waiting for one of these takes it first.
        pools.burn(turn, share, held)
    if fate == "refund" and was_burned:
        pools.restore(turn, share, held)


def _forget(turn: Tokens, matter: Effect | Side) -> None:
    for kind in (Fit, Ready, Result, JobOver, Weaken, BidsClose, Showdown):
        turn.cancel(about(kind, matter))
    asked: tuple[type[Record], ...] = (Repaid, Offer)
    for question in asked:
        for event, _ in turn.waiting(question, matter.character, matter.number):
            turn.cancel(event)
            if isinstance(event, Offer):
                turn.tell(event.character, "Your offer of help came too late, and cost nothing")
    for who in (*matter.helpers, *(matter.watchers if isinstance(matter, Effect) else ())):
        for lead in leads_on(turn, who, matter):
            turn.drop(lead)
