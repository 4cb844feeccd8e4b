"""+roll."""

import re

from influence.actor import Actor
from influence.dice.wording import told
from influence.dispatch import Command
from influence.rulesets.v20.services import rolling
from influence.text import arguments
from influence.text.screens import Fields, Screen, Span, hint, reply

ROLL = Command("+roll", "Rolls dice from your sheet, on the same engine as your orders.")

_REQUEST = re.compile(r"(?:(?:job|request|req) ?)?#?([0-9]{1,9})", re.IGNORECASE)
_MOST_READERS = 20


@ROLL.switch("")
def roll(actor: Actor, typed: str) -> Screen:
    """+roll <trait> + <trait> [+ <n> Influence [in <area>]] [vs <difficulty>] [using <specialty>]
    +roll <pool>=<names>|job <n>

    Rolls for the room to see, at difficulty 6 unless you say otherwise. A term may also be a plain
    number. Influence dice are spent as they are rolled. After an equals sign, it goes only to
    those people, or into that request. Others see the dice and the traits' names, but not each
    rating.

    To roll for a retainer who has no order this cycle, put their name and a slash first.

    Example: +roll Perception + Alertness vs 7
    Example: +roll Charisma + 2 + 1 Influence in Media=Storyteller
    Example: +roll Wits + Stealth=job 1
    """
    return _roll(actor, typed, special=False)


@ROLL.switch("specialty", "spec", "s", "tens")
def specialty(actor: Actor, typed: str) -> Screen:
    """+roll/specialty <pool>

    Rolls with 10s doubled. One of the traits must have a specialty, or four dots.

    Example: +roll/specialty Manipulation + Subterfuge
    """
    return _roll(actor, typed, special=True)


@ROLL.switch("private", "secret")
def private(actor: Actor, typed: str) -> Screen:
    """+roll/private <pool>[=<names>]

    Rolls for your eyes only, and those of anyone that you name.

    Example: +roll/private Wits + Alertness
    """
    return _roll(actor, typed if "=" in typed else f"{typed}=me", special=False)


def _roll(actor: Actor, typed: str, *, special: bool) -> Screen:
    pool, equals, audience = typed.partition("=")
    done = rolling.roll(actor, pool, special=special, to=_audience(audience) if equals else None)
    using = f", using {done.asked.specialty}" if done.asked.specialty else ""
    result = Span(told(done.roll), "good" if done.roll.score > 0 else "bad")
    left = f" Influence dice left: {done.left.total}." if done.left else ""
    return reply(
        Fields([("Pool", f"{done.asked.hand}{using}"), ("Roll", result)]),
        hint(f"Shown to {done.audience}.{left}"),
    )


def _audience(typed: str) -> rolling.Audience:
    if request := _REQUEST.fullmatch(typed.strip()):
        return int(request[1])
    readers = arguments.items(arguments.required(typed, "Say who is to see it."))
    if len(readers) > _MOST_READERS:
        raise arguments.UsageError(f"A roll goes to at most {_MOST_READERS} people.")
    return readers
