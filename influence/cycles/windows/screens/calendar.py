"""The calendar, and where a cycle stands."""

from collections.abc import Sequence
from datetime import datetime

from influence.characters import zones
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import cycles
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Cell, Fields, Screen, Text, hint, reply
from influence.text.words import counted


def window_told(cycle: Cycle) -> str:
    first, last = cycle.window
    return f"{times.day(first)} to {times.day(last)} ({first:%m/%d/%Y} - {last:%m/%d/%Y})"


def calendar(actor: Actor, unpublished: Sequence[Cycle], last: Cycle | None) -> Screen:
    if not unpublished:
        return Screen([Text(cycles.NO_WINDOW)], "Influence cycles")
    *waiting, current = unpublished
    rows: list[tuple[str, Cell]] = [
        (
            "Open now",
            f"Cycle {current.number}" + ", on hold" * (current.held and actor.is_storyteller),
        ),
        ("Window", window_told(current)),
        ("Deadline", cycles.deadline_told(current, actor.now)),
    ]
    rows += [(f"Cycle {cycle.number}", f"Closed. {reports_due(cycle)}") for cycle in waiting[::-1]]
    if last and last.published_at:
        day = times.local_day(last.published_at, zones.of_the_reader())
        rows.append((f"Cycle {last.number}", f"Published on {day}."))
    blocks: list[Block] = [Fields(rows), GAP]
    if actor.role is Role.STAFF:
        blocks.append(
            hint(
                f"{mention('+cycle/queue')} is the desk. {mention('+cycle/resolve')} rolls; "
                f"{mention('+cycle/publish')} releases."
            )
        )
    elif actor.is_storyteller:
        blocks.append(
            hint(
                f"{mention('+cycle/queue')} lists what needs you, and {mention('+cycle/next')} "
                "takes one up."
            )
        )
    else:
        blocks.append(hint(f"{mention('+influence')} shows your orders."))
    return Screen(blocks, "Influence cycles")


def under_way(cycle: Cycle) -> Screen:
    then = "it is published" if cycle.wanted == Cycle.State.PUBLISHED else "the draft is ready"
    return reply(f"Cycle {cycle.number} is closed, and being rolled. You will be told when {then}.")


def reports_due(cycle: Cycle) -> str:
    if cycle.held or cycle.publish_at is None:
        return "Reports will follow when staff release them."
    return f"Reports are due at {cycles.moment(cycle.publish_at)}."


def unseen_yet(cycle: Cycle, now: datetime) -> str:
    if cycle.held:
        how = f"It is on hold, so reports go out only when staff use {mention('+cycle/publish')}."
    elif cycle.publish_at is None:
        how = f"Reports go out when staff use {mention('+cycle/publish')}."
    else:
        wait = times.span(max(cycle.publish_at, now) - now)
        how = (
            f"Reports go out when staff use {mention('+cycle/publish')}, or by themselves at "
            f"{cycles.moment(cycle.publish_at)} (in {wait})."
        )
    return f"Players have seen nothing yet. {how}"


def published(cycle: Cycle, owed: int) -> Screen:
    return reply(
        Text(
            f"Cycle {cycle.number} is published: its effects count, and its reports are out.",
            "good",
        ),
        hint(f"Marked as to follow: {counted(owed, 'answer')}. See {mention('+cycle/queue')}")
        if owed
        else "",
    )
