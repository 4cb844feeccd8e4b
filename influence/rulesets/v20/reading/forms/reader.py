"""Reads a whole form into orders, hires and a brokering attempt, as far as it is legal."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import (
    actions,
    asides,
    casting,
    layout,
    repeats,
    sections,
    sharing,
    windows,
)
from influence.rulesets.v20.reading.forms.actions import Action
from influence.rulesets.v20.reading.forms.layout import TITLE, Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.windows import Dates
from influence.rulesets.v20.rules import budget, checks, pools
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names
from influence.text.marks import mention
from influence.text.words import listed


class Held(NamedTuple):
    """An action that stays on file, and does not count until it is mended."""

    number: int
    words: str  # as a form of one action
    faults: Sequence[str]
    asset: str = ""  # its id, if the action names one


@dataclass(frozen=True)
class Setting:
    world: World
    directory: Directory
    owner: str
    window: Dates
    previous: Dates | None = None
    brokering_tried: bool = False
    orders: Sequence[Order] = ()  # those on file
    held: Sequence[Held] = ()
    lapsed: Mapping[int, str] = field(default_factory=dict)  # by number, the order's asset
    adding: bool = False  # an asset with an action to spare keeps its earlier order
    mending: Collection[int] = ()  # the numbers of what the form's actions take the place of
    notes: Mapping[str, str] = field(default_factory=dict)  # the assets', by id
    last_orders: Callable[[], Sequence[Order]] = tuple  # called only for "same as last time"

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.world, self.owner, self.directory, self.notes)


@dataclass
class Reading:
    """`world` is the player's as it would be with the form's hires made and its brokering won."""

    world: World
    form: Form  # with its actions numbered as the orders are
    orders: list[Order] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    kept: list[Order] = field(default_factory=list)  # earlier orders that stay
    kept_held: list[Held] = field(default_factory=list)
    hires: list[Asset] = field(default_factory=list)
    brokering: tuple[str, int] | None = None
    faults: list[str] = field(default_factory=list)  # in the hires or the brokering
    advice: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the player's words that are on no action


def read_form(form: Form, setting: Setting) -> Reading:
    """Raises Refusal for another character's form, or one for another window."""
    _check_sender(form, setting)
    on_file = {order.asset for order in setting.orders if order.number not in setting.mending}
    form = repeats.without_the_unchanged(form, on_file, setting.roster)
    remarks = list(sections.remarks(form, setting.roster))
    form = sections.with_remarks_read(form)
    form = replace(form, actions=casting.cast(form, setting.roster, setting.orders))
    reading = Reading(setting.world, replace(form, actions={}), remarks=remarks)
    _check_window(form, setting, reading)
    unhired = _read_hires(form, setting, reading)
    roster = replace(setting, world=reading.world).roster if reading.hires else setting.roster

    read: list[Action] = []
    before = form.remarks[:]
    for said in form.actions.values():
        read.append(actions.read(said, roster, setting.orders, before))
        before.append(said.get("prose", ""))
    spoken = [*sections.idle_explanations(form), *form.remarks]
    unplaced = sharing.give_out(dict(zip(form.actions, read, strict=True)), spoken, roster)
    if not sections.says_yes(form, "brokering"):
        sharing.forgive_miscounts(read, roster)
    repeats.from_last_cycle(read, setting.last_orders, roster)
    reading.advice += (
        f"No action has the Influence dice in {names.quoted(words)}. To add them to one, type "
        f"{mention('+influence/edit <n>=+<dice>')}."
        for words in unplaced[:1]
    )
    for action in read:
        if action.order is None and sections.plain_name(action.said.get("asset", "")) in unhired:
            action.faults = ["It needs the hire above."]
    _make_room(reading, setting, read)
    if sections.says_yes(form, "brokering") and not setting.brokering_tried:
        _read_brokering(form, setting, reading, [each.order for each in read if each.order])
    legal: list[Order] = []
    for number, action in zip(form.actions, read, strict=True):
        actions.check(action, number, reading.world, [*reading.kept, *legal])
        legal += [action.order] if action.order else []
    for action in read:
        _await_brokering(action, reading, setting)
    _restore(reading, setting, [action.order for action in read if action.order])
    for number, action in _numbered(reading, setting, dict(zip(form.actions, read, strict=True))):
        _record(reading, setting, number, action)
    reading.advice += _passed_over(form, read, setting, roster)

    idle = {action.asset for action in read} - {order.asset for order in legal}
    reading.hires = [hire for hire in reading.hires if hire.id not in idle]
    return reading


def _passed_over(
    form: Form, read: Sequence[Action], setting: Setting, roster: Roster
) -> Iterator[str]:
    """Names the assets that the form speaks of but leaves with no order, in case one was meant."""
    busy = {action.asset for action in read}
    busy |= {aim.id for action in read if action.order for aim in action.order.aims}
    on_file = {order.asset for order in setting.orders}
    # An order on file is no comfort if a remark was meant to replace it.
    texts = [(text, asides.is_unchanged(text, roster)) for text in form.remarks]
    texts += ((action.said.get("prose", ""), True) for action in read)
    left: dict[str, None] = {}
    for text, may_stand in texts:
        has_one = busy | on_file if may_stand else busy
        free = {name for name, asset in roster.assets.items() if asset.id not in has_one}
        mentions = (each for each in roster.find(text) if each.name in free)
        left |= dict.fromkeys(asides.not_resting(text, mentions, roster))
    if left:
        yield (
            f"The form mentions {listed(left)}, but no order was read there. If you meant one, "
            f"type {mention('+influence/add <asset>=<action>')}."
        )


