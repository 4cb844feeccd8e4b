"""+roll."""

import re

from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.rolls import commands as rolls
from influence.rulesets.v20.rules.rolls import MANNERS, Manner
from influence.rulesets.v20.services import rolling
from influence.text import arguments, names
from influence.text.screens import Fields, Screen, Span, hint, reply

_OPTION = re.compile(r"--(?!job|request)([a-z]+) ?", re.IGNORECASE)
_DIFFICULTY_AFTER_EQUALS = re.compile(r"([^=#]*)= ?([2-9]|10)(?= ?(?:$|[=#]|--))")
_HAS_A_DIFFICULTY = re.compile(r"\b(?:vs|dif)", re.IGNORECASE)
_OPTION_AFTER_DIFFICULTY = re.compile(
    rf"(\b(?:vs|dif[a-z]*)\.? ?[0-9]+),? (?:with )?({'|'.join(MANNERS)})\b", re.IGNORECASE
)
_REASON_AFTER_A_NUMBER = re.compile(r"^([^=#]*?[0-9]),? (?=(?:for|to) )", re.IGNORECASE)


def _several_switches(spelling: str, typed: str) -> tuple[str, str] | None:
    """Rewords /wp/private as --wp --private."""
    return ("", f"--{spelling.replace('/', ' --')} {typed}") if "/" in spelling else None


ROLL = Command(
    "+roll",
    "Rolls dice from your sheet, on the same engine as your orders. Switches can be combined, as "
    "in /wp/private.",
    reword=_several_switches,
)


@ROLL.switch("")
def roll(actor: Actor, typed: str) -> Screen:
    """+roll <trait> + <trait> [+ <n> Influence [in <area>]] [vs <difficulty>] [using <specialty>]
    +roll <pool>[=<names>|job <n>] [# <reason>]

    Rolls for the room to see, at difficulty 6 unless you say otherwise. A term may also be a plain
    number. Influence dice are spent as they are rolled. After an equals sign, it goes only to
    those people, or into that request. Others see the dice and the traits' names, but not each
    rating.

    To roll for a retainer who has no order this cycle, put their name and a slash first.

    Example: +roll Perception + Alertness vs 7
    Example: +roll 5 6 # forcing the door
    Example: +roll Charisma + 2 + 1 Influence in Media=Storyteller
    Example: +roll Wits + Stealth=job 1
    """
    return _roll(actor, typed)


@ROLL.switch("specialty", "spec", "s", "tens")
def specialty(actor: Actor, typed: str) -> Screen:
    """+roll/specialty <pool>

    Rolls with 10s doubled. One of the traits must have a specialty, or four dots.

    Example: +roll/specialty Manipulation + Subterfuge
    """
    return _roll(actor, typed, "specialty")


@ROLL.switch("wp", "willpower")
def willpower(actor: Actor, typed: str) -> Screen:
    """+roll/wp <pool>

    Adds one success, which no 1 cancels. The roll says that you spent Willpower; mark the point
    off yourself.

    Example: +roll/wp Wits + Alertness
    """
    return _roll(actor, typed, "willpower")


@ROLL.switch("soak")
def soak(actor: Actor, typed: str) -> Screen:
    """+roll/soak <pool>

    Rolls to soak: 1s cancel nothing, and it cannot botch.

    Example: +roll/soak Stamina + 1
    """
    return _roll(actor, typed, "soak")


@ROLL.switch("damage", "dmg")
def damage(actor: Actor, typed: str) -> Screen:
    """+roll/damage <pool>

    Rolls damage: 1s cancel nothing, and it cannot botch.

    Example: +roll/damage Strength + 2
    """
    return _roll(actor, typed, "damage")


@ROLL.switch("private", "secret")
def private(actor: Actor, typed: str) -> Screen:
    """+roll/private <pool>[=<names>]

    Shows the roll only to you and anyone that you name. Storytellers can find it in the log.

    Example: +roll/private Wits + Alertness
    """
    return _roll(actor, typed, "private")


ROLL.switch("log", "history")(rolls.log)


def _roll(actor: Actor, typed: str, *switches: Manner) -> Screen:
    bare = _DIFFICULTY_AFTER_EQUALS.match(typed)
    if bare and not _HAS_A_DIFFICULTY.search(bare[1]):
        typed = f"{bare[1]} vs {bare[2]}{typed[bare.end() :]}"
    head, mark, reason = _REASON_AFTER_A_NUMBER.sub(r"\1 # ", typed).partition("# ")
    head = _OPTION_AFTER_DIFFICULTY.sub(r"\1 --\2", head)
    options = _OPTION.findall(head[:1000])
    manners = {*switches, *(names.pick(o, MANNERS, "A roll has no option") for o in options)}
    typed = _OPTION.sub("", head) + mark + reason
    pool, occasion = rolls.pool_and_occasion(typed, private="private" in manners)
    done = rolling.roll(actor, arguments.required(pool, "Say what to roll."), manners, occasion)
    using = f", using {done.asked.specialty}" if done.asked.specialty else ""
    result = Span(done.result, "good" if done.score > 0 else "bad")
    left = f" Influence dice left: {done.left.total}." if done.left else ""
    return reply(
        Fields([("Pool", f"{done.asked.hand}{using}"), ("Roll", result)]),
        hint(f"Shown to {done.audience}.{left}"),
    )
