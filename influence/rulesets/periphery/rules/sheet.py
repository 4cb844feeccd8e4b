"""A character's points, actions and Events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from influence.cycles.seam import Person
from influence.dice import odds
from influence.rulesets.periphery.rules import events, holdings, rolls, upkeep
from influence.rulesets.periphery.rules.state import RULESET, Action, Periphery, Standing
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Cell, Fields, Span, Table, Text, hint
from influence.text.words import listed, percent, sentence


@RULESET.sheet
def sheet(turn: Periphery, person: Person) -> Iterator[Block]:
    """A storyteller gets it as it would be without whatever touches their own characters."""
    own, standing = person == turn.actor, holdings.standing(turn, person)
    actions = turn.all(Action, person) if own else events.seen_by_staff(turn, person)
    if standing.points:
        yield Fields(list(_totals(turn, standing if own else replace(standing, peak=0), actions)))
    else:
        due = holdings.points(holdings.starting_points(turn, person))
        yield Text(f"You have {due} to place, in {listed(holdings.known_spheres(turn, person))}.")
        yield hint(mention("+influence/add begin <sphere> <points>, <sphere> <points>"))
    if actions:
        rows = [_row(turn, a, a.number if own else at) for at, a in enumerate(actions, 1)]
        yield from (GAP, Table(("#", "Action", "Mobilised", "State"), rows))
    known = [
        (
            tag if own or event.scope == "public" else "-",
            sentence(events.title(turn, person, event)),
            events.status(event),
        )
        for tag, event in events.known_to(turn, person).items()
        if own or event.scope == "public" or turn.may_see(*event.people)
    ]
    if known:
        yield from (GAP, Table(("#", "Event", "Stands at"), known))


def _totals(
    turn: Periphery, standing: Standing, actions: Sequence[Action]
) -> Iterator[tuple[str, Cell]]:
    who, total = standing.character, sum(standing.points.values())
    beyond, penalty = holdings.periphery(turn, who), rolls.penalty(turn, actions)
    for sphere, held in standing.held.items():
        yield sphere, f"{held} ({held - holdings.set_aside(actions, sphere)} free)"
    yield "Base", f"{total - beyond} of {holdings.base_size(turn, who)}"
    yield "Periphery", str(beyond)
    if penalty:
        yield (
            "Multitasking",
            Span(f"+{penalty} to every difficulty but defence and tracing", "warn"),
        )
    when = times.day(upkeep.next_day(turn))
    if beyond:
        pool, working = upkeep.pool(turn, replace(standing, peak=max(standing.peak, penalty)))
        holds = percent(odds.between(odds.score_chances(pool), 1))
        yield "Upkeep", f"After {when}: {rolls.described(pool)} ({working}), {holds} to hold"
    if standing.barred:
        yield "Cultivate", Span(f"Barred until after {when}", "bad")


def _row(turn: Periphery, action: Action, number: int) -> list[Cell]:
    size = f"{action.mobilised} of {action.wanted + action.moving} {action.sphere}"
    return [str(number), sentence(events.summary(turn, action)), size, _state(turn, action)]


def _state(turn: Periphery, action: Action) -> Cell:
    if action.state == "waiting":
        return "with a storyteller"
    if action.state == "spent":
        return "busy this week"
    if action.stale and not action.new_frame:
        return Span("needs a fresh Frame", "warn")
    notes = {
        "complex" if action.complex else "simple": True,
        "paused": not rolls.counts(turn, action) or action.stale,
        f"{action.banked} banked": action.banked,
        f"retasking {action.moving}": action.moving,
        "new Frame sent": action.new_frame,
    }
    return ", ".join(note for note, applies in notes.items() if applies)
