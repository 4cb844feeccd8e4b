"""The kinds of the verbs' arguments, and what each may be chosen from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from influence.cycles.seam import Person
from influence.cycles.seam.arguments import Character, Choice, Number, Order, Tick, Words, as_typed
from influence.cycles.seam.reading import TOTAL_OR_CHANGE
from influence.rulesets.tokens.rules import (
    effects,
    grants,
    matters,
    pools,
    reading,
    recovery,  # noqa: F401 (its verbs must be among ORDERS)
    staff,
    support,
    tracing,  # noqa: F401
    using,
    wars,
)
from influence.rulesets.tokens.rules.numbers import TOP_TIER, Mode
from influence.rulesets.tokens.rules.state import (
    MOST_TOKENS,
    ORDERS,
    RULESET,
    Effect,
    Lead,
    OfPool,
    Pool,
    Side,
    Tokens,
    acting,
)

_CHANGE = "a new total, or a change such as +1"


def _every_pool(turn: Tokens, aliases: Iterable[str] = ()) -> list[str]:
    return [f"{name}/{mode}" for name in (*turn.rules.spheres, *aliases) for mode in get_args(Mode)]


def _spellings(turn: Tokens) -> list[str]:
    return _every_pool(turn, turn.rules.aliases)


def _is_shown(turn: Tokens, thing: OfPool) -> bool:
    return thing.mode == "overt" or not pools.is_hidden(turn, thing.character)


def _can_spend(turn: Tokens, thing: OfPool) -> bool:
    pool = pools.of(turn, thing)
    has_some = pools.tally(turn, pool).available or pool.bonus
    return _is_shown(turn, pool) and not pool.cut_off and bool(has_some)


def _pools(turn: Tokens) -> dict[str, str]:
    own = (each for each in turn.all(Pool, acting(turn)) if _can_spend(turn, each))
    return {e.pool: f"{e.pool}: {pools.tally(turn, e).available} available" for e in own}


def _burned(turn: Tokens, *, unchecked: bool = False) -> dict[str, str]:
    own = (each for each in turn.all(Pool, acting(turn)) if each.burned and _is_shown(turn, each))
    return {e.pool: f"{e.pool}: {e.burned} burned" for e in own if not (unchecked and e.checked)}


def _benefit(how: effects.How) -> Choice:
    return Choice(
        lambda turn: effects.KINDS[how],
        also=lambda turn: list(effects.spellings(how)),
        read=lambda turn, typed: effects.benefit(how, typed),
    )


def _matter(
    find: Callable[[Tokens, Person], Iterable[Any]],
    what: str,
    offered: Callable[[Tokens, Any], bool] = lambda turn, matter: True,
) -> Choice:
    """One of those that `find` gives. A handler can say why one that is not `offered` is not."""

    def among(turn: Tokens) -> dict[str, str]:
        found = (each for each in find(turn, acting(turn)) if offered(turn, each))
        return {str(each.number): _title(turn, each) for each in found}

    def read(turn: Tokens, typed: str) -> object:
        return matters.pick(turn, find(turn, acting(turn)), typed, what)

    return Choice(among, read=read, key="matter")


def _title(turn: Tokens, thing: Effect | Side | Lead) -> str:
    if isinstance(thing, Lead):
        return f"#{thing.number}, {thing.about}"
    return matters.title(turn, thing)


_POOL = Choice(
    _pools, also=_spellings, read=lambda turn, typed: reading.own_pool(turn, acting(turn), typed)
)
_ANY_POOL = Choice(_every_pool, also=_spellings, read=as_typed)
_OPEN_WAR, _OPEN_TO_HELP = (
    "war that is open for bids",
    "war or unfinished effect that is open to help",
)
# These look the name up with the effect's number, since its owner may have left the game.
_ON_AN_EFFECT = ("clash", "reveal", "veto", "lost", "repaid", "effects")

RULESET.arguments(
    {
        "pool": _POOL,
        "recover: pool": replace(_POOL, among=partial(_burned, unchecked=True)),
        "buyback: pool": replace(_POOL, among=_burned),
        "burn: kind": _benefit("burn"),
        "lock: kind": _benefit("lock"),
        "tier": Number(1, TOP_TIER, leads=("",)),
        "count": Number(1, MOST_TOKENS, "Copies", leads=("copies", "x")),
        "date": Words("On a later day", "such as 5 March", leads=("on",)),
        "tokens": Number(1, MOST_TOKENS),
        "dice": Number(1),
        "ap": Tick("Spend an Advantage Point"),
        "use: effect": _matter(using.bought, "effect with checks to use", using.has_checks),
        "release: effect": _matter(using.held, "effect to release", using.is_at_peace),
        "oppose: effect": _matter(
            wars.noticed, "effect that you have traced or been shown", wars.is_unopposed
        ),
        "invite: effect or war": _matter(support.own, _OPEN_TO_HELP),
        "support: effect or war": replace(_matter(support.open_to, _OPEN_TO_HELP), key="chosen"),
        "raise: war": _matter(wars.bidding, _OPEN_WAR, _can_spend),
        "stand: war": _matter(wars.bidding, _OPEN_WAR, lambda turn, side: not side.standing),
        "assure: war": _matter(wars.unsure, "war in which you have yet to roll"),
        **{f"staff {verb}: character": Character(read=as_typed) for verb in _ON_AN_EFFECT},
        "staff downtime: character": Character(read=grants.resting),
        "staff: pool": _ANY_POOL,
        "staff bless: pool": replace(_ANY_POOL, label="Pool, if it brings ranks", blank="None"),
        "staff: effect": Number(1, label="Their effect's number", key="number"),
        "staff: sphere": Choice(lambda turn: turn.rules.spheres),
        "rank": Words("Rank", _CHANGE, shape=TOTAL_OR_CHANGE),
        "points": Words("Advantage Points", _CHANGE, shape=TOTAL_OR_CHANGE),
        "hours": Words("Hours away", "or cut, if it is cut off", shape="[0-9]+"),
        "blessing": Choice(lambda turn: list(turn.rules.gifts)),
        "staff unbless: blessing": Choice(lambda turn: list(turn.rules.gifts), read=as_typed),
        "I|II": Choice(
            label="Level",
            blank="The first",
            also=lambda turn: ("1", "2"),
            key="level",
            read=lambda turn, typed: 2 if typed.upper() in ("II", "2") else 1,
        ),
        "paid": Tick("They pay for it in Advantage Points"),
        "npc": Choice(staff.npcs, "NPC", read=staff.npc_named),
        "order": Order(tuple(ORDERS)),
    }
)
