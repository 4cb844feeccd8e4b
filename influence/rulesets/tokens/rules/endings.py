"""Ending an effect or a war, and settling its tokens."""

from dataclasses import replace
from typing import Literal

from influence.cycles.seam import Record, Row
from influence.rulesets.tokens.rules import matters, pools
from influence.rulesets.tokens.rules.events import (
    BidsClose,
    Fit,
    JobOver,
    Offer,
    Ready,
    Repaid,
    Result,
    Showdown,
    Weaken,
    about,
)
from influence.rulesets.tokens.rules.state import Effect, OfPool, Side, Tokens

# Held tokens come free or burn. A refund also returns those that were burned at the start.
Fate = Literal["free", "burn", "refund"]


def end(turn: Tokens, matter: Effect | Side, fate: Fate) -> None:
    """Removes the effect or war with its timers and questions, and settles everyone's tokens."""
    if isinstance(matter, Effect):
        _call_off_wars(turn, matter)
        _leave_last_trail(turn, matter, fate)
    _forget(turn, matter)
    turn.retire(matter.character, "matter", matter.number)
    was_burned = isinstance(matter, Effect) and matter.how == "burn"
    _settle(turn, matter, matter.tokens - matter.bonus, was_burned, fate)
    if fate == "refund":
        pools.add_stolen(turn, matter, matter.bonus)
    for support in matters.supports(turn, matter):
        _settle(turn, support, support.tokens, support.burned, fate)
        if support.character != matter.character:
            heading = f"What you helped {turn.name(matter.character)} with is over"
            turn.tell(support.character, heading, pools.left(turn, support))


def _call_off_wars(turn: Tokens, effect: Effect) -> None:
    for defence in matters.wars_over(turn, effect):
        for side in (defence, matters.opposite(turn, defence)):
            end(turn, side, "refund")
            if side.assured:
                held = pools.schemer(turn, side.character)
                turn.put(replace(held, ap=held.ap + 1))
            why = Row("Why", "There is nothing left to fight over, so your bids come back.")
            turn.tell(side.character, f"Called off: {matters.title(turn, side)}", why)


def default_on(turn: Tokens, effect: Effect) -> None:
    """Marks a lock as lost. Its tokens are stuck until it is made good."""
    _call_off_wars(turn, effect)
    for kind in (Result, Weaken):
        turn.cancel(about(kind, effect))
    for who in effect.watchers:
        for lead in matters.leads_on(turn, who, effect):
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
        # Any token that the pool owes comes out of these, so fewer may burn.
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
        for lead in matters.leads_on(turn, who, matter):
            turn.drop(lead)
