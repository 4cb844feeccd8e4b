"""What a world file can get wrong: records that refer to what is not there."""

from collections import Counter
from collections.abc import Iterator

from influence.cycles.seam import Person
from influence.rulesets.tokens.rules import matters
from influence.rulesets.tokens.rules.criticals import Critical
from influence.rulesets.tokens.rules.events import (
    About,
    BidsClose,
    Fit,
    JobOver,
    Offer,
    Ready,
    Repaid,
    Result,
    Showdown,
    Weaken,
)
from influence.rulesets.tokens.rules.ranks import Overdrawn
from influence.rulesets.tokens.rules.recovery import Bought
from influence.rulesets.tokens.rules.state import (
    RULESET,
    Effect,
    Lead,
    Matter,
    OfPool,
    Pool,
    Side,
    Support,
    Tokens,
)
from influence.text.names import fold
from influence.text.words import listed

_EVENTS: dict[type[Matter], tuple[type[About], ...]] = {
    Effect: (Fit, Ready, Result, JobOver, Weaken, Repaid),
    Side: (BidsClose, Showdown),
}


@RULESET.check
def faults(turn: Tokens) -> Iterator[str]:
    yield from _pools(turn)
    yield from _numbers(turn)
    yield from _events(turn)
    for effect in turn.all(Effect):
        if effect.state == "arranging":
            yield from _timer(turn, effect, Ready)
        yield from _help(turn, effect)
    for side in turn.all(Side):
        yield from _war(turn, side)
        yield from _help(turn, side)
    for support in turn.all(Support):
        yield from _support(turn, support)
    for lead in turn.all(Lead):
        yield from _lead(turn, lead)


def _pools(turn: Tokens) -> Iterator[str]:
    spheres = turn.rules.spheres
    for pool in turn.all(Pool):
        if pool.rank and fold(pool.sphere) not in map(fold, spheres):
            yield (
                f"{turn.name(pool.character)}'s pool {pool.pool} is in no sphere of this game. "
                f"Choose {listed(spheres, 'or')}."
            )
    held: tuple[type[OfPool], ...] = (Effect, Side, Support)
    awaited: tuple[type[OfPool], ...] = (Offer, Bought, Critical, Overdrawn)
    users = [each for kind in held for each in turn.all(kind)]
    users += [event for kind in awaited for event, _ in turn.waiting(kind)]
    for each in users:
        if not turn.get(Pool, each.character, each.sphere, each.mode):
            what = _named(turn, each) if isinstance(each, Matter) else _owned(turn, each)
            yield f"{what} draws on {each.pool}, which they do not have. Add the pool."


def _numbers(turn: Tokens) -> Iterator[str]:
    numbered: list[Matter | Lead] = [*turn.all(Effect), *turn.all(Side), *turn.all(Lead)]
    for (who, number), uses in Counter((each.character, each.number) for each in numbered).items():
        if uses > 1:
            yield f"{turn.name(who)} has {uses} effects, sides or leads #{number}. Renumber them."


def _events(turn: Tokens) -> Iterator[str]:
    for subject, kinds in _EVENTS.items():
        for event in (event for kind in kinds for event, _ in turn.waiting(kind)):
            if not turn.get(subject, event.character, event.number):
                missing = _missing(turn, event.character, subject.kind(), event.number)
                yield f"A waiting {event.kind()} is about {missing}"
    for offer, _ in turn.waiting(Offer):
        if not matters.get(turn, offer.owner, offer.target):
            yield f"{_owned(turn, offer)} is for {_missing_target(turn, offer)}"


def _timer(turn: Tokens, matter: Matter, kind: type[About]) -> Iterator[str]:
    if not any(due for _, due in turn.waiting(kind, matter.character, matter.number)):
        yield f"{_named(turn, matter)} would wait for ever. Add its {kind.kind()} under waiting."


def _war(turn: Tokens, side: Side) -> Iterator[str]:
    named, foe = _named(turn, side), turn.get(Side, side.foe, side.foe_number)
    if foe is None:
        yield f"{named} fights {_missing(turn, side.foe, 'side', side.foe_number)}"
    elif (foe.foe, foe.foe_number) != (side.character, side.number):
        yield f"{named} fights {_named(turn, foe)}, which fights another. Make the two agree."
    elif (side.defends is None) == (foe.defends is None):
        yield f"Of {named} and its foe, exactly one must defend an effect. Set defends on it."
    if side.defends is None:
        yield from _timer(turn, side, Showdown if side.closed else BidsClose)
    elif not matters.defended(turn, side):
        yield f"{named} defends {_missing(turn, side.character, 'effect', side.defends)}"


def _help(turn: Tokens, matter: Matter) -> Iterator[str]:
    given = sum(support.weight for support in matters.supports(turn, matter))
    if matter.help != given:
        yield (
            f"{_named(turn, matter)} has help of {matter.help}, and the support of its owner and "
            f"helpers weighs {given}. Make the two agree."
        )


def _support(turn: Tokens, support: Support) -> Iterator[str]:
    matter = matters.get(turn, support.owner, support.target)
    if matter is None:
        yield f"{_owned(turn, support)} is for {_missing_target(turn, support)}"
    elif support.character not in (matter.character, *matter.helpers):
        yield f"{_owned(turn, support)} is for {_named(turn, matter)}. Add them to its helpers."


def _lead(turn: Tokens, lead: Lead) -> Iterator[str]:
    named, matter = _named(turn, lead), matters.get(turn, lead.owner, lead.target)
    if matter is None:
        yield f"{named} is on {_missing_target(turn, lead)}"
    elif lead.invited:
        if lead.character not in matter.helpers:
            yield f"{named} invites them to {_named(turn, matter)}. Add them to its helpers."
    elif not isinstance(matter, Effect) or matter.how == "burn" or matter.state == "lost":
        yield f"{named} is on {_named(turn, matter)}, which is no standing lock. Remove the lead."
    elif lead.character not in matter.watchers:
        yield f"{named} is on {_named(turn, matter)}. Add them to its watchers."


def _owned(turn: Tokens, record: OfPool | Lead) -> str:
    return f"{turn.name(record.character)}'s {record.kind()}"


def _named(turn: Tokens, record: Matter | Lead) -> str:
    return f"{_owned(turn, record)} #{record.number}"


def _missing(turn: Tokens, owner: Person, kind: str, number: int) -> str:
    return f"{turn.name(owner)}'s {kind} #{number}, which is missing. Add that, or remove this."


def _missing_target(turn: Tokens, record: Support | Offer | Lead) -> str:
    return _missing(turn, record.owner, "effect or side", record.target)
