"""Reads one action of a form: its asset, what it does, and its dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import claims, gists, sections, sums
from influence.rulesets.v20.reading.forms.layout import ACTION_LABELS
from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import UNREAD, Labels, Meaning
from influence.rulesets.v20.rules import aiming, checks, phrases, pools
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Choice, Order, World
from influence.text import fields, names
from influence.text.words import article, dice, listed

_USUAL = WORD.findall(f"{UNREAD} lethal standing yes information listen take action assets target")


@dataclass
class Action:
    """It has an order or faults, and never both."""

    said: Mapping[str, str]
    asset: str = ""
    order: Order | None = None
    faults: list[str] = field(default_factory=list)
    meaning: Meaning = field(default_factory=Meaning)
    expected: int | None = None  # the pool that the player counts on
    taken_for: str = ""  # the name as typed, if it was misspelt or only described
    asides: list[str] = field(default_factory=list)  # short answers that say more than we read
    is_repeated: bool = False  # from an earlier cycle, since the form said "same as last time"


def read(
    said: Mapping[str, str],
    roster: Roster,
    earlier: Sequence[Order] = (),
    before: Sequence[str] = (),
) -> Action:
    """If one of the `earlier` orders has these very words, its question is not asked again.

    `before` is the form's text so far, to which a "her" or "there" may point back.
    """
    action = Action(said)
    try:
        asset, action.taken_for = _asset(said, roster)
        action.asset = asset.id
        text = limits.within(said.get("prose", ""), limits.ORDER_TEXT_LENGTH, "Its text")
        blank = Order("", roster.owner, asset.id, None, text=text)
        order = _meant(action, blank, roster, before)
        for old in earlier:
            same = (old.asset, old.text) == (order.asset, order.text) and text
            if same and old.action and not order.action and said.get("verb", UNREAD) == UNREAD:
                order = Choice.of(old).applied_to(order)
    except Refusal as refusal:
        action.faults = [refusal.message]
    else:
        _count_dice(action, order, roster)
    return action


def give_influence(action: Action, given: int, roster: Roster) -> None:
    """Adds an Influence line, for dice that the form gives in words."""
    typed = action.said.get("influence", "")
    says_more = roster.strange_words(typed, sums.WORDS)
    action.said = {**action.said, "influence": f"{given} ({typed})" if says_more else str(given)}
    if action.order:
        _count_dice(action, replace(action.order, influence=0, expertise=""), roster)
        if action.expected == given:  # "one die" was never a pool
            action.expected = None


def _count_dice(action: Action, order: Order, roster: Roster) -> None:
    likeliest = order.choices[0].applied_to(order) if order.choices else order
    try:
        rolled, action.expected = claims.with_dice(roster.world, likeliest, action.said)
    except Refusal as refusal:
        action.order, action.faults = None, [refusal.message]
    else:
        action.order = replace(order, influence=rolled.influence, expertise=rolled.expertise)
        action.asides = list(_asides(action.said, action.order, roster))


def check(action: Action, number: int, world: World, others: Sequence[Order]) -> None:
    """Takes the order off an action that breaks a rule, and offers only legal readings."""
    if action.order is None:
        return

    def faults(order: Order) -> list[str]:
        return list(checks.order_faults(world, order, others))

    order = replace(action.order, number=number)
    unread = replace(order, action=None, lethal=False, standing=False)
    if order.action and not faults(order):
        action.order = order
        return
    if order.action and not action.meaning.named and faults(order) != faults(unread):
        # It is our inference that breaks a rule, and the player may have meant something legal.
        order = replace(unread, choices=action.meaning.choices)
    if order.choices:
        found = [faults(choice.applied_to(order)) for choice in order.choices]
        action.faults = found[0]
        legal = (choice for choice, each in zip(order.choices, found, strict=True) if not each)
        order = replace(order, choices=tuple(legal))
    action.order = order
    if broken := faults(order):
        plain = replace(order, influence=0)
        if action.expected is not None and "influence" not in action.said:
            rolls, anyway = _rolls(world, plain, action.expected), faults(plain)
            broken = [fault if fault in anyway else f"{rolls} {fault}" for fault in broken]
        action.order, action.faults = None, broken


def advice(action: Action, order: Order, world: World, directory: Directory) -> Iterator[str]:
    """What to tell the player about a legal order."""
    asset, kind = world.assets[order.asset], sections.kind_in(action.said.get("type", ""))
    if action.taken_for:
        yield f"{names.quoted(action.taken_for)} is read as {asset.name}."
    yield from doubts(action, order, world)
    if order.action and action.expected not in (None, pools.order_hand(world, order).dice):
        yield _rolls(world, order, action.expected or 0)
    if kind and kind != asset.kind and not (kind == "contact" and asset.merits):
        yield f"{asset.name} is {article(asset.kind)}, not {article(kind)}, and acts as one."
    if asset.state == "pending":
        yield f"{asset.name} awaits approval. This counts if that comes before the roll."
    if order.action:
        # The reader has weighed the other names already, unless it found nothing to aim at.
        asked = replace(order, text="") if order.aims else order
        yield from aiming.questions(world, asked, directory)


def doubts(action: Action, order: Order, world: World) -> Iterator[str]:
    """Why an order is a question, where the cause is a rule and not the wording."""
    if order.action:
        return
    asset = world.assets[order.asset]
    if beyond := action.meaning.beyond:
        able = listed(pools.actions_of(asset, world.rules), "or")
        yield (
            f"That reads as {beyond}, which {asset.name} cannot do: {article(asset.kind)} can "
            f"only {able}."
        )
    else:
        yield from (f"Its likeliest reading is not allowed. {fault}" for fault in action.faults)


def _meant(action: Action, blank: Order, roster: Roster, before: Sequence[str]) -> Order:
    said, world, directory = action.said, roster.world, roster.directory
    asset = world.assets[blank.asset]
    labels = Labels(*(said.get(key) for key in ("verb", "target", "location", "marks")))
    text = gists.gist(blank.text, asset, roster)
    if names.fold(labels.action or "") == UNREAD:  # a printed form or a guess, still unsettled
        action.meaning = gists.meaning(text, asset, Labels(), roster, before)
        return replace(
            blank,
            choices=action.meaning.choices,
            target=aiming.look_up(fields.bare(labels.target or ""), directory),
            at=aiming.look_up(fields.bare(labels.place or ""), directory, ("place",)),
        )
    action.meaning = meaning = gists.meaning(text, asset, labels, roster, before)
    if not meaning.choices:
        return blank
    best = meaning.choices[0]
    if meaning.sure:
        return best.applied_to(blank)
    return replace(blank, target=best.target, at=best.at, choices=meaning.choices)


def _asset(said: Mapping[str, str], roster: Roster) -> tuple[Asset, str]:
    """The one asset that is meant, and the name as typed if that was a slip."""
    typed = fields.bare(said.get("asset", ""))
    name = sections.plain_name(typed)
    with suppress(Refusal):
        return phrases.own_asset(roster.world, roster.owner, typed), ""
    found = (
        roster.find(fields.without_asides(typed), lenient=True)
        or roster.find(typed)
        or ([] if typed else roster.find(said.get("prose", "")))
    )
    meant = [roster.assets[each] for each in dict.fromkeys(named.name for named in found)]
    if len(meant) == 1:
        return meant[0], "" if found[0].by == "name" or roster.describes(name) else name
    meant = meant or sections.of_the_kind(name, roster.assets.values())
    if not meant and sections.is_a_description(name):
        meant = _described(said, roster)  # "my bartender", with its Type of Resource
    if len(meant) == 1:
        return meant[0], "" if roster.describes(name) else name
    if meant or not typed:
        choice = listed((asset.name for asset in meant), "or") or "<asset>"
        raise Refusal(f"Name one asset to take it, in a line like Resource Name: {choice}.")
    if near := names.closest(name, roster.assets):
        return roster.assets[near], name
    return phrases.own_asset(roster.world, roster.owner, name), ""


def _described(said: Mapping[str, str], roster: Roster) -> list[Asset]:
    words = " ".join(said.get(key, "") for key in ("asset", "type", "area"))
    of_the_kind = roster.of_kind(sections.kind_in(words))
    in_the_area = [
        a for a in of_the_kind if any(names.fold(x) in names.fold(words) for x in a.areas)
    ]
    return in_the_area or of_the_kind


def _asides(said: Mapping[str, str], order: Order, roster: Roster) -> Iterator[str]:
    aims = [aim.label for aim in order.aims]
    read = " ".join([roster.world.assets[order.asset].name, order.text, order.action or "", *aims])
    known = {*sums.WORDS, *roster.traits, *_USUAL, *WORD.findall(names.fold(read))}
    for key, value in said.items():
        strange = key != "prose" and roster.strange_words(value, known)
        if strange and not (key == "asset" and _is_only_a_name(value, roster)):
            yield f"{ACTION_LABELS[key]}: {value}"


def _is_only_a_name(typed: str, roster: Roster) -> bool:
    found = roster.find(typed, lenient=True)
    return bool(found) and roster.describes(f"{typed[: found[0].start]} {typed[found[0].end :]}")


def _rolls(world: World, order: Order, expected: int) -> str:
    rolled = pools.order_hand(world, order).dice
    return f"{world.assets[order.asset].name} rolls {dice(rolled)}, not {expected}."
