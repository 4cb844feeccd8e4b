"""Events: who knows of which, and what each reader calls them."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.periphery.rules.state import (
    Action,
    Event,
    Lead,
    Nature,
    Periphery,
    Scope,
    Tally,
    Trace,
)
from influence.text import names
from influence.text.arguments import as_number, required
from influence.text.marks import for_typists, mention
from influence.text.words import counted


def get(turn: Periphery, ref: str) -> Event | None:
    scope, _, number = ref.partition(" ")
    return turn.get(Event, scope, number) if number else None


def next_number(turn: Periphery, scope: Scope) -> int:
    number = _last_number(turn, scope) + 1
    while turn.get(Event, scope, number):  # a world file brings numbers of its own
        number += 1
    return turn.put(Tally(scope=scope, last=number)).last


def create(turn: Periphery, draft: Event) -> Event:
    event = turn.put(replace(draft, number=next_number(turn, draft.scope)))
    if event.scope == "public":
        turn.news(f"Event {event.number} begins: {event.title}", event.about)
    return involve(turn, event, event.mover) if event.mover else event


def drafted(
    turn: Periphery, title: str, mover: Person | None, scope: Scope = "public", **settings: Any
) -> Event:
    """It has no number until it is created."""
    draft = Event(scope=scope, number=0, title=title, mover=mover, goal=turn.rules.events.goal)
    return shaped(draft, **settings)


def shaped(
    event: Event,
    nature: Nature | None = None,
    goal: int | None = None,
    progress: int | None = None,
    weeks: int | None = None,
) -> Event:
    """An Event with a storyteller's settings."""
    event = replace(event, nature=nature or event.nature, goal=goal or event.goal)
    if nature == "default":
        event = replace(event, progress=event.goal)
    if progress is not None:
        event = replace(event, progress=progress)
    if weeks is not None:
        event = replace(event, weeks_left=weeks or None)
    if event.nature != "ordinary" and event.weeks_left is None:
        how = for_typists(", as in weeks:4")
        raise Refusal(f"That kind of Event is judged at its deadline. Give it some weeks{how}.")
    return event


def involve(turn: Periphery, event: Event, person: Person) -> Event:
    """Lets the person know of the Event. A storyteller who plays them now stands aside from it."""
    if event.scope == "secret" and not lead(turn, person, event):
        number = turn.number(person, "lead", taken=lambda n: turn.get(Lead, person, n))
        turn.put(Lead(character=person, number=number, event=event.ref))
    return turn.put(replace(event, circle=tuple(dict.fromkeys((*event.circle, person)))))


def let_in(turn: Periphery, event: Event, person: Person, teller: str) -> None:
    if not lead(turn, person, event):
        event = involve(turn, event, person)
        rows = Row("Told by", teller), Row("Stands at", status(event))
        turn.tell(person, heading(turn, person, event), *rows, prose=event.about)


def forget(turn: Periphery, event: Event) -> None:
    turn.drop(event)
    if _last_number(turn, event.scope) < event.number:  # it came from a world file
        turn.put(Tally(scope=event.scope, last=event.number))
    for person in event.people:
        if known := lead(turn, person, event):
            turn.drop(known)
            turn.retire(person, "lead", known.number)


def lead(turn: Periphery, person: Person, event: Event) -> Lead | None:
    return next((each for each in turn.all(Lead, person) if each.event == event.ref), None)


def known_to(turn: Periphery, person: Person) -> dict[str, Event]:
    """Maps what this person types to each Event: a number, or their own letter for a secret one."""
    public = {str(event.number): event for event in turn.all(Event, "public")}
    leads = ((_letters(each.number), get(turn, each.event)) for each in turn.all(Lead, person))
    return public | {letter: event for letter, event in leads if event}


def tag(turn: Periphery, person: Person, event: Event) -> str:
    known = lead(turn, person, event)
    return _letters(known.number) if known else str(event.number)


def find(turn: Periphery, typed: str) -> Event:
    """Looks only among the Events that the actor knows of."""
    known = known_to(turn, turn.actor)
    wanted = required(typed, "Say which Event.").removeprefix("#").upper()
    if wanted in known:
        return known[wanted]
    fix = f"{mention('+influence')} lists those that you know of."
    if as_number(wanted) is not None or len(wanted) == 1:
        raise Refusal(f"You know of no Event {names.quoted(typed)}. {fix}")
    titles = {f"{title(turn, turn.actor, each)} ({key})": each for key, each in known.items()}
    return names.pick(typed, titles, "You know of no Event", fix)


def title(turn: Periphery, reader: Person, event: Event) -> str:
    if not (event.target and event.mover):
        return event.title
    if reader == event.mover:
        return f"your attack on {turn.name(event.target)}"
    known, trace = lead(turn, reader, event), turn.get(Trace, reader, event.mover)
    found = known and (known.named or (known.traced and trace and trace.found))
    whose = f"{turn.name(event.mover)}'s" if found else "an"
    return f"{whose} attack on {'you' if reader == event.target else turn.name(event.target)}"


def heading(turn: Periphery, reader: Person, event: Event) -> str:
    return f"Event {tag(turn, reader, event)}: {title(turn, reader, event)}"


def staff_title(turn: Periphery, event: Event) -> str:
    if event.target and event.mover:
        return f"{turn.name(event.mover)}'s attack on {turn.name(event.target)}"
    return f"{event.title} ({turn.name(event.mover)})" if event.mover else event.title


def status(event: Event) -> str:
    if event.state != "open":
        return "awaits its ending" if event.state == "due" else "over"
    if event.target:
        return "under way"
    nature = {"default": ", succeeds by default", "unstoppable": ", unstoppable"}
    due = "" if event.weeks_left is None else f", {counted(event.weeks_left, 'week')} left"
    return f"{event.progress} of {event.goal}{nature.get(event.nature, '')}{due}"


def summary(turn: Periphery, action: Action) -> str:
    """What an action is, in its owner's terms."""
    if action.target:
        return f"attack {turn.name(action.target)}" + (f"'s {action.aim}" if action.aim else "")
    if action.verb == "cultivate":
        return f"cultivate {action.aim}"
    if action.verb == "utility":
        return f"ask a {action.aim} favour"
    event = get(turn, action.event)
    if event is None:
        return f"start {action.title}" if action.title else f"{action.verb} an Event"
    return f"{action.verb} {title(turn, action.character, event)}"


def action_heading(turn: Periphery, action: Action) -> str:
    return f"Action {action.number}: {summary(turn, action)}"


def touched_by(turn: Periphery, action: Action) -> tuple[Person, ...]:
    event = get(turn, action.event)
    return tuple(filter(None, (action.character, action.target, *(event.people if event else ()))))


def seen_by_staff(turn: Periphery, person: Person) -> list[Action]:
    """Storytellers number these from 1, since a gap would show what is kept from them."""
    return [each for each in turn.all(Action, person) if turn.may_see(*touched_by(turn, each))]


def _last_number(turn: Periphery, scope: Scope) -> int:
    return (turn.get(Tally, scope) or Tally(scope=scope)).last


def _letters(number: int) -> str:
    more, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(more) if more else "") + ascii_uppercase[last]
