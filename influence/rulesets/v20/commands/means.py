"""+influence: brokering, hiring, scene dice and odds."""

import re

from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.rulesets.v20.rules import hiring, holdings
from influence.rulesets.v20.screens import odds as odds_screens
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import hires, odds, orders, spending
from influence.text import arguments, words
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.screens import Screen, bullet, hint, reply

INFLUENCE = Command("+influence")

_DICE_AND_AREA = re.compile(r"(\S+?)(?: dice| die)?(?:[ =]+(?:to |in |into )?(.+))?", re.IGNORECASE)


@INFLUENCE.switch("broker")
def broker(actor: Actor, typed: str) -> Screen:
    """+influence/broker <dice> <area>

    Rolls Power Brokering, at once, to tie some of your Influence dice to an area that is not
    yours, for this cycle. You get one try a cycle, at difficulty 3 plus the dice.

    Example: +influence/broker 1 Law Enforcement
    """
    missing = "Say how many dice, and to which area."
    dice, area = _dice_and_area(arguments.required(typed, missing))
    return reply(*screens.brokered(spending.broker(actor, dice, arguments.required(area, missing))))


@INFLUENCE.switch("hire", "hires")
def hire(actor: Actor, typed: str) -> Screen:
    """+influence/hire [<name>=<kind> <level>[, <area>[, <expertise>]]]

    Hires a contact, ally, spy or backup for this cycle, on your Resources. On its own, it shows
    what you can afford and whom you have.

    Example: +influence/hire
    Example: +influence/hire Vinnie=contact 1, Underworld
    """
    if not typed:
        return _hires(actor)
    name, what = arguments.split(typed, "=", "Give a name, an equals sign, and what to hire.")
    cycle, new = hires.hire(actor, name, hiring.read_wanted(what))
    return reply(
        f"Hired for {cycle}: {hires.told(new)}.",
        hint(f"It ends with the cycle unless you use {mention(f'+influence/renew {new.name}')}"),
    )


@INFLUENCE.switch("renew")
def renew(actor: Actor, typed: str) -> Screen:
    """+influence/renew <hire>

    Keeps a hire on from cycle to cycle, as the same person, until you dismiss them. It also
    brings back one whose hire ended with the last cycle.

    Example: +influence/renew Lefty
    """
    cycle, kept = hires.renew(actor, arguments.required(typed, "Say which hire."))
    return reply(f"{kept.name} is hired for {cycle}, and for each after it while you can pay.")


@INFLUENCE.switch("dismiss")
def dismiss(actor: Actor, typed: str) -> Screen:
    """+influence/dismiss <hire>

    Ends a hire now, with any order that they had, and frees the money.

    Example: +influence/dismiss Lefty
    """
    gone, dropped = hires.dismiss(actor, arguments.required(typed, "Say which hire."))
    return reply(
        f"{gone.name} is dismissed"
        + (f", and {words.counted(dropped, 'order')} removed." if dropped else ".")
    )


@INFLUENCE.switch("use", "spend")
def use(actor: Actor, typed: str) -> Screen:
    """+influence/use [<dice> [<area>][=<how>]]

    Spends Influence dice on your own efforts in a scene, and tells the room how many. To spend
    and roll in one go, use +roll instead. Where each scene has its own dice, "new" begins one.

    Example: +influence/use
    Example: +influence/use 1 Media=A reporter keeps the doorman talking.
    """
    what, how = arguments.split_optional(typed, "=")
    if not what:
        outlook, left = spending.scene_dice(actor)
        return reply(f"For scenes: {screens.dice_left(outlook.me, left)}.")
    if what.lower() == "new":
        spending.new_scene(actor)
        return reply("A new scene: your Influence dice are fresh.")
    spent = spending.use(actor, *_dice_and_area(what), how)
    return reply(f"You spend {spent}, and have {spent.left.total} left.")


@INFLUENCE.switch("odds")
def chances(actor: Actor, typed: str) -> Screen:
    """+influence/odds <n>|<asset>|<dice> dice [vs <difficulty>] [vs <defence>]

    Gives the exact chances for one of your orders or assets. A defence is one that you imagine,
    such as "spy 4" or "8 dice": this knows nothing of what really stands in your way.

    Example: +influence/odds 1
    Example: +influence/odds Owl vs spy 4
    Example: +influence/odds 8 dice vs 7
    """
    question = arguments.required(typed, "Say which order or asset, or how many dice.")
    return odds_screens.chances(odds.chances(actor, question))


def _dice_and_area(typed: str) -> tuple[int, str]:
    parts = _DICE_AND_AREA.fullmatch(" ".join(typed[:200].split()))
    if parts is None:
        raise UsageError("Give a number of dice, then the area.")
    return arguments.number(parts[1], "the dice"), parts[2] or ""


def _hires(actor: Actor) -> Screen:
    outlook, kept = orders.reading(actor), hires.renewing(actor)
    current = [
        bullet(f"{hires.told(each)}; {'renews' if each.id in kept else 'ends with the cycle'}")
        for each in hires.current(outlook)
    ]
    how = hint(f"To hire: {mention('+influence/hire <name>=<kind> <level>, <area>, <expertise>')}")
    can_hire = holdings.hire_options(outlook.me, outlook.world.rules)
    options = holdings.hire_options_told(outlook.me, outlook.world.rules)
    return reply(options, *current, how if can_hire and not current else "")
