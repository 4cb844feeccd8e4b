"""The kinds of the verbs' arguments, and what each may be chosen from."""

from collections.abc import Iterable
from typing import get_args

from influence.cycles.seam.arguments import Character, Choice, Number, Tick, Words
from influence.rulesets.tokens.rules import effects, matters, pools
from influence.rulesets.tokens.rules.numbers import TOP_TIER, Mode
from influence.rulesets.tokens.rules.state import (
    MOST_TOKENS,
    RULESET,
    Effect,
    Gift,
    Lead,
    Pool,
    Side,
    Tokens,
)

_CHANGE = "a new total, or a change such as +1"


def _pools(turn: Tokens) -> dict[str, str]:
    own = (each for each in turn.all(Pool, turn.actor) if each.rank or each.bonus)
    return {
        each.pool: f"{each.pool}: {pools.tally(turn, each).available} available" for each in own
    }


def _burned(turn: Tokens) -> dict[str, str]:
    own = (each for each in turn.all(Pool, turn.actor) if each.burned)
    return {each.pool: f"{each.pool}: {each.burned} burned" for each in own}


def _to_buy_back(turn: Tokens) -> dict[str, str]:
    return _burned(turn) if turn.get(Gift, turn.actor, "Money Is Power") else {}


def _every_pool(turn: Tokens) -> list[str]:
    return [f"{sphere}/{mode}" for sphere in turn.rules.spheres for mode in get_args(Mode)]


def _numbered(turn: Tokens, things: Iterable[Effect | Side | Lead]) -> dict[str, str]:
    return {
        str(each.number): f"#{each.number}, {each.about}"
        if isinstance(each, Lead)
        else matters.title(turn, each)
        for each in things
    }


def _effects(turn: Tokens) -> list[Effect]:
    return turn.all(Effect, turn.actor)


def _wars(turn: Tokens) -> list[Side]:
    return turn.all(Side, turn.actor)


def _leads(turn: Tokens, *, invited: bool) -> list[Lead]:
    return [each for each in turn.all(Lead, turn.actor) if each.invited == invited]


RULESET.arguments(
    {
        "pool": Choice(_pools),
        "recover: pool": Choice(_burned),
        "buyback: pool": Choice(_to_buy_back),
        "burn: kind": Choice(lambda turn: effects.KINDS["burn"]),
        "lock: kind": Choice(lambda turn: effects.KINDS["lock"]),
        "tier": Number(1, TOP_TIER),
        "count": Number(1, MOST_TOKENS, "Copies"),
        "date": Words("On a later day", "such as 5 March"),
        "tokens": Number(1, MOST_TOKENS),
        "ap": Tick("Spend an Advantage Point"),
        "use: effect": Choice(
            lambda turn: _numbered(turn, (e for e in _effects(turn) if e.benefit == "check"))
        ),
        "release: effect": Choice(
            lambda turn: _numbered(turn, [*_effects(turn), *_leads(turn, invited=True)])
        ),
        "oppose: effect": Choice(lambda turn: _numbered(turn, _leads(turn, invited=False))),
        "invite: effect or war": Choice(
            lambda turn: _numbered(turn, [*_effects(turn), *_wars(turn)])
        ),
        "support: effect or war": Choice(
            lambda turn: _numbered(
                turn, [*_effects(turn), *_wars(turn), *_leads(turn, invited=True)]
            )
        ),
        "war": Choice(lambda turn: _numbered(turn, (w for w in _wars(turn) if not w.closed))),
        "assure: war": Choice(
            lambda turn: _numbered(turn, (w for w in _wars(turn) if not w.assured))
        ),
        "staff: pool": Choice(_every_pool),
        "staff bless: pool": Choice(_every_pool, "Pool, if it brings ranks", "None"),
        "staff: effect": Number(1, label="Their effect's number"),
        "staff: sphere": Choice(lambda turn: turn.rules.spheres),
        "rank": Words("Rank", _CHANGE),
        "points": Words("Advantage Points", _CHANGE),
        "hours": Words("Hours away", "or cut, if it is cut off"),
        "blessing": Choice(lambda turn: list(turn.rules.gifts)),
        "II": Tick("At its second level"),
        "paid": Tick("They pay for it in Advantage Points"),
        "npc": Character("NPC"),
        "order": Words("Order", "such as: lock Government check"),
    }
)
