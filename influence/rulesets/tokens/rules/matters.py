"""Finding effects and wars, and who has a part in them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from influence.cycles.seam import Person, Record
from influence.errors import Refusal
from influence.rulesets.tokens.rules.events import About, Offer
from influence.rulesets.tokens.rules.state import (
    RULESET,
    Effect,
    Lead,
    Matter,
    OfPool,
    Side,
    Support,
    Tokens,
)
from influence.text.arguments import UsageError, number
from influence.text.marks import mention
from influence.text.words import listed

M = TypeVar("M", bound=Matter | Lead)


def next_number(turn: Tokens, who: Person) -> int:
    return turn.number(who, "matter", taken=lambda n: get(turn, who, n) or turn.get(Lead, who, n))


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
    """Everyone whom a matter or lead touches. A storyteller who plays one of them stands aside."""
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


@RULESET.concerned
def _concerned_now(turn: Tokens, event: Record) -> tuple[Person, ...]:
    """Others may have been invited to a matter, shown it or challenged it since."""
    matter = None
    if isinstance(event, About | Matter):
        matter = get(turn, event.character, event.number)
    elif isinstance(event, Offer):
        matter = get(turn, event.owner, event.target)
    return people(turn, matter) if matter else ()


def _kept_guessing(effect: Effect) -> tuple[Person, ...]:
    return effect.watchers if effect.mode == "covert" else ()


def watched(turn: Tokens, effect: Effect, by: Person) -> Effect:
    return turn.put(replace(effect, watchers=tuple(dict.fromkeys((*effect.watchers, by)))))


def visible(turn: Tokens, kind: type[M], who: Person) -> list[M]:
    """Lists someone's matters, less any that a storyteller who plays must not see."""
    return [t for t in turn.all(kind, who) if who == turn.actor or turn.may_see(*people(turn, t))]


def pick(turn: Tokens, among: Iterable[M], typed: str, what: str) -> M:
    """Picks a matter by its number, which can be left out where there is only one."""
    known = {thing.number: thing for thing in among}
    choices = listed((f"#{serial}" for serial in sorted(known)), "or")
    if not known:
        raise Refusal(f"There is no {what}. See {mention('+influence')}.")
    if not typed and len(known) > 1:
        raise UsageError(f"Say which, by its number: {choices}.")
    wanted = number(typed, "which one") if typed else next(iter(known))
    if wanted not in known:
        raise Refusal(f"#{wanted} is no {what}. Use its number on your sheet: {choices}.")
    if known[wanted].character != turn.actor:
        turn.concerns(*people(turn, known[wanted]))
    return known[wanted]


def face(turn: Tokens, thing: OfPool) -> str:
    """Names the owner as anyone else may know them."""
    return turn.name(thing.character) if thing.mode == "overt" else "someone unseen"


def title(turn: Tokens, matter: Effect | Side) -> str:
    """Names a matter to its owner."""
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
