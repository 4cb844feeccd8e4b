"""A whole form, read into orders, hires and a brokering attempt, with every fault named."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from influence import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, checks, phrases, pools
from influence.rulesets.v20.rules.actions import STRIKES, WATCHES
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.forms import claims, cues, intent, sections, windows
from influence.rulesets.v20.rules.forms.layout import TITLE, Form
from influence.rulesets.v20.rules.forms.windows import Dates
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names
from influence.text.words import article, dice, listed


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


class _Action(NamedTuple):
    order: Order
    named: bool  # the player named the action; we did not infer it
    expected: int | None


def read_form(form: Form, setting: Setting) -> Reading:
    _check_sender(form, setting)
    if len(form.actions) > limits.ORDERS_PER_CYCLE:
        raise Refusal(f"A form holds up to {limits.ORDERS_PER_CYCLE} actions. Remove some.")
    reading = Reading(setting.world)
    _check_window(form, setting, reading)
    unhired = _read_hires(form, setting, reading)

    actions, refused = {}, {}
    for number, said in form.actions.items():
        try:
            actions[number] = _read_action(reading.world, setting, number, said)
        except Refusal as refusal:
            told = sections.plain_name(fields.bare(said.get("asset", ""))) in unhired
            refused[number] = ["It needs the hire above." if told else refusal.message]
    if sections.says_yes(form, "brokering") and not setting.brokering_tried:
        _read_brokering(form, setting, reading, [action.order for action in actions.values()])
    for number, said in sorted(form.actions.items()):
        faults = refused.get(number) or _admit(reading, actions[number], said, setting.directory)
        reading.faults += (f"Action {number}: {fault}" for fault in faults)

    if not form.actions and not reading.brokering and not reading.hires:
        reading.faults.append(
            "It has no actions. Start each with a line like Resource Name: <asset>, and follow "
            "it with Action: <what it does>. +influence/form prints a form to fill in."
        )
    return reading


def _check_sender(form: Form, setting: Setting) -> None:
    titles = names.plain_punctuation(form.header.get("title", "")).split("\n")
    me = setting.world.characters[setting.owner]
    stated = [form.header.get("player", "")]
    stated += [" ".join(title.groups("")) for title in map(TITLE.fullmatch, titles) if title]
    for typed in stated:
        mentioned = (mention.target for mention in setting.directory.mentions(typed))
        people = [target for target in mentioned if target.kind == "character"]
        if people and all(person.id != me.id for person in people):
            raise Refusal(
                f"That form is {people[0].label}'s, and {me.name} cannot submit for anyone else. "
                f"If it is your own, put {me.name} in its title and Player Name."
            )


def _check_window(form: Form, setting: Setting, reading: Reading) -> None:
    typed, dates = fields.bare(form.header.get("window", "")), windows.written(setting.window)
    meant = windows.means(typed, setting.window, setting.previous)
    if meant is None and typed:
        reading.remarks.append(f"Its window is taken to be the open one, {dates}.")
    elif meant is False:
        reading.faults.append(
            f"Its window, {names.quoted(typed)}, is not the open one, which is {dates}. If you "
            f"mean this one, type +influence/mend window={dates}"
        )


def _read_hires(form: Form, setting: Setting, reading: Reading) -> Collection[str]:
    """Returns the names of those who could not be hired."""
    if not sections.says_yes(form, "resources"):
        return ()
    reading.world, reading.hires, refused = sections.hires(form, setting.world, setting.owner)
    for name, refusal in refused.items():
        reading.faults += (f"Hiring {name}: {each}" for each in refusal.faults or [refusal.message])
    if not any(asset.hired and asset.exists for asset in reading.world.assets_of(setting.owner)):
        reading.remarks.append("No action names a new asset, so no one was hired.")
    return refused


def _read_brokering(form: Form, setting: Setting, reading: Reading, orders: list[Order]) -> None:
    try:
        reading.brokering = sections.brokering(form, reading.world, setting.owner, orders)
    except Refusal as refusal:
        reading.faults.append(f"Power Brokering: {refusal.message}")
    else:
        reading.world = sections.with_brokered(reading.world, setting.owner, *reading.brokering)


def _read_action(world: World, setting: Setting, number: int, said: Mapping[str, str]) -> _Action:
    text = limits.within(said.get("prose", ""), limits.ORDER_TEXT_LENGTH, "Its text")
    blank = Order("", setting.owner, _asset(world, setting, said).id, None, number, text=text)
    order, named = intent.read_intent(world, setting.directory, blank, said)
    if _lacks_aim(world, order):
        order = _unread(order)
    order, expected = claims.with_dice(world, order, said)
    return _Action(order, named, expected)


def _asset(world: World, setting: Setting, said: Mapping[str, str]) -> Asset:
    """By its name or part of it, or by its kind where the player has only one of those."""
    typed = fields.bare(said.get("asset", ""))
    for spelling in (typed, sections.plain_name(typed)):
        with suppress(Refusal):
            found = phrases.own_asset(world, setting.owner, spelling)
            if spelling == typed or "," not in typed:
                return found
    own = {asset.id: asset for asset in world.assets_of(setting.owner) if asset.state != "gone"}
    mentioned = (each.target for each in setting.directory.mentions(typed or said.get("prose", "")))
    named = {t.id: own[t.id] for t in mentioned if t.kind == "asset" and t.id in own}
    meant = list(named.values()) or sections.of_the_kind(typed, own.values())
    if len(meant) == 1:
        return meant[0]
    if meant or not typed:
        choice = listed((asset.name for asset in meant), "or") or "<asset>"
        raise Refusal(f"Name one asset to take it, in a line like Resource Name: {choice}.")
    return phrases.own_asset(world, setting.owner, sections.plain_name(typed))


def _lacks_aim(world: World, order: Order) -> bool:
    """The source's form has no field for a target or a place, so this is no fault."""
    if order.action not in pools.actions_of(world.assets[order.asset], world.rules):
        return False
    if order.action in (*WATCHES, "scout"):
        return order.at is None
    return order.action in (*STRIKES, "surveil", "uncover") and order.target is None


