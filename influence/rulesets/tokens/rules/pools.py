"""Counting a pool's tokens, and every way in which they move."""

from dataclasses import replace
from typing import NamedTuple

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules.state import (
    Effect,
    OfPool,
    Pool,
    Schemer,
    Side,
    Support,
    Tokens,
    Trail,
    acting,
)
from influence.text.marks import mention
from influence.text.words import counted


class Tally(NamedTuple):
    """The first five add up to the rank, plus `owed`: tokens that were lost while they were out."""

    available: int
    burned: int
    locked: int
    staked: int
    stuck: int
    owed: int


def tokens(number: int) -> str:
    return counted(number, "token")


def of(turn: Tokens, thing: OfPool) -> Pool:
    found = turn.get(Pool, thing.character, thing.sphere, thing.mode)
    return found or Pool(character=thing.character, sphere=thing.sphere, mode=thing.mode)


def schemer(turn: Tokens, who: Person) -> Schemer:
    return turn.get(Schemer, who) or Schemer(character=who)


def is_hidden(turn: Tokens, who: Person) -> bool:
    """Whether their covert counts and AP are kept from the actor, as a storyteller who plays.

    It holds for everyone else alike, since hiding the foe alone would point to the foe.
    """
    return who != turn.actor and not turn.may_see(*_holders(turn))


def require_visible(turn: Tokens, who: Person) -> None:
    """Before covert tokens or AP are spent: whether that works would tell how many there are."""
    if who != turn.actor and not turn.may_rule_on(*_holders(turn)):
        raise Refusal(
            "Since you play too, another storyteller must spend anyone's covert tokens or "
            "Advantage Points. You can use a pool that you name as overt."
        )


def _holders(turn: Tokens) -> set[Person]:
    return {pool.character for pool in turn.all(Pool) if pool.rank}


def has_ap(turn: Tokens) -> bool:
    """Whether an order that spends one should be offered."""
    return not is_hidden(turn, acting(turn)) and schemer(turn, acting(turn)).ap > 0


def spend_ap(turn: Tokens, who: Person) -> Row:
    require_visible(turn, who)
    held = schemer(turn, who)
    if not held.ap:
        raise Refusal("You have no Advantage Points. A storyteller grants them.")
    return Row("Paid", f"1 AP, leaving {turn.put(replace(held, ap=held.ap - 1)).ap}")


def tally(turn: Tokens, thing: OfPool) -> Tally:
    pool = of(turn, thing)
    locked = stuck = 0
    staked = sum(s.tokens - s.bonus for s in turn.all(Side, pool.character) if s.shares_pool(pool))
    held: list[tuple[Effect | Support, Effect | None]] = [
        *((e, e) for e in turn.all(Effect, pool.character) if e.how == "lock"),
        *(
            (s, turn.get(Effect, s.owner, s.target))
            for s in turn.all(Support, pool.character)
            if not s.burned
        ),
    ]
    for share, effect in (pair for pair in held if pair[0].shares_pool(pool)):
        if effect is None:
            staked += share.tokens
        elif effect.state == "lost":
            stuck += share.tokens
        else:
            locked += share.tokens
    free = pool.rank - pool.burned - locked - staked - stuck
    return Tally(max(0, free), pool.burned, locked, staked, stuck, max(0, -free))


def left(turn: Tokens, thing: OfPool) -> Row:
    pool = of(turn, thing)
    stolen = f", and {pool.bonus} stolen" if pool.bonus else ""
    return Row("Available", f"{tally(turn, pool).available} of {pool.rank} {pool.pool}{stolen}")


def require(turn: Tokens, thing: OfPool, cost: int, *, stolen_too: bool = False) -> None:
    pool = of(turn, thing)
    if pool.cut_off:
        raise Refusal(f"You are cut off from {pool.pool}. A storyteller can restore contact.")
    have = tally(turn, pool).available + (pool.bonus if stolen_too else 0)
    if have < cost:
        raise Refusal(
            f"That takes {tokens(cost)}, and {pool.pool} has {have} available. Ask for less, or "
            f"see {mention('+influence')} for where the rest are."
        )


def spend(turn: Tokens, thing: OfPool, cost: int, *, stolen_too: bool = False) -> int:
    """Stolen tokens go first, and this says how many. The caller burns or holds the rest."""
    require(turn, thing, cost, stolen_too=stolen_too)
    pool = of(turn, thing)
    stolen = min(cost, pool.bonus) if stolen_too else 0
    turn.put(replace(pool, spent=True, bonus=pool.bonus - stolen))
    return stolen


def burn(turn: Tokens, thing: OfPool, number: int) -> int:
    """Burns that many of the available tokens, or all that there are. Says how many."""
    pool, number = of(turn, thing), min(number, tally(turn, thing).available)
    turn.put(replace(pool, burned=pool.burned + number))
    return number


def restore(turn: Tokens, thing: OfPool, number: int) -> int:
    """Returns that many burned tokens, or all that there are. Says how many."""
    pool = of(turn, thing)
    number = min(number, pool.burned)
    turn.put(replace(pool, burned=pool.burned - number))
    return number


def add_stolen(turn: Tokens, thing: OfPool, number: int) -> None:
    pool = of(turn, thing)
    turn.put(replace(pool, bonus=pool.bonus + number))


def leave_trail(turn: Tokens, thing: OfPool, what: str) -> None:
    """Anyone can read a trail, so `what` must tell nothing of anyone else."""
    if thing.mode == "overt":
        who = thing.character
        serial = turn.number(who, "trail")
        turn.put(Trail(character=who, number=serial, at=turn.now, what=f"{thing.sphere}: {what}"))
