"""Asking an organisation for something."""

from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.backing.rules import attempts, catalogue, rarities
from influence.rulesets.backing.rules.state import RULESET, Backing, Request, Standing
from influence.text import names, words
from influence.text.marks import mention

_MOST_WAITING = 10


@RULESET.verb("requisition", "request")
def requisition(
    turn: Backing, *, organisation: str, background: str, dots: int, of_what: str = ""
) -> None:
    """+influence/add requisition [<organisation>/]<background>[:<of what>] <dots>[: <purpose>]

    Asks an organisation that backs you for something, and rolls at once. If no one has yet said
    how rare it is there, a storyteller is asked first. Every request, granted or not, can add to
    your history, which makes the next one harder.

    Example: +influence/add requisition Guild/Resources 2: Wagons for the road north.
    """
    request = Request(
        character=turn.actor,
        organisation=organisation,
        what=catalogue.thing(turn, background, of_what),
        dots=dots,
        purpose=turn.text,
    )
    rarity = rarities.on_file(turn, request.organisation, request.what)
    attempts.check(turn, request, rarity)
    if rarity:
        attempts.make(turn, request, rarity)
    else:
        _refer(turn, request)


@RULESET.verb("cancel")
def cancel(turn: Backing, *, request: str) -> None:
    """+influence/add cancel [<request>]

    Takes back a request that still waits for a storyteller, or all of them.

    Example: +influence/add cancel
    """
    waiting = turn.all(Request, turn.actor)
    if not waiting:
        raise Refusal("You have no request waiting. One that has been rolled cannot be undone.")
    if request:
        by_name = {str(r): r for r in waiting}
        by_thing = {f"{r.what} in {r.organisation}": r for r in waiting}
        fix = f"{mention('+influence')} lists them."
        waiting = [names.pick(request, by_name | by_thing, "You have no request for", fix)]
    turn.make_final()
    for each in waiting:
        turn.drop(each)
        rarities.ask(turn, each.organisation, each.what)
    turn.say(f"Taken back: {words.listed(map(str, waiting))}.")


@RULESET.every("week")
def decay(turn: Backing) -> None:
    for standing in turn.all(Standing):
        turn.put(replace(standing, history=max(0, standing.history - standing.backing), refused=()))


def _refer(turn: Backing, request: Request) -> None:
    if earlier := turn.get(Request, turn.actor, request.organisation, request.what):
        raise Refusal(
            f"Your request for {earlier} still waits for a storyteller. To ask for a second, say "
            f"which one, as in {request.background}:Spare. To replace it, cancel it first."
        )
    turn.put(request)
    turn.undone_by(f"cancel {request}")  # its question is shared with anyone else who asks
    if len(turn.all(Request, turn.actor)) > _MOST_WAITING:
        raise Refusal(f"You have {_MOST_WAITING} requests waiting already. Wait, or use cancel.")
    rarities.ask(turn, request.organisation, request.what)
    turn.say(
        f"{request} waits for a storyteller to say how rare that is. Then it is rolled at once."
    )
