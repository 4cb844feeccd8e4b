"""Asking an organisation for something."""

from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.backing.rules import attempts, catalogue, rarities
from influence.rulesets.backing.rules.state import RULESET, TOP, Backing, Request, Standing
from influence.text import names, words
from influence.text.arguments import UsageError, number_between

_MOST_WAITING = 10


@RULESET.verb("requisition", "request")
def requisition(turn: Backing, typed: str) -> None:
    """+influence/add requisition [<organisation>/]<background>[:<of what>] <dots>: <purpose>

    Asks an organisation that backs you for something, and rolls at once. If no one has yet said
    how rare it is there, a storyteller is asked first. Every request, granted or not, can add to
    your history, which makes the next one harder.

    Example: +influence/add requisition Guild/Resources 2: Wagons for the road north.
    """
    asked, _, dots = typed.rpartition(" ")
    where, _, what = asked.rpartition("/")
    if not what:
        raise UsageError("Say what you want, and how many dots of it.")
    request = Request(
        character=turn.actor,
        organisation=catalogue.own_organisation(turn, where.strip()),
        what=catalogue.thing(turn, what),
        dots=number_between(dots, "the dots", 1, TOP),
        purpose=turn.text,
    )
    rarity = rarities.on_file(turn, request.organisation, request.what)
    attempts.check(turn, request, rarity)
    if rarity:
        attempts.make(turn, request, rarity)
    else:
        _refer(turn, request)


@RULESET.verb("cancel")
def cancel(turn: Backing, typed: str) -> None:
    """+influence/add cancel [<request>]

    Takes back a request that still waits for a storyteller, or all of them.

    Example: +influence/add cancel
    """
    waiting = turn.all(Request, turn.actor)
    if not waiting:
        raise Refusal("You have no request waiting. One that has been rolled cannot be undone.")
    if typed:
        by_name = {str(r): r for r in waiting}
        by_thing = {f"{r.what} in {r.organisation}": r for r in waiting}
        fix = "+influence lists them."
        waiting = [names.pick(typed, by_name | by_thing, "You have no request for", fix)]
    for request in waiting:
        turn.drop(request)
        rarities.ask(turn, request.organisation, request.what)
    turn.say(f"Taken back: {words.listed(map(str, waiting))}.")


@RULESET.every("week")
def decay(turn: Backing) -> None:
    for standing in turn.all(Standing):
        turn.put(replace(standing, history=max(0, standing.history - standing.backing), refused=()))


def _refer(turn: Backing, request: Request) -> None:
    turn.put(request)
    if len(turn.all(Request, turn.actor)) > _MOST_WAITING:
        raise Refusal(f"You have {_MOST_WAITING} requests waiting already. Wait, or use cancel.")
    rarities.ask(turn, request.organisation, request.what)
    turn.say(
        f"{request} waits for a storyteller to say how rare that is. Then it is rolled at once."
    )
