"""A storyteller reads a Frame or grades a favour, and the action starts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from influence.cycles.results import as_fields
from influence.cycles.seam import Person, Record, Row
from influence.rulesets.periphery.rules import events, holdings, rolls
from influence.rulesets.periphery.rules.state import (
    ALWAYS_COMPLEX,
    RULESET,
    Action,
    Event,
    Periphery,
    Review,
)
from influence.text.words import listed


def ask(turn: Periphery, action: Action) -> None:
    review = Review.of(action)
    turn.ask_staff(review, _question(turn, review), concerns=events.touched_by(turn, action))


def _question(turn: Periphery, review: Review) -> str:
    action = turn.get(Action, review.character, review.number)
    return "\n".join([*_facts(turn, action), RULESET.how_to_answer(turn, review)]) if action else ""


@RULESET.concerned
def _concerned_now(turn: Periphery, subject: Record) -> tuple[Person, ...]:
    """Others may have joined an action's Event since its question was asked."""
    if isinstance(subject, Review):
        subject = turn.get(Action, subject.character, subject.number) or subject
    return events.touched_by(turn, subject) if isinstance(subject, Action) else ()


def _answers(turn: Periphery, review: Review) -> list[str]:
    action = turn.get(Action, review.character, review.number)
    if action is None:
        return ["[approve]", "deny"]
    is_favour = action.verb == "utility"
    parts = {
        "[basic|moderate|big]": is_favour,
        "[simple|complex]": not is_favour and action.verb not in ALWAYS_COMPLEX,
        "[public|secret] <settings>": action.title,
        "[pool:<pool>]": not is_favour,
        "[defence:<ability>]": action.target,
    }
    terms = " ".join(part for part, applies in parts.items() if applies)
    return [f"[approve] {terms}[: <a note>]", "deny[: <why>]"]


@RULESET.on(Review, answers=_answers, wording=_question)
def reviewed(
    turn: Periphery,
    review: Review,
    *,
    approve: bool = False,
    deny: bool = False,
    grade: str = "",
    weight: str = "",
    pool: Sequence[str] = (),
    ability: str = "",
    **settings: Any,
) -> None:
    action = turn.get(Action, review.character, review.number)
    if action is None:
        return
    turn.concerns(action.character)
    heading = events.action_heading(turn, action)
    ruled = replace(
        action,
        complex=weight == "complex" if weight else action.complex,
        pool=tuple(pool) or action.pool,
        defence=ability or action.defence,
    )
    if deny:
        row = _deny(turn, action)
    elif action.state != "waiting":
        turn.put(with_frame(ruled, action.new_frame))
        row = Row("Frame", "The new one is approved.", "good")
    elif not all(map(turn.in_play, filter(None, (action.character, action.target)))):
        holdings.end(turn, action)
        row = Row("Ended", "Someone in it is out of play. Its points are free.", "warn")
    elif action.verb == "utility":
        _call_in(turn, replace(action, aim=grade or action.aim))
        return
    else:
        start(turn, _with_its_event(turn, ruled, settings) if action.title else ruled)
        how = "complex" if ruled.complex else "simple"
        row = Row("Approved", f"As a {how} action. It rolls as each week ends.", "good")
    turn.tell(action.character, heading, row, prose=turn.text)
    turn.say(f"{turn.name(action.character)} is told:", as_fields([row]))


def with_frame(action: Action, frame: str) -> Action:
    return replace(action, frame=frame, new_frame="", stale=False)


def start(turn: Periphery, action: Action) -> None:
    event = _attack_event(turn, action) if action.target else events.get(turn, action.event)
    if event:
        action = replace(action, event=events.involve(turn, event, action.character).ref)
    barred = action.verb == "cultivate" and holdings.standing(turn, action.character).barred
    turn.put(replace(action, state="paused" if barred else "running"))


def _facts(turn: Periphery, action: Action) -> Iterator[str]:
    who, event = turn.name(action.character), events.get(turn, action.event)
    aim = events.summary(turn, action)
    if event and not action.target:
        aim = f"{action.verb} {events.staff_title(turn, event)}"
    size = f"{holdings.points(action.wanted + action.moving)} of {action.sphere}"
    if action.new_frame:
        yield f"{who} has a new Frame to {aim}, with {size}."
        yield f"Was: {action.frame}"
    else:
        yield f"{who} would {aim}, with {size}."
    if action.target:
        points = holdings.standing(turn, action.target).held
        held = listed(
            f"{points.get(s, 0)} in {s}" for s in ([action.aim] if action.aim else points)
        )
        yield f"{turn.name(action.target)} holds {held or 'nothing'}. Could {who} know of it?"
    if action.title:
        yield f"Unless you say otherwise it is public, with a goal of {turn.rules.events.goal}."
    yield f"{'Favour' if action.verb == 'utility' else 'Frame'}: {action.new_frame or action.frame}"


def _deny(turn: Periphery, action: Action) -> Row:
    if action.state != "waiting":
        turn.put(replace(action, new_frame=""))
        return Row("Frame", "The new one is denied, and the old one stands.", "bad")
    holdings.end(turn, action)
    return Row("Denied", "Its points are free.", "bad")


def _with_its_event(turn: Periphery, action: Action, settings: dict[str, Any]) -> Action:
    draft = events.drafted(turn, action.title, action.character, **settings)
    return replace(action, title="", event=events.create(turn, draft).ref)


def _attack_event(turn: Periphery, action: Action) -> Event:
    """Stopping and starting again within a week carries on the same attack, and its risks."""
    who, target = action.character, action.target
    for event in events.known_to(turn, who).values():
        if (event.mover, event.target, event.state) == (who, target, "open"):
            return event
    draft = Event(scope="secret", number=0, nature="attack", mover=who, target=target)
    return events.create(turn, draft)


def _call_in(turn: Periphery, action: Action) -> None:
    who = action.character
    action = turn.put(replace(action, state="spent", mobilised=action.wanted))
    pool = rolls.acting(turn, action, rolls.fix_penalty(turn, who))
    roll = rolls.roll_for(turn, action, "ask a favour", pool)
    result = Row("Result", "Granted.", "good") if roll.score > 0 else Row("Result", "No.", "bad")
    rows = [Row("Roll", rolls.told(roll)), result]
    if 1 in roll.faces:
        standing = holdings.standing(turn, who)
        strain = turn.put(replace(standing, strain=standing.strain + 1)).strain
        rows.append(Row("Strain", f"A 1 came up, so your next upkeep is at +{strain}.", "warn"))
    rows.append(Row("Busy", f"{action.wanted} of {action.sphere}, until the week ends"))
    turn.tell(who, events.action_heading(turn, action), *rows, prose=turn.text)
    turn.say(f"{turn.name(who)} rolls {rolls.told(roll)}.")
    if roll.score > 0:
        brief = f"{turn.name(who)} is granted a favour in {action.sphere}. What happens?"
        turn.narrate(who, f"Your favour in {action.sphere}", f"{brief}\n{action.frame}")