def _check_sender(form: Form, setting: Setting) -> None:
    titles = names.plain_punctuation(form.header.get("title", "")).split("\n")
    me = setting.world.characters[setting.owner]
    stated = [form.header.get("player", "")]
    stated += [" ".join(title.groups("")) for title in map(TITLE.fullmatch, titles) if title]
    for typed in stated:
        mentioned = (each.target for each in setting.directory.mentions(typed))
        people = [target for target in mentioned if target.kind == "character"]
        if people and all(person.id != me.id for person in people):
            raise Refusal(
                f"That form is {people[0].label}'s, and {me.name} cannot submit for anyone else. "
                f"If it is your own, put {me.name} in its title and Player Name.",
                code="other-character",
            )


def _check_window(form: Form, setting: Setting, reading: Reading) -> None:
    typed, dates = fields.bare(form.header.get("window", "")), windows.written(setting.window)
    meant = windows.means(typed, setting.window, setting.previous)
    if meant is None and typed:
        reading.advice.append(f"Its window is taken to be the open one, {dates}.")
    elif meant is False:
        raise Refusal(
            f"That form's window, {names.quoted(typed)}, is not the open one, which is {dates}. "
            "Your orders are as they were.",
            hint=f"If you mean this one, use {mention(f'+influence/mend window={dates}')}",
            code="other-window",
        )


def _read_hires(form: Form, setting: Setting, reading: Reading) -> Collection[str]:
    """Returns the names of those who could not be hired."""
    if not sections.says_yes(form, "resources"):
        return ()
    reading.world, reading.hires, refused = sections.hires(form, setting.roster)
    for name, refusal in refused.items():
        reading.faults += (f"Hiring {name}: {each}" for each in refusal.faults or [refusal.message])
    if not refused and not any(
        a.hired and a.exists for a in reading.world.assets_of(setting.owner)
    ):
        reading.advice.append("No action names a new asset, so no one was hired.")
    return refused


def _read_brokering(form: Form, setting: Setting, reading: Reading, orders: list[Order]) -> None:
    try:
        reading.brokering = sections.brokering(form, reading.world, setting.owner, orders)
    except Refusal as refusal:
        reading.faults.append(f"Power Brokering: {refusal.message}")
    else:
        reading.world = sections.with_brokered(reading.world, setting.owner, *reading.brokering)


def _make_room(reading: Reading, setting: Setting, read: Sequence[Action]) -> None:
    """Keeps what is on file for every asset that the form does not name."""
    named = [action.asset for action in read if action.asset]
    earlier = [order for order in setting.orders if order.number not in setting.mending]
    for order in earlier:
        wanted = named.count(order.asset) + sum(o.asset == order.asset for o in reading.kept)
        allowed = pools.actions_a_cycle(reading.world.assets[order.asset], reading.world.rules)
        if order.asset not in named or (setting.adding and wanted < allowed):
            reading.kept.append(order)
    sent_again = [action.said.get("prose", "") for action in read]
    reading.kept_held = [
        held
        for held in setting.held
        if held.number not in setting.mending
        and (setting.adding or held.asset not in named)
        and not any(words and f": {words}\n" in f"{held.words}\n" for words in sent_again)
    ]


def _restore(reading: Reading, setting: Setting, legal: Sequence[Order]) -> None:
    """An asset whose new action is faulty keeps its earlier order, if that is still legal."""
    ordered = {order.asset for order in legal}
    for order in setting.orders:
        if order in reading.kept or order.asset in ordered or order.number in setting.mending:
            continue
        if not list(checks.order_faults(reading.world, order, [*reading.kept, *legal])):
            reading.kept.append(order)


def _numbered(
    reading: Reading, setting: Setting, read: Mapping[int, Action]
) -> Iterator[tuple[int, Action]]:
    """An action keeps the form's number for it, unless something that stays has that number."""
    taken = {each.number for each in reading.kept} | {each.number for each in reading.kept_held}
    named = {action.asset for action in read.values()}
    taken |= {n for n, asset in setting.lapsed.items() if asset not in named} - {*setting.mending}
    if len(taken) + len(read) > limits.ORDERS_PER_CYCLE:
        raise Refusal(
            f"A cycle takes up to {limits.ORDERS_PER_CYCLE} actions. Remove some.", code="limit"
        )
    for number, action in read.items():
        own = (order.number for order in setting.orders if order.asset == action.asset)
        others = (each for each in chain(own, count(1)) if each not in read)
        free = next(each for each in chain([number], others) if each not in taken)
        taken.add(free)
        yield free, action


def _record(reading: Reading, setting: Setting, number: int, action: Action) -> None:
    reading.form.actions[number] = dict(action.said)
    if action.is_repeated:
        reading.advice.append(f"Action {number}: It repeats that asset's last submitted order.")
    if action.asset and (action.order or action.is_repeated):
        name = reading.world.assets[action.asset].name
        reading.remarks += (f"({name}) {each}" for each in action.asides)
    if action.order is None:
        words = layout.written(Form(actions={number: dict(action.said)}))
        reading.held.append(Held(number, words, action.faults, action.asset))
        return
    order = replace(action.order, number=number)
    reading.orders.append(order)
    advice = actions.advice(action, order, reading.world, setting.directory)
    reading.advice += (f"Action {number}: {each}" for each in advice)


def _await_brokering(action: Action, reading: Reading, setting: Setting) -> None:
    """Holds an order that can count only once the form's brokering is won."""
    order, me = action.order, setting.world.characters[setting.owner]
    if (
        order
        and order.influence
        and not budget.can_take_dice(me, reading.world.assets[order.asset])
    ):
        roll = mention("+influence/confirm")
        action.order, action.faults = None, [f"It waits for the brokered dice: {roll} rolls them."]
