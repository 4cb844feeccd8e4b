"""What a world file can get wrong: records that refer to what is not there."""

from collections.abc import Collection, Iterable, Iterator

from influence.cycles.seam.phrases import names_unknown
from influence.rulesets.periphery.rules import events, holdings
from influence.rulesets.periphery.rules.state import (
    ALWAYS_COMPLEX,
    RULESET,
    Action,
    Ending,
    Event,
    Lead,
    Periphery,
    Review,
    Standing,
)
from influence.text.names import did_you_mean, quoted
from influence.text.words import listed

_STATES = {"utility": ("waiting", "spent"), "cultivate": ("waiting", "running", "paused")}


@RULESET.check
def faults(turn: Periphery) -> Iterator[str]:
    by_ref = {event.ref: event for event in turn.all(Event)}
    for standing in turn.all(Standing):
        yield from _standing(turn, standing)
    for action in turn.all(Action):
        found = (*_kind(turn, action), *_points(turn, action), *_aim(turn, action, by_ref))
        yield from (f"{_named(turn, action)} {fault}" for fault in found)
    for event in by_ref.values():
        yield from (f"Event {event.ref} {fault}" for fault in _event(turn, event))
    for lead in turn.all(Lead):
        found = tuple(_lead(lead, by_ref.get(lead.event)))
        yield from (f"{_named(turn, lead)} {fault}" for fault in found)
    yield from _reviews(turn)
    yield from _endings(turn)


def _standing(turn: Periphery, standing: Standing) -> Iterator[str]:
    traits = (trait for pool in standing.pools.values() for trait in pool)
    for fault in (
        *_unknown_spheres(turn, standing.points),
        *_unknown("roll", standing.pools, vars(turn.rules.pools)),
        *_unknown("trait", traits, RULESET.traits(turn.rules)),
    ):
        yield f"{turn.name(standing.character)}'s standing {fault}"


def _kind(turn: Periphery, action: Action) -> Iterator[str]:
    states = _STATES.get(action.verb, ("waiting", "running"))
    if action.state not in states:
        yield f"cannot be {action.state}. Make its state {listed(states, 'or')}."
    if action.verb in ALWAYS_COMPLEX and not action.complex:
        yield "is of a kind that is always complex. Add complex: true."
    yield from _unknown("trait", action.pool, RULESET.traits(turn.rules))
    yield from _unknown("defence", filter(None, [action.defence]), turn.rules.defence_abilities)


def _points(turn: Periphery, action: Action) -> Iterator[str]:
    held = holdings.standing(turn, action.character).points
    so_far = (each for each in turn.all(Action, action.character) if each.number <= action.number)
    used, limit = holdings.set_aside(so_far, action.sphere), held.get(action.sphere, 0)
    if action.sphere not in held:
        fix = did_you_mean(action.sphere, held) or " Add it to their standing."
        yield f"draws on {quoted(action.sphere)}, which they do not hold.{fix}"
    elif used > limit:
        yield f"brings the {action.sphere} in use to {used}, and they hold {limit}. Lower wanted."
    if action.mobilised > action.wanted:
        yield f"has {action.mobilised} mobilised, and wants {action.wanted}. Raise wanted."
    if action.source or action.moving:
        source = turn.get(Action, action.character, action.source)
        if source in (None, action) or (source and source.sphere != action.sphere):
            yield (
                f"retasks from action {action.source}, which is no other action of theirs in "
                f"{action.sphere}. Correct its source, or remove source and moving."
            )


def _aim(turn: Periphery, action: Action, by_ref: dict[str, Event]) -> Iterator[str]:
    if action.verb == "attack" and action.target in (None, action.character):
        yield "attacks no one else. Give it a target."
    elif action.verb != "attack" and action.target:
        yield "has a target, which only an attack can have. Remove it."
    if action.verb == "utility":
        yield from _unknown("grade", [action.aim], turn.rules.favours, field="aim")
    elif action.verb in ALWAYS_COMPLEX:
        if action.aim or action.verb == "cultivate":
            yield from _unknown_spheres(turn, [action.aim], field="aim")
    elif not action.event and not (action.title and action.state == "waiting"):
        yield "names no Event. Give it one, as in event: public 1."
    if action.event:
        yield from _its_event(action, by_ref.get(action.event))


def _its_event(action: Action, event: Event | None) -> Iterator[str]:
    if action.verb in ("cultivate", "utility"):
        yield "is of a kind that has no Event. Remove its event."
    elif event is None:
        yield _missing_event(action.event)
    elif action.target and (event.mover, event.target) != (action.character, action.target):
        yield f"is on Event {event.ref}, which is not their attack on its target. Remove its event."


def _event(turn: Periphery, event: Event) -> Iterator[str]:
    if event.target or event.nature == "attack":
        if not (event.mover and event.target) or event.scope != "secret" or event.state == "due":
            yield "is an attack. Give it a mover, a target and scope: secret, and never state: due."
    else:
        if not event.title:
            yield "has no title. Give it one."
        if event.state == "over":
            yield "is over, and only an attack is kept after its end. Remove it."
        if event.nature != "ordinary" and event.weeks_left is None:
            yield "is judged at a deadline, and has none. Give it weeks_left."
    for person in event.circle if event.scope == "secret" else ():
        if not events.lead(turn, person, event):
            yield f"has {turn.name(person)} in its circle, who has no lead on it. Add the lead."


def _lead(lead: Lead, event: Event | None) -> Iterator[str]:
    if event is None:
        yield _missing_event(lead.event)
    elif event.scope == "public":
        yield f"is on Event {event.ref}, which everyone knows of. Remove the lead."
    elif lead.character not in event.circle:
        yield f"is on Event {event.ref}. Add them to its circle."


def _reviews(turn: Periphery) -> Iterator[str]:
    asked = {review.key(): review for review, _ in turn.waiting(Review)}
    for action in turn.all(Action):
        awaits = action.state == "waiting" or action.new_frame
        if awaits and not asked.pop(Review.of(action).key(), None):
            yield f"{_named(turn, action)} would wait for ever. Add its review under waiting."
    for review in asked.values():
        yield f"{_named(turn, review)} is of no action that awaits it. Add that, or remove this."


def _endings(turn: Periphery) -> Iterator[str]:
    asked = {ending.event for ending, _ in turn.waiting(Ending)}
    due = {event.ref for event in turn.all(Event) if event.state == "due"}
    for ref in sorted(due - asked):
        yield f"Event {ref} would wait for ever. Add its ending under waiting, or make it open."
    for ref in sorted(asked - due):
        yield f"An ending waits for {quoted(ref)}, which is no Event that is due. Remove it."


def _unknown_spheres(turn: Periphery, named: Iterable[str], field: str = "") -> Iterator[str]:
    return _unknown("sphere", named, holdings.spheres(turn), field, ", or add a sphere record")


def _unknown(
    what: str, named: Iterable[str], known: Collection[str], field: str = "", more: str = ""
) -> Iterator[str]:
    for name in named:
        if field and not name:
            yield f"has no {what} as its {field}. Choose {listed(known, 'or')}{more}."
        elif name not in known:
            yield names_unknown(what, name, known, more)


def _missing_event(ref: str) -> str:
    return f"is on {quoted(ref)}, which is no Event. Add it, or name one as in event: public 1."


def _named(turn: Periphery, record: Action | Lead | Review) -> str:
    return f"{turn.name(record.character)}'s {record.kind()} {record.number}"