def _unread(order: Order) -> Order:
    return replace(order, action=None, lethal=False, standing=False)


def _admit(
    reading: Reading, action: _Action, said: Mapping[str, str], directory: Directory
) -> list[str]:
    """Adds a legal order to the reading, or returns its faults."""
    world, order = reading.world, action.order
    if not action.named and _faults(reading, order) != _faults(reading, _unread(order)):
        order = _unread(order)  # it is our inference that breaks a rule; the form may be sound
    if faults := _faults(reading, order):
        plain = replace(order, influence=0)
        if action.expected is None or "influence" in said:
            return faults
        others, rolls = _faults(reading, plain), _rolls(world, plain, action.expected)
        return [fault if fault in others else f"{rolls} {fault}" for fault in faults]
    reading.orders.append(order)
    remarks = _remarks(world, order, action.expected, said, directory)
    reading.remarks += (f"Action {order.number}: {remark}" for remark in remarks)
    return []


def _faults(reading: Reading, order: Order) -> list[str]:
    return list(checks.order_faults(reading.world, order, reading.orders))


def _rolls(world: World, order: Order, expected: int) -> str:
    rolled = pools.order_hand(world, order).dice
    return f"{world.assets[order.asset].name} rolls {dice(rolled)}, not {expected}."


def _remarks(
    world: World, order: Order, expected: int | None, said: Mapping[str, str], directory: Directory
) -> Iterator[str]:
    asset, kind = world.assets[order.asset], sections.kind_in(said.get("type", ""))
    if order.action is None:
        yield (
            "This is unclear, so a storyteller will read it. To settle it yourself: "
            f"+influence/edit {order.number}=<action> <target> at <place>"
        )
    elif expected not in (None, pools.order_hand(world, order).dice):
        yield _rolls(world, order, expected or 0)
    is_digging = order.action == "act" and cues.everyday(order.text, ["gather"])
    if is_digging and order.target and order.target.kind == "character":
        yield (
            "This is an errand, which adds nothing to your dossier. To find their assets: "
            f"+influence/edit {order.number}=uncover {order.target.label}"
        )
    if kind and kind != asset.kind and not (kind == "contact" and asset.merits):
        yield f"{asset.name} is {article(asset.kind)}, not {article(kind)}, and acts as one."
    if asset.state == "pending":
        yield f"{asset.name} awaits approval. This counts if that comes before the roll."
    yield from aiming.questions(world, order, directory)
