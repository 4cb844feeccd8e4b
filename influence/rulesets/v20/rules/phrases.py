"""Reading `<asset>=<action> [<target>] [at <place>] [+<dice>] [using <expertise>][: <text>]`."""

import re
from dataclasses import replace

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import actions, aiming, pools, spelling
from influence.rulesets.v20.rules.actions import Action
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import names
from influence.text.arguments import UsageError, number_between
from influence.text.marks import mention
from influence.text.words import listed

_LONGEST_HEAD = 400
_DICE = re.compile(
    r"(?:^|(?<=[^+]))(?:\+ ?|\bwith \+?(?=[0-9]+ (?:inf|di)))([0-9]{1,6})\b"
    r"(?: inf(?:luence)?\b)?(?: dice| die)?",
    re.IGNORECASE,
)
_BAD_DICE = re.compile(r"(?:^| )(?:\+|-[0-9]+(?: |$))")
_USING = re.compile(r"(?:^| )using(?: |$)", re.IGNORECASE)
_AT = re.compile(r"(?:^| )(?:at(?: |$)|@ ?)", re.IGNORECASE)
_IN = re.compile(r"(?:^| )in ", re.IGNORECASE)
_MARK = re.compile(r"(?:^|[ ,])\(?(non-?lethal|lethal|bashing|standing)\)?$", re.IGNORECASE)
_EVERYDAY: dict[str, Action] = {
    "follow": "surveil",
    "shadow": "surveil",
    "spy on": "surveil",
    "investigate": "gather",
    "find out": "gather",
    "ask around": "gather",
    "watch": "surveil",
    "case": "scout",
    "listen": "rumors",
    "guard": "defend",
    "protect": "defend",
}
_CHANGE_ONLY = re.compile(r"$|\+|(?:using|at|lethal|bashing|standing)\b", re.IGNORECASE)


def own_asset(world: World, owner: str, typed: str, *, whose: str = "") -> Asset:
    # Later entries win, so a name means the living asset before a dead one.
    assets = sorted(world.assets_of(owner), key=lambda a: a.exists or a.state == "pending")
    options = {asset.name: asset for asset in assets if asset.state != "gone"}
    if whose:
        return names.pick(
            typed, options, f"{whose} has no asset called", f"See {mention(f'+assets {whose}')}."
        )
    return names.pick(
        typed, options, "You have no asset called", f"{mention('+assets')} lists yours."
    )


def read_order(
    world: World, directory: Directory, blank: Order, typed: str, *, editing: bool = False
) -> Order:
    """Fills in `blank`. When `editing`, it is the old order, and whatever is left out stays."""
    head, colon, text = typed.partition(":")
    head = " ".join(limits.within(head, _LONGEST_HEAD, "The part before the colon").split())
    name, equals, rest = (part.strip() for part in head.partition("="))
    if editing and not equals:
        name, rest = "", name
    elif not name or not rest:
        raise UsageError(
            "Give an asset, an equals sign, and what it should do. For whole sentences, use "
            f"{mention('+influence/submit <words>')}"
        )
    asset = own_asset(world, blank.owner, name) if name else world.assets[blank.asset]

    order = blank
    if colon:
        text = limits.within(text.strip(), limits.ORDER_TEXT_LENGTH, "The order's text")
        order = replace(order, text=text)
    if name or not _CHANGE_ONLY.match(rest):
        action, rest = _action_for(world, directory, asset, rest)
        order = Order(order.id, order.owner, asset.id, action, order.number, text=order.text)

    order, rest = _with_dice(order, rest)
    order, rest = _with_marks(order, rest)
    order, rest = _with_expertise(order, asset, rest)
    order, rest = _with_marks(order, rest)
    return aiming.settled(world, _aimed(order, rest.strip(" ,"), directory))


def picked(order: Order, typed: str) -> Order:
    """The order as one of its choices reads it, named by number or by its action."""
    if not order.choices:
        raise Refusal("That order has no readings to pick from.", code="no-question")
    named = [each for each in order.choices if each.action == actions.NAMES.get(names.fold(typed))]
    if len(named) == 1:
        return named[0].applied_to(order)
    if len(order.choices) == 1 and names.fold(typed) in ("", "y", "yes", "ok"):
        typed = "1"
    number = number_between(typed, "the choice", 1, len(order.choices))
    return order.choices[number - 1].applied_to(order)


