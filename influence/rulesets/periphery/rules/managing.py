"""Placing starting points, and changing actions that have begun."""

from collections import Counter
from dataclasses import replace

from influence.cycles.seam import Person
from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings, review, rolls
from influence.rulesets.periphery.rules.state import RULESET, Action, Event, Periphery, Review
from influence.text.arguments import UsageError, number_between
from influence.text.screens import Quote
from influence.text.words import listed


def _has_points_to_place(turn: Periphery) -> bool:
    has_begun = holdings.standing(turn, turn.actor).points
    return not has_begun and holdings.starting_points(turn, turn.actor) > 0


@RULESET.verb("begin", able=_has_points_to_place)
def begin(turn: Periphery, *, sphere: list[str], points: list[int]) -> None:
    """+influence/add begin <sphere> <points>[, <sphere> <points> ...]

    Places all your starting points, once. They come from your ratings, up to what your Base holds,
    so wait until a storyteller has set those.

    Example: +influence/add begin Crime 1, Finance 1
    """
    standing = holdings.standing(turn, turn.actor)
    if standing.points:
        raise Refusal("You have had your starting points. Cultivate to gain more.")
    placed = Counter[str]()
    for name, count in zip(sphere, points, strict=True):
        placed[name] += count
    due = holdings.starting_points(turn, turn.actor)
    if not due:
        raise Refusal("Your Base holds nothing, so you start with no points. Ask a storyteller.")
    if placed.total() != due:
        raise UsageError(f"You have {holdings.points(due)} to place, and that is {placed.total()}.")
    turn.put(replace(standing, points=dict(placed)))
    turn.tell(turn.actor, f"You begin with {listed(f'{s} {n}' for s, n in placed.items())}")


@RULESET.verb("mobilize", "mobilise")
def mobilize(turn: Periphery, *, action: Action, points: int) -> None:
    """+influence/add mobilize <action> <points>

    Sets more free points aside for a running action. They are mobilised as the week ends.

    Example: +influence/add mobilize 1 1
    """
    _require_running(action)
    holdings.require_free(turn, action.sphere, points)
    action = turn.put(replace(action, wanted=action.wanted + points))
    pool = rolls.mobilising(turn, action, _penalty(turn))
    turn.odds(rolls.described(pool), rolls.chances(pool, action.wanted - action.mobilised))
    turn.say(f"Action {action.number} now wants {action.wanted}, and has {action.mobilised}.")


@RULESET.verb("demobilize", "demobilise", "stop")
def demobilize(turn: Periphery, *, action: Action, points: int | str = "all") -> None:
    """+influence/add demobilize <action> [<points>|all]

    Frees some of an action's points at once, or ends it. What it has banked ends with it.

    Example: +influence/add demobilize 1
    """
    if action.state == "spent":
        raise Refusal("That favour has been rolled. Its points come back as the week ends.")
    size = action.wanted + action.moving
    freed = size if points == "all" else number_between(str(points), "the points", 1, size)
    moving = max(0, action.moving - freed)
    left = size - freed
    source = action.source if moving else 0
    holdings.keep(turn, replace(action, wanted=left - moving, moving=moving, source=source))
    outcome = f"It keeps {holdings.points(left)}." if left else "It has ended."
    turn.say(f"{events.action_heading(turn, action)}. {outcome}")


@RULESET.verb("retask")
def retask(turn: Periphery, *, from_action: Action, to_action: Action, points: int) -> None:
    """+influence/add retask <from action> <to action> <points>

    Moves mobilised points between two actions in one sphere. That takes an easier mobilisation
    roll as the week ends, and they work where they are until they move.

    Example: +influence/add retask 1 2 1
    """
    source, action = _require_running(from_action), _require_running(to_action)
    if source == action:
        raise Refusal("That is one action twice. Name another to move the points to.")
    if action.moving and action.source != source.number:
        raise Refusal(f"Action {action.number} still awaits points from {action.source}. Wait.")
    holdings.require_movable(turn, source, action.sphere, points)
    action = turn.put(replace(action, source=source.number, moving=action.moving + points))
    pool = rolls.mobilising(turn, action, _penalty(turn) + turn.rules.difficulty.retask)
    turn.odds(rolls.described(pool), rolls.chances(pool, action.moving))
    turn.say(
        f"As the week ends you roll to move {holdings.points(action.moving)} "
        f"from action {source.number} to action {action.number}."
    )


@RULESET.verb("frame")
def frame(turn: Periphery, *, action: Action) -> None:
    """+influence/add frame <action>[: <new frame>]

    Shows an action's Frame, or gives it a new one. It runs on under the old one until a
    storyteller approves, unless that has gone stale.

    Example: +influence/add frame 1: The harbor is this city's last chance.
    """
    if not turn.text:
        turn.say(events.action_heading(turn, action), Quote(action.frame))
        return
    if action.state == "spent":
        raise Refusal("That favour has been rolled. Ask for another with utility.")
    turn.cancel(Review.of(action))
    action = replace(action, revision=action.revision + 1)
    if action.state == "waiting":
        review.ask(turn, turn.put(review.with_frame(action, turn.text)))
    elif turn.rules.approve_frames or action.stale:
        review.ask(turn, turn.put(replace(action, new_frame=turn.text)))
    else:
        turn.put(review.with_frame(action, turn.text))
        turn.say(f"Action {action.number} has its new Frame.")
        return
    turn.say(f"The new Frame for action {action.number} waits for a storyteller.")


@RULESET.verb("share")
def share(turn: Periphery, *, event: Event, character: Person) -> None:
    """+influence/add share <event> with <character>

    Lets someone in on a secret Event, so that they can boost or block it.

    Example: +influence/add share A with Odile
    """
    if event.scope == "public":
        raise Refusal("Everyone knows of that Event already.")
    turn.make_final()  # an undo that worked would show that they knew of it already
    events.let_in(turn, event, character, turn.name(turn.actor))
    turn.say(f"You tell {turn.name(character)} of {events.title(turn, turn.actor, event)}.")


def _require_running(action: Action) -> Action:
    if action.state != "running":
        raise Refusal(f"Action {action.number} is {action.state}. Name one that is running.")
    return action


def _penalty(turn: Periphery) -> int:
    return rolls.penalty(turn, turn.all(Action, turn.actor))
