"""A week's attacks, and tracing one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from influence.cycles.seam import Person, Row
from influence.dice.pools import Pool, Roll
from influence.dice.throws import throw
from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings, rolls
from influence.rulesets.periphery.rules.reports import Reports
from influence.rulesets.periphery.rules.state import RULESET, Action, Event, Periphery, Trace
from influence.text.marks import mention


class Blow(NamedTuple):
    action: Action
    event: Event
    target: Person
    roll: Roll
    at_base: bool


def strike(turn: Periphery, reports: Reports, action: Action, penalty: int) -> Iterator[Blow]:
    event = events.get(turn, action.event)
    if event is None or action.target is None:
        return
    harder = turn.rules.attack.base_difficulty
    at_base = not holdings.periphery(turn, action.target)
    usual, against_base = (rolls.acting(turn, action, penalty + more) for more in (0, harder))
    # The faces, beside the result, could show which difficulty applied, and so any Periphery.
    roll = throw(against_base if at_base else usual, turn.dice(None, "Attacking"))
    either = f"{rolls.described(usual)}, or {against_base.difficulty} against a Base"
    reports.on(action, Row("Hidden roll", either))
    yield Blow(action, event, action.target, roll, at_base)


def land(turn: Periphery, reports: Reports, blows: Iterable[Blow], push: Mapping[str, int]) -> None:
    """Attacks land in the order in which they began, since another could hint at their makers."""
    backfired = []
    for blow in sorted(blows, key=lambda each: each.event.number):
        event = turn.put(replace(blow.event, weeks_run=blow.event.weeks_run + 1))
        strength = 0 if blow.roll.score < 0 else max(0, blow.roll.score + push.get(event.ref, 0))
        defence = _resist(turn, reports, blow, event, strength)
        margin = strength - max(0, defence.score)
        if defence.score < 0:
            text = f"{turn.name(blow.target)} botched a roll to resist an attack. It counts as 0."
            turn.tell_staff(text, *event.people)
        overdone = margin < 0 and event.weeks_run >= turn.rules.attack.backfires_from_week
        if blow.roll.score < 0 or overdone:
            backfired.append(blow)
        elif margin > 0:
            reports.on(blow.action, Row("Result", "Your story takes hold.", "good"))
        else:
            reports.on(blow.action, Row("Result", "They shrug it off."))
    for blow in backfired:
        _backfire(turn, reports, blow)


@RULESET.verb("trace")
def trace(turn: Periphery, *, event: Event) -> None:
    """+influence/add trace <event>

    Tries to learn who is behind an attack on you. You get one try against each attacker. The roll
    is hidden, so that a cold trail does not show whether you have tried them before.

    Example: +influence/add trace A
    """
    me = turn.actor
    lead = events.lead(turn, me, event)
    if event.target != me or event.mover is None or lead is None:
        raise Refusal(f"Only an attack on you can be traced. {mention('+influence')} lists any.")
    if lead.traced:
        raise Refusal("You have followed that trail as far as it goes.")
    pool = rolls.own_pool(turn, me, "trace", turn.rules.difficulty.trace)
    turn.odds(f"{rolls.described(pool)}, if this attacker is new to you", rolls.chances(pool))
    roll = throw(pool, turn.dice(None, "Tracing"))
    first = Trace(victim=me, attacker=event.mover, found=roll.score > 0)
    found = (turn.get(Trace, me, event.mover) or turn.put(first)).found
    turn.put(replace(lead, traced=True))
    result = Row("Traced", "The trail goes cold.", "bad")
    if found:
        result = Row("Traced", f"It leads to {turn.name(event.mover)}.", "good")
    turn.tell(me, events.heading(turn, me, event), Row("Pool", rolls.described(pool)), result)


def _resist(turn: Periphery, reports: Reports, blow: Blow, event: Event, strength: int) -> Roll:
    """Rolls the target's defence and takes any points. They are told only if they notice."""
    target, knew = blow.target, blow.target in event.circle
    if turn.rules.attack.noticed == "always":
        event = events.involve(turn, event, target)
    # A roll in the target's proof of dice would tell them of an attack that they have not noticed.
    aware = target in event.circle
    why = f"Resisting {events.heading(turn, target, event)}" if aware else "Resisting"
    defence = throw(_defence(turn, blow), turn.dice(target if aware else None, why))
    margin = strength - max(0, defence.score)
    lost = _take_points(turn, blow, event, margin) if margin > 0 else ""
    if aware or lost:
        event = events.involve(turn, events.get(turn, event.ref) or event, target)
        rows = [Row("You resist", rolls.told(defence)), _result(margin, lost)]
        if not knew:
            rows.append(Row("You can", f"block or trace Event {events.tag(turn, target, event)}"))
        reports.add(target, events.heading(turn, target, event), *rows)
    return defence


def _backfire(turn: Periphery, reports: Reports, blow: Blow) -> None:
    action = blow.action
    lost = holdings.lose_periphery(turn, action.character, 1, action.sphere)
    cost = f"You lose {lost}." if lost else "Your Base stands by you."
    reports.on(action, Row("Result", f"It backfires. {cost}", "bad"))
    if not lost:
        name = events.staff_title(turn, blow.event)
        text = f"{name} backfired, with no Periphery to lose. Any cost is for you to set."
        turn.tell_staff(text, *blow.event.people)


def _defence(turn: Periphery, blow: Blow) -> Pool:
    rules, target, named = turn.rules, blow.target, blow.action.defence
    own = holdings.standing(turn, target).pools.get("defence")
    if own and not named:
        return rolls.pool(turn, holdings.rated(turn, target, own), rules.difficulty.defence)
    ability = max(turn.trait(target, a) for a in ([named] if named else rules.defence_abilities))
    size = holdings.rated(turn, target, rules.pools.defence) + ability
    return rolls.pool(turn, size, rules.difficulty.defence)


def _take_points(turn: Periphery, blow: Blow, event: Event, margin: int) -> str:
    rules, aim = turn.rules.attack, blow.action.aim
    if not blow.at_base:
        return holdings.lose_periphery(turn, blow.target, 1 if rules.loss == "one" else margin, aim)
    due, banked = divmod(event.banked + margin, rules.successes_per_base_point)
    turn.put(replace(event, banked=banked))
    return holdings.lose(turn, blow.target, due if rules.loss == "per_net" else min(due, 1), aim)


def _result(margin: int, lost: str) -> Row:
    if lost:
        return Row("Result", f"You lose {lost}.", "bad")
    if margin > 0:
        return Row("Result", "Your Base is shaken, but holds.", "warn")
    return Row("Result", "Your people stand by you.", "good")
