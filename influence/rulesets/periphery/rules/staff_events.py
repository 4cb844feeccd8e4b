"""A storyteller's verbs for Events."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from influence.core import limits
from influence.core.actor import Role
from influence.cycles.seam import Conflict, Person, Row
from influence.errors import Refusal
from influence.rulesets.periphery.rules import endings, events
from influence.rulesets.periphery.rules.state import RULESET, Action, Event, Periphery
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.marks import for_typists, mention
from influence.text.screens import Table, hint


@RULESET.verb("event", role=Role.STORYTELLER)
def create(turn: Periphery, *, title: str, mover: Person | None = None, **settings: Any) -> None:
    """+influence/staff event <title> [<settings>][: <what it is>]

    Starts an Event. Its settings are goal:<n>, progress:<n>, weeks:<n>, mover:<character>, secret,
    and one of default and unstoppable.

    Example: +influence/staff event The Mayoral Race weeks:8 default: The incumbent is ahead.
    """
    title = limits.one_line(title, limits.NAME_LENGTH, "The title")
    draft = events.drafted(turn, title, mover, **settings)
    event = events.create(turn, replace(draft, about=turn.text))
    name = f"{events.staff_title(turn, event)}, a {event.scope} Event"
    turn.say(f"{name}, stands at {events.status(event)}.")


@RULESET.verb("events", role=Role.STORYTELLER, reads_only=True)
def overview(turn: Periphery, *, title: str = "") -> None:
    """+influence/staff events [<title>]

    Lists the Events, with their Prime Movers and who pushes each way.

    Example: +influence/staff events
    """
    seen = visible(turn)
    if title:
        seen = {name: seen[name] for name in names.matches(title, seen)}
    rows = [
        (name, _known_as(event), events.status(event), _sides(turn, event))
        for name, event in seen.items()
    ]
    turn.say(Table(("Event", "Known", "Stands at", "Pushing"), rows) if rows else "There are none.")


@RULESET.verb("amend", role=Role.STORYTELLER)
def amend(turn: Periphery, *, event: Event, **settings: Any) -> None:
    """+influence/staff amend <event> <settings>

    Changes an Event's goal:, progress: or weeks:, or makes it ordinary, default or unstoppable.

    Example: +influence/staff amend Harbor goal:12 weeks:6
    """
    if event.target:
        raise Refusal("An attack has no settings. Name another Event.")
    if not settings:
        raise UsageError("Say what to change.")
    endings.reopen(turn, events.shaped(event, **settings))


@RULESET.verb("close", role=Role.STORYTELLER)
def close(turn: Periphery, *, event: Event, outcome: str) -> None:
    """+influence/staff close <event> succeeds|fails[: <what happens>]

    Ends an Event now, and frees every point on it.

    Example: +influence/staff close Harbor fails: The bill dies in committee.
    """
    endings.close(turn, event, outcome, turn.text)


@RULESET.verb("reveal", role=Role.STORYTELLER)
def reveal(
    turn: Periphery, *, event: Event, character: Person | Literal["everyone"], named: bool = False
) -> None:
    """+influence/staff reveal <event> to <character>|everyone [named]

    Lets someone know of a secret Event, or makes it public. Who is behind it stays hidden, unless
    it is an attack and you add the word named.

    Example: +influence/staff reveal attack on Marlowe to Odile
    """
    if event.scope == "public":
        raise Refusal("Everyone knows of that Event already.")
    if character == "everyone":
        _publish(turn, event)
        turn.say(f"Everyone knows of {event.title}, and not who is behind it.")
        return
    who = character
    events.let_in(turn, event, who, "Word of mouth")
    if named:
        _name_the_attacker(turn, event, who)
    known_as = events.title(turn, who, event)
    turn.say(f"{turn.name(who)} knows of it as {names.quoted(known_as)}.")
    if event.target and not named:
        turn.say(hint(for_typists("To tell them who is behind it too, add the word named.")))


def _name_the_attacker(turn: Periphery, event: Event, who: Person) -> None:
    known = events.lead(turn, who, event)
    if not (known and event.target and event.mover):
        raise Refusal("Only an attack has an attacker to name. Leave out the word named.")
    turn.put(replace(known, named=True))
    behind = Row("Behind it", turn.name(event.mover), "good")
    turn.tell(who, events.heading(turn, who, event), behind, prose=turn.text)


@RULESET.conflicts
def _conflicts(turn: Periphery) -> Iterator[Conflict]:
    for action in turn.all(Action):
        if action.target:
            against = turn.name(action.target)
        elif event := events.get(turn, action.event):
            against = events.staff_title(turn, event)
        else:
            continue
        how = f"{action.verb}, {action.mobilised} of {action.wanted} {action.sphere} mobilised"
        yield Conflict(turn.name(action.character), against, how, events.touched_by(turn, action))


def _publish(turn: Periphery, event: Event) -> None:
    if event.target or event.state != "open":
        raise Refusal("An attack, or an Event that awaits its ending, is revealed one by one.")
    actions = [each for each in turn.all(Action) if each.event == event.ref]
    events.forget(turn, event)
    public = events.create(turn, replace(event, scope="public"))
    for action in actions:
        turn.put(replace(action, event=public.ref))


def visible(turn: Periphery) -> dict[str, Event]:
    """Maps titles to the Events that this storyteller may see. A repeated title gets a count."""
    found, seen = {}, Counter[str]()
    for event in turn.all(Event):
        if event.state != "over" and turn.may_see(*event.people):
            title = events.staff_title(turn, event)
            seen[names.fold(title)] += 1
            count = seen[names.fold(title)]
            found[title if count == 1 else f"{title} #{count}"] = event
    return found


def find(turn: Periphery, typed: str) -> Event:
    seen = visible(turn)
    numbered = {str(each.number): each for each in seen.values() if each.scope == "public"}
    event = numbered.get(typed) or names.pick(
        typed,
        seen,
        "You can rule on no Event",
        f"{mention('+influence/staff events')} lists them.",
    )
    turn.concerns(*event.people)
    return event


def _known_as(event: Event) -> str:
    return f"as {event.number}" if event.scope == "public" else "secret"


def _sides(turn: Periphery, event: Event) -> str:
    def side(action: Action) -> str:
        sign = "-" if action.verb == "block" else "+"
        return f"{turn.name(action.character)} {sign}{action.mobilised}"

    return ", ".join(side(a) for a in endings.actions_on(turn, event) if a.state == "running")
