"""The monthly maintenance test."""

from dataclasses import replace
from datetime import date, timedelta

from influence.cycles.seam import Person, Row
from influence.dice.pools import Pool
from influence.dice.throws import throw
from influence.rulesets.periphery.rules import events, holdings, rolls
from influence.rulesets.periphery.rules.reports import Reports
from influence.rulesets.periphery.rules.state import RULESET, Action, Fallout, Periphery, Standing

_WEEK = timedelta(days=7)
_FALLOUT = {
    "nothing": "Your actions come through it unharmed.",
    "stale": "Each of your actions needs a fresh Frame.",
    "scatter": "Each of your actions must mobilise its points again.",
}


def is_due(turn: Periphery) -> bool:
    """At a weekly tick: whether a month has ended since the last."""
    return _follows_a_month(turn.now.astimezone(turn.zone).date())


def next_day(turn: Periphery) -> date:
    """The Sunday at whose end upkeep is next rolled."""
    today = turn.now.astimezone(turn.zone).date()
    monday = today - timedelta(days=today.weekday()) + _WEEK
    while not _follows_a_month(monday):
        monday += _WEEK
    return monday - timedelta(days=1)


def pool(turn: Periphery, standing: Standing) -> tuple[Pool, str]:
    """Returns the upkeep pool, and how its difficulty is made up."""
    least = turn.rules.difficulty.upkeep
    parts = {
        "Periphery": holdings.periphery(turn, standing.character),
        "multitasking": standing.peak,
        "strain": standing.strain,
    }
    working = " + ".join([str(least), *(f"{n} {why}" for why, n in parts.items() if n)])
    return rolls.own_pool(turn, standing.character, "upkeep", least + sum(parts.values())), working


def maintain(turn: Periphery, reports: Reports, standing: Standing) -> None:
    who, heading = standing.character, "The month's upkeep"
    turn.put(replace(standing, strain=0, peak=0, barred=False))
    if not holdings.periphery(turn, who):
        return
    rolled, working = pool(turn, standing)
    roll = throw(rolled, turn.dice(who, heading))
    reports.add(who, heading, Row("Difficulty", working), Row("Roll", rolls.told(roll)))
    if roll.score > 0:
        reports.add(who, heading, Row("Result", "Your Periphery holds.", "good"))
        return
    _bar(turn, who)
    lost = holdings.lose_periphery(turn, who, 1 - roll.score)
    result = f"You lose {lost}, and cannot cultivate until the next upkeep."
    reports.add(who, heading, Row("Result", result, "bad"))
    if roll.score < 0 and (running := _running(turn, who)):
        turn.ask_staff(
            Fallout(character=who),
            f"{turn.name(who)} botched upkeep. What of their running actions?\n"
            "With stale they need fresh Frames, and with scatter they must mobilise again.",
            list(_FALLOUT),
            concerns={person for each in running for person in events.touched_by(turn, each)},
        )


def resume(turn: Periphery, reports: Reports, action: Action) -> None:
    """A paused Cultivate waits for the bar to lift, and for a point to be free."""
    idle = holdings.free(turn, action.character, action.sphere)
    if idle > 0 and not holdings.standing(turn, action.character).barred:
        wanted = min(action.wanted + action.moving, idle)
        turn.put(replace(action, state="running", wanted=wanted, source=0, moving=0))
        reports.on(action, Row("Resumes", f"With {holdings.points(wanted)} to mobilise.", "good"))


@RULESET.on(Fallout)
def fall_out(turn: Periphery, fallout: Fallout) -> None:
    for action in _running(turn, fallout.character):
        if turn.text != "nothing":
            stale = turn.text == "stale"
            turn.put(replace(action, stale=True) if stale else replace(action, mobilised=0))
    turn.tell(fallout.character, "After your botched upkeep", Row("Ruling", _FALLOUT[turn.text]))


def _bar(turn: Periphery, who: Person) -> None:
    turn.put(replace(holdings.standing(turn, who), barred=True))
    for action in _running(turn, who):
        if action.verb == "cultivate":
            turn.put(replace(action, state="paused", mobilised=0))


def _running(turn: Periphery, who: Person) -> list[Action]:
    return [each for each in turn.all(Action, who) if each.state == "running"]


def _follows_a_month(monday: date) -> bool:
    return monday.month != (monday - _WEEK).month
