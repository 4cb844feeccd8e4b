"""Pools, the multitasking penalty, and rolls in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from influence.cycles.seam import Person
from influence.dice import odds, wording
from influence.dice.pools import BOTCH, SIDES, Pool, Roll
from influence.dice.throws import throw
from influence.rulesets.periphery.rules import events, holdings
from influence.rulesets.periphery.rules.state import Action, Periphery
from influence.text.words import dice

_EASIEST = 2


def pool(turn: Periphery, size: int, difficulty: int) -> Pool:
    clamped = min(max(difficulty, _EASIEST), SIDES)
    return Pool(max(1, size), clamped, net_botch=turn.rules.botch == "net_negative")


def traits_for(turn: Periphery, person: Person, roll: str) -> Sequence[str]:
    return holdings.standing(turn, person).pools.get(roll) or getattr(turn.rules.pools, roll)


def own_pool(turn: Periphery, person: Person, roll: str, difficulty: int) -> Pool:
    return pool(turn, holdings.rated(turn, person, traits_for(turn, person, roll)), difficulty)


def mobilising(turn: Periphery, action: Action, modifier: int) -> Pool:
    traits = action.pool or traits_for(turn, action.character, "mobilise")
    size = holdings.rated(turn, action.character, traits)
    return pool(turn, size, turn.rules.difficulty.mobilise + modifier)


def acting(turn: Periphery, action: Action, modifier: int) -> Pool:
    """An action rolls one die for each mobilised point."""
    rules = turn.rules
    difficulties = rules.favours if action.verb == "utility" else vars(rules.difficulty)
    difficulty = difficulties[action.aim if action.verb == "utility" else action.verb]
    return pool(turn, action.mobilised, difficulty + modifier)


def counts(turn: Periphery, action: Action) -> bool:
    """Whether the action is going on, which it is not while its Event awaits an ending."""
    event = events.get(turn, action.event)
    return action.state in ("running", "spent") and not (event and event.state != "open")


def penalty(turn: Periphery, actions: Iterable[Action]) -> int:
    going = [each for each in actions if counts(turn, each)]
    if len(going) < 2 and not turn.rules.lone_complex_penalty:
        return 0
    complex_ones = sum(each.complex for each in going)
    return complex_ones + (len(going) - complex_ones) // turn.rules.simple_per_penalty


def fix_penalty(turn: Periphery, person: Person) -> int:
    """Returns the penalty now, and records it for upkeep if it is the month's highest."""
    now, standing = penalty(turn, turn.all(Action, person)), holdings.standing(turn, person)
    if now > standing.peak:
        turn.put(replace(standing, peak=now))
    return now


def roll_for(turn: Periphery, action: Action, what: str, rolled: Pool) -> Roll:
    """The rules give most botches no effect, so the storytellers hear of them."""
    who = action.character
    roll = throw(rolled, turn.dice(who, f"Action {action.number}: {what}"))
    if roll.score < 0:
        turn.tell_staff(
            f"{turn.name(who)} botched a roll to {what} in {action.sphere}. It counts as 0.",
            *events.touched_by(turn, action),
        )
    return roll


def told(roll: Roll) -> str:
    depth = f", {-roll.score} below zero" if roll.score < 0 and roll.pool.net_botch else ""
    return wording.told(replace(roll, score=max(roll.score, BOTCH))) + depth


def described(rolled: Pool) -> str:
    return f"{dice(rolled.dice)} at difficulty {rolled.difficulty}"


def chances(rolled: Pool, *marks: int) -> Iterator[tuple[str, Fraction]]:
    scores = odds.score_chances(rolled)
    for least in sorted({1, *marks}):
        yield f"{least} or more", odds.between(scores, least)
    yield "Botch", 1 - odds.between(scores, 0)
