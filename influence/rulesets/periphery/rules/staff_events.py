"""A storyteller's verbs for Events."""

from collections import Counter
from dataclasses import replace

from influence import limits
from influence.actor import Role
from influence.errors import Refusal
from influence.rulesets.periphery.rules import endings, events, reading
from influence.rulesets.periphery.rules.state import RULESET, Action, Event, Periphery
from influence.text import names
from influence.text.arguments import UsageError, required
from influence.text.screens import Table


@RULESET.verb("event", role=Role.STORYTELLER)
def create(turn: Periphery, typed: str) -> None:
    """+influence/staff event <title> [<settings>][: <what it is>]

    Starts an Event. Its settings are goal:<n>, progress:<n>, weeks:<n>, mover:<character>, secret,
    and one of default and unstoppable.

    Example: +influence/staff event The Mayoral Race weeks:8 default: The incumbent is ahead.
    """
    rest, found = reading.settings(typed, ["mover"])
    title, given = _with_settings(rest)
    mover = turn.find(found["mover"]) if found else None
    turn.concerns(*filter(None, [mover]))
    title = limits.one_line(title, limits.NAME_LENGTH, "The title")
    draft = reading.new_event(turn, title, mover, given)
    event = events.create(turn, replace(draft, about=turn.text))
    name = f"{events.staff_title(turn, event)}, a {event.scope} Event"
    turn.say(f"{name}, stands at {events.status(event)}.")


@RULESET.verb("events", role=Role.STORYTELLER, reads_only=True)
def overview(turn: Periphery, typed: str) -> None:
    """+influence/staff events [<title>]

    Lists the Events, with their Prime Movers and who pushes each way.

    Example: +influence/staff events
    """
    visible = _visible(turn)
    if typed:
        visible = {name: visible[name] for name in names.matches(typed, visible)}
    rows = [
        (name, _known_as(event), events.status(event), _sides(turn, event))
        for name, event in visible.items()
    ]
    turn.say(Table(("Event", "Known", "Stands at", "Pushing"), rows) if rows else "There are none.")


@RULESET.verb("amend", role=Role.STORYTELLER)
def amend(turn: Periphery, typed: str) -> None:
    """+influence/staff amend <event> <settings>

    Changes an Event's goal:, progress: or weeks:, or makes it ordinary, default or unstoppable.

    Example: +influence/staff amend Harbor goal:12 weeks:6
    """
    title, given = _with_settings(typed)
    event = _find(turn, title)
    if event.target or given.one_of("public", "secret"):
        raise Refusal("An attack has no settings, and reveal is what makes an Event public.")
    if not given.words and not given.settings:
        raise UsageError("Say what to change.")
    endings.reopen(turn, reading.shaped(event, given))


@RULESET.verb("close", role=Role.STORYTELLER)
def close(turn: Periphery, typed: str) -> None:
    """+influence/staff close <event> succeeds|fails[: <what happens>]

    Ends an Event now, and frees every point on it.

    Example: +influence/staff close Harbor fails: The bill dies in committee.
    """
    title, _, outcome = typed.rpartition(" ")
    event = _find(turn, required(title, "Give an Event, and then succeeds or fails."))
    outcome = names.pick_name(outcome, endings.OUTCOMES, "An Event has no ending")
    endings.close(turn, event, outcome, turn.text)


@RULESET.verb("reveal", role=Role.STORYTELLER)
def reveal(turn: Periphery, typed: str) -> None:
    """+influence/staff reveal <event> to <character>|everyone

    Lets someone know of a secret Event, or makes it public. Its Prime Mover stays hidden.

    Example: +influence/staff reveal attack on Marlowe to Odile
    """
    title, _, name = typed.rpartition(" to ")
    event = _find(turn, required(title, "Give an Event, the word to, and a character or everyone."))
    if event.scope == "public":
        raise Refusal("Everyone knows of that Event already.")
    if name.lower() == "everyone":
        _publish(turn, event)
    else:
        turn.concerns(who := turn.find(name))
        events.let_in(turn, event, who, "Word of mouth")
        name = turn.name(who)
    turn.say(f"{events.staff_title(turn, event)} is known to {name}.")


def _publish(turn: Periphery, event: Event) -> None:
    if event.target or event.state != "open":
        raise Refusal("An attack, or an Event that awaits its ending, is revealed one by one.")
    actions = [each for each in turn.all(Action) if each.event == event.ref]
    events.forget(turn, event)
    public = events.create(turn, replace(event, scope="public"))
    for action in actions:
        turn.put(replace(action, event=public.ref))


def _with_settings(typed: str) -> tuple[str, reading.Answer]:
    """Only words in lower case, at the end, are settings: "The Secret" is a title."""
    rest, found = reading.settings(typed, reading.EVENT_KEYS)
    words, chosen = rest.split(), set()
    while len(words) > 1 and words[-1] in reading.EVENT_WORDS:
        chosen.add(words.pop())
    return " ".join(words), reading.Answer(chosen, found, "")


def _visible(turn: Periphery) -> dict[str, Event]:
    """By title, with a count after any that repeats."""
    found, seen = {}, Counter[str]()
    for event in turn.all(Event):
        if event.state != "over" and turn.may_see(*event.people):
            title = events.staff_title(turn, event)
            seen[names.fold(title)] += 1
            count = seen[names.fold(title)]
            found[title if count == 1 else f"{title} #{count}"] = event
    return found


def _find(turn: Periphery, typed: str) -> Event:
    visible = _visible(turn)
    numbered = {str(each.number): each for each in visible.values() if each.scope == "public"}
    event = numbered.get(required(typed, "Say which Event.")) or names.pick(
        typed, visible, "You can rule on no Event", "+influence/staff events lists them."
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