def _action_for(world: World, directory: Directory, asset: Asset, text: str) -> tuple[Action, str]:
    able = pools.actions_of(asset, world.rules)
    first, _, rest = text.partition(" ")
    if names.fold(first) in ("guard", "protect") and "defend" not in able and "monitor" in able:
        ward = next(iter(directory.mentions(rest)), None)
        is_me = names.fold(rest).partition(" ")[0] in ("me", "myself")
        of_a_person = is_me or (ward is not None and ward.target.kind != "place")
        return "counterintel" if of_a_person and "counterintel" in able else "monitor", rest
    return leading_action(
        text, f"{asset.name} can {listed(able, 'or')}. Words for the storyteller go after a colon."
    )


def leading_action(text: str, fix: str = "") -> tuple[Action, str]:
    """The action that the text starts with, by its longest name or a prefix, and the rest."""
    words = text.replace("+", " +").strip().split(" ", 3)
    for length in range(min(3, len(words)), 0, -1):
        name = names.fold(" ".join(words[:length])).strip(".,:;!")
        if action := actions.NAMES.get(name) or _EVERYDAY.get(name):
            return action, " ".join(words[length:])
    return spelling.action(words[0], fix), " ".join(words[1:])


def _with_expertise(order: Order, asset: Asset, rest: str) -> tuple[Order, str]:
    rest, *using = _USING.split(rest, maxsplit=1)
    if not using:
        return order, rest
    typed, *place = (part.strip(" ,") for part in _AT.split(using[0], maxsplit=1))
    if not typed:
        raise UsageError('Name an expertise after "using".')
    expertise = "" if names.fold(typed) == "none" else spelling.expertise_of(asset, typed)
    rest = rest.rstrip(" ,")
    return replace(order, expertise=expertise), f"{rest} at {place[0]}" if place else rest


def _with_dice(order: Order, rest: str) -> tuple[Order, str]:
    given = _DICE.findall(rest)
    rest = " ".join(_DICE.sub(" ", rest).split())
    if len(given) > 1 or _BAD_DICE.search(rest):
        raise Refusal("Give Influence dice once, as a number after a plus sign, like +2.")
    return (replace(order, influence=int(given[0])) if given else order), rest


def _with_marks(order: Order, rest: str) -> tuple[Order, str]:
    while mark := _MARK.search(rest):
        word, rest = mark[1].lower(), rest[: mark.start()].rstrip(" ,")
        if word == "standing":
            order = replace(order, standing=True)
        else:
            order = replace(order, lethal=word == "lethal")
    return order, rest


def _aimed(order: Order, rest: str, directory: Directory) -> Order:
    if not rest:
        return order
    kinds = aiming.preferred_kinds(order.action)
    if order.spec.is_strike and rest.isdecimal():
        rest = f"#{rest}"
    if whole := directory.exact(rest, kinds):
        return replace(order, target=whole)
    name, _, number = rest.rpartition(" ")
    if len(number) == 1 and number.isdecimal() and directory.exact(name, kinds):
        raise Refusal(f"To spend Influence dice, put a plus sign first: {name} +{number}.")
    # A name may itself hold the word "at", so prefer a split that leaves a known place.
    splits = [(rest[: at.start()], rest[at.end() :]) for at in _AT.finditer(rest)]
    inside = [(rest[: at.start()], rest[at.end() :]) for at in _IN.finditer(rest)]
    known = (pair for pair in (*splits, *inside) if directory.exact(pair[1], ("place",)))
    target, place = next(known, splits[0] if splits else (rest, ""))
    if splits and not place:
        raise UsageError('Name a place after "at".')
    return replace(
        order,
        target=aiming.look_up(target, directory, kinds) or order.target,
        at=aiming.look_up(place, directory, ("place",)) or order.at,
    )
