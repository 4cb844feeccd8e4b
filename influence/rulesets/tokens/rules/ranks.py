"""Gaining and losing ranks."""

from dataclasses import replace

from influence.rulesets.tokens.rules import endings, matters, pools
from influence.rulesets.tokens.rules.state import RULESET, Effect, OfPool, Tokens


class Overdrawn(OfPool):
    """For the desk: a lost rank's token is locked, so which effect ends?"""

    identity = ("character", "sphere", "mode")


def change(turn: Tokens, thing: OfPool, by: int) -> None:
    """A loss takes burned tokens, then available ones, then the next to come free."""
    old = pools.of(turn, thing)
    rank = max(0, old.rank + by)
    turn.put(replace(old, rank=rank, burned=max(0, old.burned - max(0, old.rank - rank))))
    heading = f"Your {old.pool} rank is now {rank} (was {old.rank})"
    turn.tell(old.character, heading, pools.left(turn, old))
    _flag_a_lock(turn, Overdrawn(character=old.character, sphere=old.sphere, mode=old.mode))


@RULESET.on(Overdrawn)
def end_a_lock(turn: Tokens, event: Overdrawn) -> None:
    if turn.text == "wait":
        return
    for effect in _locks(turn, event) if pools.tally(turn, event).owed else ():
        if turn.text == str(effect.number):
            endings.end(turn, effect, "free")
            turn.tell(effect.character, f"Ended by your lost rank: {matters.title(turn, effect)}")
    _flag_a_lock(turn, event)


def _locks(turn: Tokens, pool: OfPool) -> list[Effect]:
    return [e for e in turn.all(Effect, pool.character) if e.how == "lock" and e.shares_pool(pool)]


def _flag_a_lock(turn: Tokens, event: Overdrawn) -> None:
    owed, locks = pools.tally(turn, event).owed, _locks(turn, event)
    if not owed or not locks:
        turn.cancel(event)
        return
    question = (
        f"{turn.name(event.character)} has {pools.tokens(owed)} more out than their {event.pool} "
        "rank. Which effect ends? Or wait for tokens to come free."
    )
    turn.ask_staff(
        event,
        "\n".join([question, *(matters.title(turn, effect) for effect in locks)]),
        [*(str(effect.number) for effect in locks), "wait"],
        concerns=[who for effect in locks for who in matters.people(turn, effect)],
    )
