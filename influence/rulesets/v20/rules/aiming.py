"""Turning the names in an order into its target and place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules.actions import TABLE, UNREAD, Action
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.text.marks import mention
from influence.text.names import fold
from influence.text.words import listed

_LEADS = ("on ", "about ", "for ", "against ", "of ", "into ", "concerning ", "over ", "to ")

_RULED_OUT = re.compile(r"(?:n't|\b(?:not|never|instead of|avoid))\b[^.,;:]*", re.IGNORECASE)


def preferred_kinds(action: Action | None) -> tuple[str, ...]:
    """What a name means first, where it could mean several things."""
    spec = TABLE[action] if action else UNREAD
    return ("place",) if spec.needs_place else spec.aims if spec.is_strike else ()


def look_up(typed: str, directory: Directory, kinds: tuple[str, ...] = ()) -> Target | None:
    """What a name means to this person. One that they do not know is kept as typed."""
    typed = typed.strip(" ,;.!?")
    if not typed:
        return None
    if target := directory.exact(typed, kinds):
        return target
    lead = next((lead for lead in _LEADS if typed.lower().startswith(lead)), "")
    typed = limits.one_line(typed[len(lead) :], limits.TITLE_LENGTH, "The name of the target")
    typed = typed.strip('"\u201c\u201d') or typed
    return directory.find(typed, kinds) or Target("unplaced", fold(typed), typed)


def settled(world: World, order: Order) -> Order:
    """The order with its target and place where the rules expect them."""
    action, target, at = order.action, order.target, order.at
    if at and at.kind not in ("place", "unplaced"):
        if target:
            raise Refusal(f'{at.label} is not a place. Put only a place after "at".')
        target, at = at, None
    if action == "defend" and not at and target and target.kind == "place":
        action = "secure"
    spec = TABLE[action] if action else UNREAD
    needs_place = spec.needs_place and at is None
    if target and (target.kind == "place" or (target.kind == "unplaced" and needs_place)):
        if at and at.id != target.id:
            raise Refusal(f"That names two places, {target.label} and {at.label}. Keep one.")
        target, at = None, target
    if spec.finds == "rumors" and target and target.kind == "unplaced":
        target = _area_called(target.label, world) or target
    elif spec.finds != "rumors" and target and target.kind == "area":
        target = None
    if target is None and at is None and spec.duty and not spec.needs_place:
        target = Target("character", order.owner, world.characters[order.owner].name)
    order = replace(order, action=action, target=target, at=at)
    if action == "surveil" and target is None and at:
        place = world.place_of(order)
        return replace(
            order, action="monitor" if place and place.welcomes(order.owner) else "scout"
        )
    return order


def _area_called(typed: str, world: World) -> Target | None:
    name = fold(typed).removeprefix("in ").removeprefix("the ").removesuffix("s")
    areas = (area for area in world.rules.areas if fold(area).removesuffix("s") == name)
    return next((Target("area", area, area) for area in areas), None)


def prose_of(order: Order) -> list[str]:
    """Its text, and any names that were kept as typed."""
    unplaced = [aim.label for aim in (order.target, order.at) if aim and aim.kind == "unplaced"]
    return [text for text in (order.text, *unplaced) if text]


def unaimed_mentions(world: World, order: Order, directory: Directory) -> list[Target]:
    """Who or where the text, or a name kept as typed, speaks of, but the order does not aim at."""
    aimed: set[tuple[str, str | None]] = {
        (each.kind, each.id) for each in (order.target, order.at) if each
    }
    aimed |= {("character", person) for person in (order.owner, world.person_behind(order.target))}
    mentions = [each for text in prose_of(order) for each in directory.mentions(text)]
    named = {(each.target.kind, each.target.id): each.target for each in mentions}
    return [
        target
        for key, target in named.items()
        if key not in aimed and world.person_behind(target) != order.owner
    ]


def questions(world: World, order: Order, directory: Directory) -> Iterator[str]:
    """What to ask the player about a legal order."""
    edit = f"+influence/edit {order.number}="
    for aim in (order.target, order.at):
        if aim and aim.kind == "unplaced":
            near = directory.closest(aim.label)
            yield (
                f'"{aim.label}" is not a name that you know, so it is kept as typed for a '
                "storyteller to place."
                + (f" If you meant {near}, change it with {mention(edit + '...')}" if near else "")
            )
    if order.action and not order.is_guard:
        wanted = replace(order, text=_RULED_OUT.sub("", order.text))
        stray = unaimed_mentions(world, wanted, directory)
        owners = {clue.owner for clue in world.dossier(order.owner) if clue.is_of(order.target)}
        public = [
            each.label
            for each in stray
            if each.kind in ("place", "organisation")
            or (each.kind == "character" and each.id not in owners)
        ]
        if public:
            aimed = mention(f"{edit}{order.action} <target> at <place>")
            yield (
                f"The text names {listed(public)}, but the order is not aimed there. Should it "
                f"be? If so, change it with {aimed}."
            )
