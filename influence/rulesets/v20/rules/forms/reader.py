"""A whole form, read into orders, hires and a brokering attempt, with every fault named."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from influence import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, checks, phrases, pools
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.forms import claims, intent, sections
from influence.rulesets.v20.rules.forms.layout import TITLE, Form
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names, times
from influence.text.words import article, dice

Dates = tuple[date, date]


@dataclass
class Reading:
    """`world` is the player's as it would be with the form's hires made and its brokering won."""

    world: World
    orders: list[Order] = field(default_factory=list)
    hires: list[Asset] = field(default_factory=list)
    brokering: tuple[str, int] | None = None
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Setting:
    world: World
    directory: Directory
    owner: str
    window: Dates
    previous: Dates | None = None
    brokering_tried: bool = False


def read_form(form: Form, setting: Setting) -> Reading:
    reading = Reading(setting.world)
    _check_sender(form, setting, reading)
    _check_window(fields.bare(form.header.get("window", "")), setting, reading)
    if len(form.actions) > limits.ORDERS_PER_CYCLE:
        raise Refusal(f"A form holds up to {limits.ORDERS_PER_CYCLE} actions. Remove some.")
    reading.world, reading.hires, faults = sections.hires(form, setting.world, setting.owner)
    reading.faults += faults

    read = list(_read_actions(form, setting, reading))
    if sections.says_yes(form, "brokering") and not setting.brokering_tried:
        try:
            reading.brokering = sections.brokering(
                form, reading.world, setting.owner, [o for o, *_ in read]
            )
            reading.world = sections.with_brokered(reading.world, setting.owner, *reading.brokering)
        except Refusal as refusal:
            reading.faults.append(f"Power Brokering: {refusal.message}")
    for order, named, expected in read:
        _check_action(reading, order, named, expected, setting.directory)
    reading.faults.sort(
        key=lambda fault: int(n[1]) if (n := re.match(r"Action (\d+)", fault)) else 0
    )

    if sections.says_yes(form, "resources") and not faults:
        hired = [a for a in reading.world.assets_of(setting.owner) if a.hired and a.exists]
        if not hired:
            reading.remarks.append("No action names a new asset, so no one was hired.")
    if not form.actions and not reading.brokering and not reading.hires:
        reading.faults.append(
            "It has no actions. Start each with a line like Resource Name: <asset>, and follow "
            "it with Action: <what it does>. +influence/form prints a form to fill in."
        )
    return reading


def _check_sender(form: Form, setting: Setting, reading: Reading) -> None:
    titles = names.plain_punctuation(form.header.get("title", "")).split("\n")
    me = setting.world.characters[setting.owner]
    stated = [fields.bare(form.header.get("player", ""))]
    stated += [" ".join(title.groups("")) for title in map(TITLE.fullmatch, titles) if title]
    for typed in filter(None, stated):
        people = [
            m.target for m in setting.directory.mentions(typed) if m.target.kind == "character"
        ]
        if people and all(person.id != me.id for person in people):
            raise Refusal(
                f"That form is {people[0].label}'s, and {me.name} cannot submit for anyone else. "
                f"If it is your own, put {me.name} in its title and Player Name."
            )


def _check_window(typed: str, setting: Setting, reading: Reading) -> None:
    first, last = setting.window
    dates = f"{first:%m/%d/%Y} - {last:%m/%d/%Y}"
    has_date = re.search(
        r"[0-9][-/.][0-9]|[0-9]{4}|[a-z]{3}\.? [0-9]|[0-9]\w* [a-z]{3}", typed, re.I
    )
    readings = (
        times.readings_of_range(typed, last) if has_date and "cycle" not in typed.lower() else []
    )
    if setting.window in readings:
        return
    if not readings:
        if typed:
            reading.remarks.append(f"Its window is taken to be the open one, {dates}.")
        return
    fits = any(
        abs((start - first).days) <= 1
        or abs((end - last).days) <= 1
        or first <= start == end <= last
        for start, end in readings
    )
    if not fits or setting.previous in readings:
        reading.faults.append(
            f"Its window, {names.quoted(typed)}, is not the open one, which is {dates}. If you "
            f"mean this one, type +influence/mend window={dates}"
        )


def _read_actions(
    form: Form, setting: Setting, reading: Reading
) -> Iterator[tuple[Order, bool, int | None]]:
    world = reading.world
    for number, said in sorted(form.actions.items()):
        try:
            text = limits.within(said.get("prose", ""), limits.ORDER_TEXT_LENGTH, "Its text")
            asset = _asset(world, setting, said)
            blank = Order("", setting.owner, asset.id, None, number, text=text)
            order, named = intent.read_intent(world, setting.directory, blank, said)
            order, expected = claims.with_dice(world, order, said)
        except Refusal as refusal:
            reading.faults.append(f"Action {number}: {refusal.message}")
        else:
            reading.remarks += (f"Action {number}: {text}" for text in _mismatches(asset, said))
            yield order, named, expected


def _asset(world: World, setting: Setting, said: Mapping[str, str]) -> Asset:
    typed = fields.bare(said.get("asset", ""))
    own = {asset.id: asset for asset in world.assets_of(setting.owner)}
    mentions = setting.directory.mentions(typed or said.get("prose", ""))
    named = [own[m.target.id] for m in mentions if m.target.kind == "asset" and m.target.id in own]
    if not typed and not named:
        raise Refusal("It names no asset. Add a line like Resource Name: <asset>.")
    for spelling_ in (typed, sections.plain_name(typed)):
        with suppress(Refusal):
            return phrases.own_asset(world, setting.owner, spelling_)
    return (
        named[0] if named else phrases.own_asset(world, setting.owner, sections.plain_name(typed))
    )


def _mismatches(asset: Asset, said: Mapping[str, str]) -> Iterator[str]:
    kind = sections.kind_in(said.get("type", ""))
    if kind and kind != asset.kind and not (kind == "contact" and asset.merits):
        yield f"{asset.name} is {article(asset.kind)}, not {article(kind)}, and acts as one."


def _check_action(
    reading: Reading, order: Order, named: bool, expected: int | None, directory: Directory
) -> None:
    world, label = reading.world, f"Action {order.number}:"
    asset = world.assets[order.asset]

    def faults_of(order: Order) -> list[str]:
        return list(checks.order_faults(world, order, reading.orders))

    faults = faults_of(order)
    unread = replace(order, action=None, lethal=False, standing=False)
    lacks_aim = (
        not order.target and not order.at and order.action in pools.actions_of(asset, world.rules)
    )
    if faults and (not named or lacks_aim) and not faults_of(unread):
        # Our reading broke a rule, or the prose left its aim unsaid: the form itself may be sound.
        order, faults = unread, []
    if faults:
        plain = replace(order, influence=0)
        if order.influence and expected and len(faults_of(plain)) < len(faults):
            rolls = (
                f"{asset.name} rolls {dice(pools.order_hand(world, plain).dice)}, not {expected}"
            )
            faults = [f if f in faults_of(plain) else f"{rolls}. {f}" for f in faults]
        reading.faults += (f"{label} {fault}" for fault in faults)
        return
    reading.orders.append(order)
    rolled = pools.order_hand(world, order).dice
    if order.action is None:
        reading.remarks.append(
            f"Action {order.number} is unclear, so a storyteller will read it. To settle it "
            f"yourself: +influence/edit {order.number}=<action> <target> at <place>"
        )
    elif expected is not None and expected != rolled:
        reading.remarks.append(f"{label} {asset.name} rolls {dice(rolled)}, not {expected}.")
    reading.remarks += (f"{label} {text}" for text in aiming.questions(world, order, directory))


def filled_in(
    world: World, owner: str, window: Dates, orders: Sequence[Order], directory: Directory
) -> Form:
    """A form that reads back as these orders. With none, it offers each asset a blank action."""
    me = world.characters[owner]
    hires = [asset for asset in world.assets_of(owner) if asset.hired and asset.exists]
    brokered = f"{dice(me.brokered_dice)} to {me.brokered_area}" if me.brokered_dice else ""
    header = {
        "player": me.name,
        "window": f"{window[0]:%m/%d/%Y} - {window[1]:%m/%d/%Y}",
        "brokering": "Y" if brokered else "N",
        "brokering explanation": brokered or "N/A",
        "resources": "Y" if hires else "N",
        "resources explanation": ", ".join(hire.name for hire in hires) or "N/A",
    }
    actions = {order.number: _as_action(world, order, directory) for order in orders}
    blank = dict.fromkeys(("asset", "type", "area", "expertise", "prose", "dice"), "")
    return Form(header, actions or {1: blank})


def _as_action(world: World, order: Order, directory: Directory) -> dict[str, str]:
    asset = world.assets[order.asset]
    action = {
        "asset": asset.name,
        "type": asset.kind.title(),
        "area": ", ".join(asset.areas) or "N/A",
        "expertise": order.expertise or "N/A",
        "verb": order.action or "",
        "target": directory.typed_as(order.target, aiming.preferred_kinds(order.action)),
        "location": directory.typed_as(order.at, ("place",)),
        "influence": str(order.influence),
        "marks": " ".join(["lethal"] * order.lethal + ["standing"] * order.standing),
        "prose": order.text,
        "dice": str(pools.order_hand(world, order).dice),
    }
    return {key: value for key, value in action.items() if value or key in ("verb", "prose")}
