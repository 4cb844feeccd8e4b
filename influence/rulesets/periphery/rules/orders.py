"""Beginning an action."""

from dataclasses import replace
from typing import Any

from influence.core import limits
from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings, review, rolls
from influence.rulesets.periphery.rules.state import (
    ALWAYS_COMPLEX,
    RULESET,
    Action,
    Event,
    Periphery,
    Verb,
)
from influence.text.marks import mention
from influence.text.words import listed, sentence


@RULESET.verb("boost")
def boost(turn: Periphery, *, event: Event, **stake: Any) -> None:
    """+influence/add boost <event> [<sphere>] <points> [from:<source>]: <frame>

    Pushes an Event towards its goal, week after week. With from:, the points are retasked from
    another of your actions.

    Example: +influence/add boost 1 Politics 2: The harbor means jobs.
    """
    _push(turn, _draft(turn, "boost", **stake), event)


@RULESET.verb("block")
def block(turn: Periphery, *, event: Event, **stake: Any) -> None:
    """+influence/add block <event> [<sphere>] <points> [from:<source>]: <frame>

    Holds an Event back, week after week. An attack is an Event too.

    Example: +influence/add block 1 Labor 2: The jobs will go to outsiders.
    """
    _push(turn, _draft(turn, "block", **stake), event)


@RULESET.verb("attack")
def attack(turn: Periphery, *, character: Person, their_sphere: str = "", **stake: Any) -> None:
    """+influence/add attack <character>[/<their sphere>] [<sphere>] <points>
    [from:<source>]: <frame>

    Turns people against someone, to cost them Periphery. They learn of it once it costs them a
    point, and of you only if they trace it. It is complex, and the longer it runs the likelier it
    is to backfire.

    Example: +influence/add attack Marlowe/Politics Media 2: He was paid for that vote.
    """
    target = character
    if target == turn.actor:
        raise Refusal("You cannot attack yourself. Name someone else.")
    for other in turn.all(Action, turn.actor):
        if other.target == target:
            raise Refusal(
                f"Action {other.number} already attacks {turn.name(target)}. Add to it with "
                f"{mention(f'+influence/add mobilize {other.number} <points>')}."
            )
    _begin(turn, replace(_draft(turn, "attack", **stake), target=target, aim=their_sphere))


@RULESET.verb("cultivate", able=lambda turn: not holdings.standing(turn, turn.actor).barred)
def cultivate(turn: Periphery, *, new_sphere: str = "", **stake: Any) -> None:
    """+influence/add cultivate [<sphere>] <points> [into <new sphere>] [from:<source>]: <frame>

    Uses your friends to make more, slowly. Successes are banked towards a new point. It is complex.

    Example: +influence/add cultivate Politics 2 into Media: Every editor wants a source.
    """
    if holdings.standing(turn, turn.actor).barred:
        raise Refusal("You failed your last upkeep, so you cannot cultivate until the next one.")
    action = _draft(turn, "cultivate", **stake)
    _begin(turn, replace(action, aim=new_sphere or action.sphere))


@RULESET.verb("utility", "favour", "favor")
def utility(turn: Periphery, *, sphere: str, points: int, grade: str = "") -> None:
    """+influence/add utility [<sphere>] <points> [basic|moderate|big]: <the favour>

    Calls in a favour, rolled as soon as a storyteller has graded it. Its points are busy until the
    week ends, and any 1 makes your next upkeep harder.

    Example: +influence/add utility Media 1 moderate: Hold the story for a day.
    """
    action = _draft(turn, "utility", sphere, points)
    _begin(turn, replace(action, aim=grade or next(iter(turn.rules.favours))))


@RULESET.verb("event")
def event(turn: Periphery, *, title: str, **stake: Any) -> None:
    """+influence/add event <title> [<sphere>] <points> [from:<source>]: <frame>

    Starts an Event, with you as its Prime Mover and a first Boost. A storyteller sets its goal, and
    whether it is public.

    Example: +influence/add event A Night Market Labor 2: The docks are dead after six.
    """
    action = _draft(turn, "boost", **stake)
    _begin(turn, replace(action, title=limits.one_line(title, limits.NAME_LENGTH, "The title")))


def _push(turn: Periphery, action: Action, aimed_at: Event) -> None:
    if aimed_at.state != "open":
        name = events.title(turn, turn.actor, aimed_at)
        raise Refusal(sentence(f"{name} has run its course. Choose another Event."))
    _begin(turn, replace(action, event=aimed_at.ref))


def _draft(
    turn: Periphery, verb: Verb, sphere: str, points: int, source: Action | None = None
) -> Action:
    number = turn.number(turn.actor, "action", taken=lambda n: turn.get(Action, turn.actor, n))
    return Action(
        character=turn.actor,
        number=number,
        verb=verb,
        sphere=sphere,
        frame=turn.text,
        state="waiting",
        complex=verb in ALWAYS_COMPLEX,
        wanted=0 if source else points,
        source=source.number if source else 0,
        moving=points if source else 0,
    )


def _begin(turn: Periphery, action: Action) -> None:
    size = action.wanted + action.moving
    if source := turn.get(Action, turn.actor, action.source):
        holdings.require_movable(turn, source, action.sphere, size)
    else:
        holdings.require_free(turn, action.sphere, size)
    turn.put(action)
    penalty = rolls.penalty(turn, map(_as_if_approved, turn.all(Action, turn.actor)))
    _show_odds(turn, replace(action, mobilised=size), penalty)
    retasked = f", retasked from action {action.source}" if source else ""
    rows = [Row("Uses", f"{holdings.points(size)} of {action.sphere}{retasked}")]
    if penalty:
        rows.append(Row("Multitasking", f"+{penalty} to your difficulties, and upkeep", "warn"))
    if turn.rules.approve_frames or action.title or action.verb == "utility":
        review.ask(turn, action)
        then = "it is rolled at once" if action.verb == "utility" else "it rolls as each week ends"
        rows.append(Row("Next", f"A storyteller reads it, and then {then}."))
    else:
        review.start(turn, action)
        turn.undone_by(f"demobilize {action.number}")  # others may join its Event unseen
        rows.append(Row("Next", "It rolls as each week ends."))
    turn.tell(turn.actor, events.action_heading(turn, action), *rows, prose=action.frame)


def _as_if_approved(action: Action) -> Action:
    return replace(action, state="running") if action.state == "waiting" else action


def _show_odds(turn: Periphery, action: Action, penalty: int) -> None:
    if action.verb != "utility":
        easier = turn.rules.difficulty.retask if action.source else 0
        first = rolls.mobilising(turn, action, penalty + easier)
        traits = listed(rolls.traits_for(turn, turn.actor, "mobilise"))
        words = f"To mobilise, {rolls.described(first)} ({traits})"
        turn.odds(words, rolls.chances(first, action.mobilised))
    then = rolls.acting(turn, action, penalty)
    marks = [turn.rules.successes_per_point] if action.verb == "cultivate" else []
    unseen = ", before any defence and not against a Base" if action.target else ""
    turn.odds(f"At full strength, {rolls.described(then)}{unseen}", rolls.chances(then, *marks))
