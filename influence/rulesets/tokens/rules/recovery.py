"""Getting burned tokens back, and the turn of the week."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from influence.cycles.seam import Person, Row
from influence.dice.sums import SIDES, SumUnder, chances
from influence.errors import Refusal
from influence.rulesets.tokens.rules import checks, pools, tracing
from influence.rulesets.tokens.rules.numbers import TOP_TIER
from influence.rulesets.tokens.rules.state import (
    RULESET,
    Effect,
    Gift,
    OfPool,
    Pool,
    Schemer,
    Tokens,
    Trail,
    acting,
    order,
)
from influence.text.arguments import number_between


class Bought(OfPool):
    identity = ("character", "serial")
    serial: int
    tokens: int


@order("recover", when=lambda rules: rules.recovery == "weekly", able=pools.has_ap)
def recover(turn: Tokens, who: Person, *, pool: Pool, ap: bool) -> None:
    """+influence/add recover [<pool>] ap

    Spends an Advantage Point to get burned tokens back. A pool also recovers by itself in each
    week that it spends nothing.

    Example: +influence/add recover Criminal/covert ap
    """
    _require_burned(pool)
    _recovered(turn, pool, turn.rules.tokens_per_ap, pools.spend_ap(turn, who))


@order("recover", when=lambda rules: rules.recovery == "check")
def recover_by_check(turn: Tokens, who: Person, *, pool: Pool, dice: int, ap: bool = False) -> None:
    """+influence/add recover [<pool>] dice:<n> [ap]

    Rolls to get burned tokens back, once a week for each pool. A pass returns a token a die, and
    an Advantage Point passes it unrolled.

    Example: +influence/add recover Criminal/covert dice:3
    """
    _require_burned(pool)
    rolled = number_between(str(dice), "the dice", 1, turn.rules.most_dice)
    _recovery_check(turn, pool, rolled, with_ap=ap)


def _can_buy_back(turn: Tokens) -> bool:
    has_gift = turn.get(Gift, acting(turn), "Money Is Power") is not None
    return has_gift and not pools.schemer(turn, acting(turn)).bought_back


@order("buyback", able=_can_buy_back)
def buy_back(turn: Tokens, who: Person, *, pool: Pool, tokens: int) -> None:
    """+influence/add buyback [<pool>] <tokens>[: <the bribes and gifts>]

    Buys burned tokens back, once a week, if you have Money Is Power. They cost what they would
    borrow, which comes off your own sheet.

    Example: +influence/add buyback Criminal/covert 2: Drinks for the whole dockside.
    """
    if not turn.get(Gift, who, "Money Is Power"):
        raise Refusal("That takes the blessing Money Is Power, which a storyteller grants.")
    _require_burned(pool)
    schemer = pools.schemer(turn, who)
    if schemer.bought_back:
        raise Refusal("You have bought tokens back this week. Try again on Monday.")
    wanted = number_between(str(tokens), "the tokens", 1, min(TOP_TIER, pool.burned))
    turn.put(replace(schemer, bought_back=True))
    serial, price = turn.number(who, "buyback"), turn.rules.sum_lent(wanted)
    event = Bought(character=who, sphere=pool.sphere, mode=pool.mode, serial=serial, tokens=wanted)
    due = turn.after(timedelta(hours=turn.rules.buyback_hours), event)
    rows = Row("Price", f"{price}, from your own purse"), Row("Ready", f"At {turn.moment(due)}")
    turn.tell(who, f"Buying back {wanted} {pool.pool}", *rows, prose=turn.text)
    turn.tell_staff(f"{turn.name(who)} owes {price}, for {wanted} {pool.pool} bought back.", who)


@RULESET.on(Bought)
def bought(turn: Tokens, event: Bought) -> None:
    _recovered(turn, event, event.tokens)


@RULESET.every("week")
def turn_the_week(turn: Tokens) -> None:
    trickle = turn.rules.weekly_tokens if turn.rules.recovery == "weekly" else 0
    for pool in turn.all(Pool):
        back = 0 if pool.spent else min(trickle, pool.burned)
        if back or pool.spent or pool.checked:
            turn.put(replace(pool, burned=pool.burned - back, spent=False, checked=False))
        if back:
            turn.tell(pool.character, f"A quiet week returns {pools.tokens(back)} to {pool.pool}")
    for effect in turn.all(Effect):
        if effect.how == "lock" and effect.used:
            turn.put(replace(effect, used=0))
    for schemer in turn.all(Schemer):
        turn.put(replace(schemer, bought_back=False))
    for trail in turn.all(Trail):
        if tracing.is_cold(turn, trail):
            turn.drop(trail)


def _require_burned(pool: Pool) -> None:
    if not pool.burned:
        raise Refusal(f"{pool.pool} has no burned tokens. Locked ones come back by release.")


def _recovery_check(turn: Tokens, pool: Pool, dice: int, *, with_ap: bool) -> None:
    if pool.checked:
        raise Refusal(f"{pool.pool} has had its check this week. Try again on Monday.")
    turn.put(replace(pool, checked=True))
    if with_ap:
        _recovered(turn, pool, dice, pools.spend_ap(turn, pool.character))
        return
    check, available = checks.check(turn, pool, dice), pools.tally(turn, pool).available

    def gain(faces: Sequence[int]) -> int:
        return max(-available, min(pool.burned, _gain(turn, check, faces, dice, pool.burned)))

    outcomes = sorted(chances(check.dice, gain).items(), reverse=True)
    turn.odds(checks.described(check), [(f"{n:+} available", p) for n, p in outcomes])
    faces = turn.dice(pool.character, f"Recovering {pool.pool}", sides=SIDES)(check.dice)
    roll = Row("Roll", check.told(faces))
    if gain(faces) >= 0:
        _recovered(turn, pool, gain(faces), roll)
    else:
        heading = f"You waste {pools.tokens(pools.burn(turn, pool, -gain(faces)))}"
        turn.tell(pool.character, heading, roll, pools.left(turn, pool))


def _gain(turn: Tokens, check: SumUnder, faces: Sequence[int], dice: int, burned: int) -> int:
    return {
        "critical success": burned,
        "success": dice,
        "failure": int(sum(faces) - check.target <= turn.rules.near_miss),
        "critical failure": -dice,
    }[check.grade(faces)]


def _recovered(turn: Tokens, pool: OfPool, most: int, *rows: Row) -> None:
    heading = f"You recover {pools.tokens(pools.restore(turn, pool, most))}"
    turn.tell(pool.character, heading, *rows, pools.left(turn, pool))
