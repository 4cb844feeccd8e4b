"""The parts of +roll that every ruleset's shares: its audience, its reason and its log."""

import re

from influence.core import config, limits
from influence.core.actor import Actor
from influence.rolls import services
from influence.rolls.services import Occasion
from influence.text import arguments, times
from influence.text.names import quoted
from influence.text.screens import Fields, Screen, reply

_REASON = re.compile(r"#(?![0-9]+\b)")
_REQUEST = re.compile(r"(?:(?:job|request|req) ?)?#?([0-9]{1,9})", re.IGNORECASE)
_AS_AN_OPTION = re.compile(r"--(?:job|request)[ =]*#?([0-9]{1,9})", re.IGNORECASE)
_MOST_READERS = 20
_LONGEST_REASON = 100


def pool_and_occasion(typed: str, *, private: bool = False) -> tuple[str, Occasion]:
    """Splits "<pool>[=<names>|job <n>] [# <reason>]". The last two may come either way round."""
    typed = _AS_AN_OPTION.sub(r"=job \1", limits.within(typed, 1000, "The roll"))
    head, *reasons = _REASON.split(typed, maxsplit=1)
    pool, equals, audience = head.partition("=")
    reason = "".join(reasons)
    if not equals:
        reason, equals, audience = reason.partition("=")
    reason = limits.within(" ".join(reason.split()), _LONGEST_REASON, "The reason")
    if not equals:
        return pool, Occasion([] if private else None, reason)
    if request := _REQUEST.fullmatch(audience.strip()):
        return pool, Occasion(int(request[1]), reason)
    readers = arguments.few(arguments.required(audience, "Say who is to see it."))
    if len(readers) > _MOST_READERS:
        raise arguments.UsageError(f"A roll goes to at most {_MOST_READERS} people.")
    return pool, Occasion(readers, reason)


def log(actor: Actor, typed: str) -> Screen:
    """+roll/log [<character>]

    Lists the latest 20 rolls that you made or saw, or only one person's. A storyteller who names
    someone sees their private rolls too, and that look is logged.

    Example: +roll/log
    """
    rows = [
        (
            f"{roll.at.astimezone(config.zone()):%H:%M} {times.local_day(roll.at, config.zone())}",
            f"{roll.roller_name} rolled {roll.pool}: {roll.result}."
            + (f" Shown to {roll.audience}." if roll.audience else "")
            + (f" Reason: {quoted(roll.reason)}" if roll.reason else ""),
        )
        for roll in services.log(actor, typed)
    ]
    if not rows:
        return reply(f"There are no such rolls. Each is kept for {services.KEPT_DAYS} days.")
    return Screen([Fields(rows)], "Rolls")
