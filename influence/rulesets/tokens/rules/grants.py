"""A storyteller's verbs for what characters have: ranks, tokens, points and blessings."""

from dataclasses import replace
from math import ceil
from typing import Literal

from influence.core.actor import Role
from influence.cycles.seam import Person
from influence.cycles.seam.reading import judged, set_or_changed
from influence.errors import Refusal
from influence.rulesets.tokens.rules import checks, pools, ranks, reading
from influence.rulesets.tokens.rules.numbers import GiftName
from influence.rulesets.tokens.rules.state import MOST_TOKENS, RULESET, Gift, Pool, Tokens
from influence.text import names
from influence.text.arguments import UsageError, number_between
from influence.text.words import counted

_MOST_HOURS = 10_000


@RULESET.verb("rank", role=Role.STORYTELLER)
def set_rank(turn: Tokens, *, character: Person, pool: str, rank: str) -> None:
    """+influence/staff rank <character>/<pool> <rank>

    Sets a pool's rank, or with a sign changes it.

    Example: +influence/staff rank Hernando/Criminal/covert 2
    """
    held = reading.any_pool(turn, character, pool)
    hidden = _is_hidden(turn, held)
    new = _new_value(held.rank, rank, "the rank", hidden=hidden)
    ranks.change(turn, held, new - held.rank)
    result = "set" if hidden else f"{new} (was {held.rank})"
    turn.say(f"{turn.name(character)}'s {held.pool} rank is {result}.")


@RULESET.verb("restore", role=Role.STORYTELLER)
def restore(turn: Tokens, *, character: Person, pool: str, tokens: int) -> None:
    """+influence/staff restore <character>/<pool> <tokens>[: <the deed>]

    Returns burned tokens, as the reward for a deed.

    Example: +influence/staff restore Drego/Criminal 2: The constable's diary.
    """
    held = reading.any_pool(turn, character, pool)
    hidden = _is_hidden(turn, held)
    if not held.burned and not hidden:
        raise Refusal(f"{turn.name(character)} has no burned {held.pool} tokens to restore.")
    back = pools.tokens(pools.restore(turn, held, tokens))
    turn.tell(character, f"A deed returns {back}", pools.left(turn, held), prose=turn.text)
    back = f"up to {pools.tokens(tokens)}" if hidden else back
    turn.say(f"{turn.name(character)} recovers {back} of {held.pool}.")


@RULESET.verb("downtime", role=Role.STORYTELLER)
def downtime(turn: Tokens, *, character: Person | Literal["everyone"]) -> None:
    """+influence/staff downtime <character>|everyone

    Returns every burned token, after weeks of rest. Locked and stuck ones stay where they are.

    Example: +influence/staff downtime everyone
    """
    if character == "everyone":
        resting = [pool for pool in turn.all(Pool) if turn.may_see(pool.character)]
        aside = "" if turn.may_see(turn.actor) else " Your own characters are left out."
    else:
        resting, aside = turn.all(Pool, character), ""
    burned = [pool for pool in resting if pool.burned]
    # The log names everyone who rested, since a shorter list would show who had spent.
    turn.concerns(*dict.fromkeys(pool.character for pool in resting))
    for pool in burned:
        turn.put(replace(pool, burned=0))
        turn.tell(pool.character, f"Downtime returns {pools.tokens(pool.burned)} to {pool.pool}")
    back = pools.tokens(sum(pool.burned for pool in burned))
    hidden = resting and pools.is_hidden(turn, resting[0].character)
    turn.say(f"Downtime returns {'every burned token' if hidden else back}.{aside}")


@RULESET.verb("reach", role=Role.STORYTELLER)
def reach(turn: Tokens, *, character: Person, pool: str, hours: str) -> None:
    """+influence/staff reach <character>/<pool> <hours>|cut

    Makes a distant power base slower by some hours, or cuts it off. 0 puts it right.

    Example: +influence/staff reach Hernando/Military 48
    """
    held, cut_off = reading.any_pool(turn, character, pool), hours == "cut"
    delay = 0 if cut_off else number_between(hours, "the hours", 0, _MOST_HOURS)
    state = turn.put(replace(held, cut_off=cut_off, delay_hours=delay)).distance or "close at hand"
    turn.tell(character, f"{held.pool} is now {state}")
    turn.say(f"{turn.name(character)}'s {held.pool} is now {state}.")


