"""+influence: brokering, hiring, scene dice and odds."""

import re

from influence.actor import Actor
from influence.cycles.commands import INFLUENCE
from influence.dice.wording import percent
from influence.rulesets.v20.rules import holdings, odds, phrases, pools
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import hires, loading, orders, plans, spending
from influence.text import arguments, words
from influence.text.arguments import UsageError
from influence.text.screens import GAP, Block, Fields, Screen, Table, Text, bullet, hint, reply

_DICE_AND_AREA = re.compile(r"(\S+?)(?: dice| die)?(?:[ =]+(?:to |in |into )?(.+))?", re.IGNORECASE)
_ODDS_CLAUSE = re.compile(r" (?:vs\.?|against|(?:at )?diff(?:iculty)?) ", re.IGNORECASE)
_BAR = 40


@INFLUENCE.switch("broker")
def broker(actor: Actor, typed: str) -> Screen:
    """+influence/broker <dice> <area>

    Rolls Power Brokering, at once, to tie some of your Influence dice to an area that is not
    yours, for this cycle. You get one try a cycle, at difficulty 3 plus the dice.

    Example: +influence/broker 1 Law Enforcement
    """
    parts = _DICE_AND_AREA.fullmatch(typed[:200])
    if not parts or not parts[2]:
        raise UsageError("Say how many dice, and to which area.")
    return reply(
        *screens.brokered(spending.broker(actor, arguments.number(parts[1], "the dice"), parts[2]))
    )


@INFLUENCE.switch("hire", "hires")
def hire(actor: Actor, typed: str) -> Screen:
    """+influence/hire [<name>=<kind> <level>[, <area>[, <expertise>]]]

    Hires a contact, ally, spy or backup for this cycle, on your Resources. On its own, it shows
    what you can afford and whom you have.

    Example: +influence/hire
    Example: +influence/hire Vinnie=contact 2, Underworld
    """
    if not typed:
        outlook, kept = orders.reading(actor), hires.renewing(actor)
        current = (
            bullet(hires.told(each) + "; renews" * (each.id in kept))
            for each in hires.current(outlook)
        )
        return reply(holdings.hire_options_told(outlook.me, outlook.world.rules), *current)
    cycle, new = hires.hire(
        actor, *arguments.split(typed, "=", "Give a name, an equals sign, and what to hire.")
    )
    return reply(
        f"Hired for {cycle}: {hires.told(new)}.",
        hint(f"It ends with the cycle unless you type +influence/renew {new.name}"),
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
    parts = _DICE_AND_AREA.fullmatch(what[:200])
    dice = arguments.number(parts[1] if parts else what, "the dice")
    area, left = spending.use(actor, dice, (parts and parts[2]) or "", how)
    where, spare = f" in {area}" if area else "", left.free + left.brokered
    return reply(f"You spend {words.dice(dice)} of Influence{where}, and have {spare} left.")


@INFLUENCE.switch("odds")
def chances(actor: Actor, typed: str) -> Screen:
    """+influence/odds <n>|<asset>|<dice> dice [vs <difficulty>] [vs <defence>]

    Gives the exact chances for one of your orders or assets. A defence is one that you imagine,
    such as "spy 4" or "8 dice": this knows nothing of what really stands in your way.

    Example: +influence/odds 1
    Example: +influence/odds Owl vs spy 4
    Example: +influence/odds 8 dice vs 7
    """
    subject, *clauses = _ODDS_CLAUSE.split(
        " ".join(arguments.required(typed, "Say which order.")[:300].split())
    )
    rules, asset, title = loading.rules(), None, subject
    difficulty, stealth = rules.numbers.difficulty, True
    hand = odds.dice_named(subject)
    if hand is None:
        outlook = orders.reading(actor)
        if (number := arguments.as_number(subject)) is not None:
            order = plans.given(outlook.book.get(number))
            asset, hand = outlook.world.assets[order.asset], pools.order_hand(outlook.world, order)
            title, difficulty = phrased(order, asset.name), pools.stated_difficulty(order, rules)
            stealth = order.action != "attack"
        else:
            asset = phrases.own_asset(outlook.world, outlook.me.id, subject)
            hand, title = (
                pools.own_hand(outlook.world, asset, pools.actions_of(asset, rules)[0]),
                asset.name,
            )
    defence = None
    for clause in clauses:
        if arguments.as_number(clause) is None:
            defence = odds.defence_named(clause, rules)
        else:
            difficulty = arguments.number_between(clause, "the difficulty", 2, 10)

    mine = hand.against(difficulty, rules)
    rows, against = list(odds.alone(mine)), []
    if defence:
        mine, theirs = odds.opposed((hand, asset), defence, difficulty, rules, stealth=stealth)
        rows = list(odds.against(mine, theirs, rules))
        against = [("Against", f"{words.dice(theirs.dice)} at difficulty {theirs.difficulty}")]
    pool = f"{hand} at difficulty {mine.difficulty}{', 10s doubled' * mine.tens_doubled}"
    table = Table(
        ("", "", ""), [(what, percent(p).rjust(6), "#" * round(p * _BAR)) for what, p in rows]
    )
    blocks: list[Block] = [Fields([("Pool", pool), *against]), GAP, table]
    blocks += [] if defence else [GAP, Text("That is with no one in the way.", "hint")]
    return Screen(blocks, f"The odds: {title}")
