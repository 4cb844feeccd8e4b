"""How Events move each week, and how they end."""

from dataclasses import replace
from typing import Any

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings
from influence.rulesets.periphery.rules.reports import Reports
from influence.rulesets.periphery.rules.state import RULESET, Action, Ending, Event, Periphery

_ANSWERS = (
    "succeeds[: <what happens>]",
    "fails[: <what happens>]",
    "[continues] [goal:<n>] [progress:<n>] [weeks:<n>]",
)


def advance(turn: Periphery, event: Event, net: int) -> Event:
    """Moves the Event on by a week, and by its Boost successes less its Block successes."""
    progress, banked, slip = event.progress + net, 0, 0
    if event.nature != "default":
        progress = max(0, progress)
    if event.nature == "unstoppable":
        slip, banked = divmod(max(0, event.banked - net), turn.rules.events.blocks_per_week)
    left = None if event.weeks_left is None else max(0, event.weeks_left - 1 + slip)
    event = replace(event, progress=progress, banked=banked, weeks_left=left)
    reached = progress >= event.goal
    if left == 0 or (reached and event.nature != "default"):
        event = replace(event, state="due")
        verdict = "succeeds" if reached or event.nature == "unstoppable" else "fails"
        ending = Ending(event=event.ref)
        turn.ask_staff(
            ending,
            f"{events.staff_title(turn, event)} has run its course at {progress} of {event.goal}. "
            f"By the numbers it {verdict}.\n{RULESET.how_to_answer(turn, ending)}",
            concerns=event.people,
        )
    return turn.put(event)


def fade(turn: Periphery, reports: Reports, event: Event) -> None:
    """An attack that no one presses is over, and in time its trail goes cold."""
    if event.state == "over":
        if event.weeks_left and event.weeks_left > 1:
            turn.put(replace(event, weeks_left=event.weeks_left - 1))
        else:
            events.forget(turn, event)
        return
    sides = [person for person in (event.mover, event.target) if person]
    if not all(map(turn.in_play, sides)) or not any(a.target for a in actions_on(turn, event)):
        for reader in event.circle:
            reports.add(reader, events.heading(turn, reader, event), *_release(turn, event, reader))
        _retire(turn, event)


@RULESET.on(Ending, answers=lambda turn, ending: _ANSWERS)
def judged(
    turn: Periphery,
    ending: Ending,
    *,
    succeeds: bool = False,
    fails: bool = False,
    continues: bool = False,
    **settings: Any,
) -> None:
    event = events.get(turn, ending.event)
    if event and (succeeds or fails):
        close(turn, event, "succeeds" if succeeds else "fails", turn.text)
    elif event:
        reopen(turn, events.shaped(event, **settings))


def reopen(turn: Periphery, event: Event) -> None:
    if event.state == "due" and event.weeks_left == 0:
        raise Refusal("Its time has run out. Give it more weeks.")
    turn.cancel(Ending(event=event.ref))
    event = turn.put(replace(event, state="open"))
    turn.say(f"{events.staff_title(turn, event)} stands at {events.status(event)}.")


def close(turn: Periphery, event: Event, outcome: str, prose: str) -> None:
    turn.cancel(Ending(event=event.ref))
    if event.scope == "public":
        turn.news(f"Event {event.number} {outcome}: {event.title}", prose)
    # An action that still waits for approval has not yet brought its owner into the circle.
    waiting = (each.character for each in turn.all(Action) if each.event == event.ref)
    for reader in dict.fromkeys((*event.circle, *waiting)):
        rows = _release(turn, event, reader, f"It {outcome}.")
        turn.tell(reader, events.heading(turn, reader, event), *rows, prose=prose)
    _retire(turn, event)
    turn.say(f"{events.staff_title(turn, event)} {outcome}.")


def actions_on(turn: Periphery, event: Event) -> list[Action]:
    return [a for person in event.people for a in turn.all(Action, person) if a.event == event.ref]


def _release(
    turn: Periphery, event: Event, who: Person, how: str = "It has died down."
) -> list[Row]:
    rows = [Row("Ended", how)]
    for number in [each.number for each in turn.all(Action, who) if each.event == event.ref]:
        if action := turn.get(Action, who, number):
            holdings.end(turn, action)
            rows.append(Row(f"Action {number}", "Its points are free."))
    return rows


def _retire(turn: Periphery, event: Event) -> None:
    if event.target and event.weeks_run:
        turn.put(replace(event, state="over", weeks_left=turn.rules.attack.trail_weeks))
    else:
        events.forget(turn, event)