@RULESET.verb("ap", role=Role.STORYTELLER)
def advantage_points(turn: Tokens, *, character: Person, points: str) -> None:
    """+influence/staff ap <character>/<points>

    Sets someone's Advantage Points, or with a sign changes them.

    Example: +influence/staff ap Drego/+1
    """
    who = character
    old, hidden = pools.schemer(turn, who), pools.is_hidden(turn, who)
    new = turn.put(replace(old, ap=_new_value(old.ap, points, "the points", hidden=hidden)))
    turn.tell(who, f"You now have {new.ap} AP (was {old.ap})")
    result = "their AP set" if hidden else f"{new.ap} AP (was {old.ap})"
    turn.say(f"{turn.name(who)} has {result}.")


@RULESET.verb("bless", "curse", role=Role.STORYTELLER)
def bless(
    turn: Tokens,
    *,
    character: Person,
    blessing: GiftName,
    level: int = 1,
    pool: str = "",
    paid: bool = False,
) -> None:
    """+influence/staff bless <character>/<blessing> [I|II] [in <pool>] [paid]

    Gives a blessing or a curse. Manipulative and Puppet Master add their ranks to the pool that
    you name. With "paid", its price comes out of their Advantage Points.

    Example: +influence/staff bless Hernando/Manipulative II in Military/overt
    """
    who, name = character, blessing
    prices, old = (0, *turn.rules.gifts[name]), turn.get(Gift, who, name)
    if level >= len(prices):
        raise Refusal(f"{name} has only one level. Leave the level out.")
    if old and old.level >= level:
        raise Refusal(f"{turn.name(who)} already has {old}. To take it away, use unbless.")
    if not old and name in ("Manipulative", "Puppet Master"):
        _free_ranks(turn, who, name, pool)
    if paid:
        _charge(turn, who, prices[level] - prices[old.level if old else 0])
    gift = turn.put(Gift(character=who, name=name, level=level))
    turn.tell(who, f"You now have {gift}")
    turn.say(f"{turn.name(who)} now has {gift}.")


@RULESET.verb("unbless", role=Role.STORYTELLER)
def unbless(turn: Tokens, *, character: Person, blessing: str) -> None:
    """+influence/staff unbless <character>/<blessing>

    Takes a blessing or a curse away. Ranks and Advantage Points stay as they are.

    Example: +influence/staff unbless Drego/Money Is Power
    """
    who = character
    held = {str(gift): gift for gift in turn.all(Gift, who)}
    turn.drop(gift := names.pick(blessing, held, f"{turn.name(who)} does not have"))
    turn.tell(who, f"You no longer have {gift}")
    turn.say(f"{turn.name(who)} no longer has {gift}.")


def resting(turn: Tokens, typed: str) -> Person | Literal["everyone"]:
    return "everyone" if names.fold(typed) == "all" else judged(turn, typed)


def _is_hidden(turn: Tokens, pool: Pool) -> bool:
    return pool.mode == "covert" and pools.is_hidden(turn, pool.character)


def _new_value(old: int, typed: str, what: str, *, hidden: bool) -> int:
    new = set_or_changed(old, typed, what)
    if hidden and typed.startswith(("+", "-")):  # a refusal would give the old value away
        return max(0, min(new, max(old, MOST_TOKENS)))
    return number_between(str(new), what, 0, MOST_TOKENS)


def _free_ranks(turn: Tokens, who: Person, name: GiftName, typed: str) -> None:
    if not typed:
        raise UsageError(f"{name} brings ranks. Say in which pool.")
    pool = reading.any_pool(turn, who, typed)
    if name == "Puppet Master" and pool.mode == "overt":
        raise Refusal("Puppet Master's ranks are covert. Name a covert pool.")
    trait = checks.attribute(turn, who, "overt" if name == "Manipulative" else "covert")
    ranks.change(turn, pool, free := ceil(trait / turn.rules.trait_per_rank))
    turn.say(f"It adds {counted(free, 'rank')} to {pool.pool}.")


def _charge(turn: Tokens, who: Person, price: int) -> None:
    pools.require_visible(turn, who)
    schemer = pools.schemer(turn, who)
    if schemer.ap < price:
        raise Refusal(f"That costs {price} AP, which is more than they have. Grant more with ap.")
    left = turn.put(replace(schemer, ap=schemer.ap - price)).ap
    turn.say("" if pools.is_hidden(turn, who) else f"They now have {left} AP.")
