"""Placing starting points, and changing actions that have begun."""

import re
from collections import Counter
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings, reading, review, rolls
from influence.rulesets.periphery.rules.state import RULESET, Action, Periphery, Review
from influence.text import names
from influence.text.arguments import UsageError, number_between
from influence.text.screens import Quote
from influence.text.words import listed


@RULESET.verb("begin", able=lambda turn: not holdings.standing(turn, turn.actor).points)
def begin(turn: Periphery, typed: str) -> None:
    """+influence/add begin <sphere> <points>[, <sphere> <points> ...]

    Places all your starting points, once. They come from your ratings, up to what your Base holds,
    so wait until a storyteller has set those.

    Example: +influence/add begin Crime 1, Finance 1
    """
    standing = holdings.standing(turn, turn.actor)
    if standing.points:
        raise Refusal("You have had your starting points. Cultivate to gain more.")
    known, placed = holdings.known_spheres(turn, turn.actor), Counter[str]()
    if typed[:1].isdecimal():
        typed = re.sub(r"(\d+)([^\d,]+)", r"\2 \1", typed)  # "3 Crime" is "Crime 3"
    for name, count in re.findall(r"([^\d,]+)(\d*)", typed):
        if name := name.strip().removeprefix("and "):
            sphere = names.pick_name(name, known, "You know of no sphere")
            placed[sphere] += number_between(count, f"the points in {sphere}", 1, reading.MOST)
    due = holdings.starting_points(turn, turn.actor)
    if not due:
        raise Refusal("Your Base holds nothing, so you start with no points. Ask a storyteller.")
    if placed.total() != due:
        raise UsageError(f"You have {holdings.points(due)} to place, and that is {placed.total()}.")
    turn.put(replace(standing, points=dict(placed)))
    turn.tell(turn.actor, f"You begin with {listed(f'{s} {n}' for s, n in placed.items())}")


@RULESET.verb("mobilize", "mobilise")
def mobilize(turn: Periphery, typed: str) -> None:
    """+influence/add mobilize <action> <points>

    Sets more free points aside for a running action. They are mobilised as the week ends.

    Example: +influence/add mobilize 1 1
    """
    number, _, count = typed.partition(" ")
    action = _running(turn, number)
    more = number_between(count, "the points", 1, reading.MOST)
    holdings.require_free(turn, action.sphere, more)
    action = turn.put(replace(action, wanted=action.wanted + more))
    pool = rolls.mobilising(turn, action, _penalty(turn))
    turn.odds(rolls.described(pool), rolls.chances(pool, action.wanted - action.mobilised))
    turn.say(f"Action {action.number} now wants {action.wanted}, and has {action.mobilised}.")


@RULESET.verb("demobilize", "demobilise", "stop")
def demobilize(turn: Periphery, typed: str) -> None:
    """+influence/add demobilize <action> [<points>]

    Frees some of an action's points at once, or ends it. What it has banked ends with it.

    Example: +influence/add demobilize 1
    """
    number, _, count = typed.partition(" ")
    action = reading.own_action(turn, number)
    if action.state == "spent":
        raise Refusal("That favour has been rolled. Its points come back as the week ends.")
    size = action.wanted + action.moving
    freed = size if count in ("", "all") else number_between(count, "the points", 1, size)
    moving = max(0, action.moving - freed)
    left = size - freed
    source = action.source if moving else 0
    holdings.keep(turn, replace(action, wanted=left - moving, moving=moving, source=source))
    outcome = f"It keeps {holdings.points(left)}." if left else "It has ended."
    turn.say(f"{events.action_heading(turn, action)}. {outcome}")


@RULESET.verb("retask")
def retask(turn: Periphery, typed: str) -> None:
    """+influence/add retask <from action> <to action> <points>

    Moves mobilised points between two actions in one sphere. That takes an easier mobilisation
    roll as the week ends, and they work where they are until they move.

    Example: +influence/add retask 1 2 1
    """
    words = [word for word in typed.split() if word.lower() not in ("from", "to", "points")]
    if len(words) != 3:
        raise UsageError("Give two of your actions, and how many points.")
    source, action = _running(turn, words[0]), _running(turn, words[1])
    if source == action:
        raise Refusal("That is one action twice. Name another to move the points to.")
    if action.moving and action.source != source.number:
        raise Refusal(f"Action {action.number} still awaits points from {action.source}. Wait.")
    count = number_between(words[2], "the points", 1, reading.MOST)
    holdings.require_movable(turn, source, action.sphere, count)
    action = turn.put(replace(action, source=source.number, moving=action.moving + count))
    pool = rolls.mobilising(turn, action, _penalty(turn) + turn.rules.difficulty.retask)
    turn.odds(rolls.described(pool), rolls.chances(pool, action.moving))
    turn.say(
        f"As the week ends you roll to move {holdings.points(action.moving)} "
        f"from action {source.number} to action {action.number}."
    )


@RULESET.verb("frame")
def frame(turn: Periphery, typed: str) -> None:
    """+influence/add frame <action>[: <new frame>]

    Shows an action's Frame, or gives it a new one. It runs on under the old one until a
    storyteller approves, unless that has gone stale.

    Example: +influence/add frame 1: The harbor is this city's last chance.
    """
    action = reading.own_action(turn, typed)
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
def share(turn: Periphery, typed: str) -> None:
    """+influence/add share <event> with <character>

    Lets someone in on a secret Event, so that they can boost or block it.

    Example: +influence/add share A with Odile
    """
    which, found, name = typed.rpartition(" with ")
    if not found:
        which, _, name = typed.partition(" ")
    event = events.find(turn, which)
    if event.scope == "public":
        raise Refusal("Everyone knows of that Event already.")
    if not name:
        raise UsageError("Say whom to tell.")
    turn.make_final()  # an undo that worked would show that they knew of it already
    events.let_in(turn, event, friend := turn.find(name), turn.name(turn.actor))
    turn.say(f"You tell {turn.name(friend)} of {events.title(turn, turn.actor, event)}.")


def _running(turn: Periphery, typed: str) -> Action:
    action = reading.own_action(turn, typed)
    if action.state != "running":
        raise Refusal(f"Action {action.number} is {action.state}. Name one that is running.")
    return action


def _penalty(turn: Periphery) -> int:
    return rolls.penalty(turn, turn.all(Action, turn.actor))
