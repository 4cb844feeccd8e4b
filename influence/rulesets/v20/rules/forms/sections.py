"""The form's two yes-or-no sections: Power Brokering, and hires on Resources."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import (
    assetnotes,
    budget,
    hiring,
    holdings,
    spelling,
)
from influence.rulesets.v20.rules import brokering as broker
from influence.rulesets.v20.rules.forms.layout import Form
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names

_PROMPT = re.compile(r"^\W*y(?:es)?\s*/\s*no?\W*", re.IGNORECASE)
_YES = re.compile(r"\W*(?:y|yes|yep|yeah|yup|true|x)\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"\b([1-5]|one|two|three|four|five)\b(?: \w+)? (?:influence|dice|die|dots?|points?|to|into)\b",
    re.I,
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five")
_CALLED = re.compile(r"\b(?:named|called) \"?([A-Z][\w']*(?: [A-Z][\w']*){0,3})")
_LEVEL = re.compile(r"\b(?:level|lvl|l) ?([0-9])\b|\b([0-9])[ -]dot", re.IGNORECASE)


def says_yes(form: Form, section: str) -> bool:
    return bool(_YES.match(_PROMPT.sub("", form.header.get(section, ""))))


def plain_name(typed: str) -> str:
    """ "Jace (my informant)" and "Jace, level 3" are Jace."""
    return fields.bare(re.split(r",| - ", fields.without_asides(typed))[0]) or typed


def kind_in(text: str) -> Kind | None:
    """The one kind that the text names. The form's own prompt names several."""
    folded = f" {' '.join(re.findall(r'[a-z]+', names.fold(text)))} "
    kinds = {
        kind for word, kind in spelling.KIND_WORDS.items() if f" {names.fold(word)} " in folded
    }
    return kinds.pop() if len(kinds) == 1 else None


def brokering(form: Form, world: World, owner: str, orders: Sequence[Order]) -> tuple[str, int]:
    """The area and the dice: as explained, or else as the actions need."""
    me, text = world.characters[owner], _explanation(form, "brokering")
    needy = [o for o in orders if o.influence and budget.needs_brokered(me, world.assets[o.asset])]
    wanted = [area for order in needy for area in world.assets[order.asset].areas]
    named = [area for area in hiring.areas_in(text, world.rules) if area not in me.areas_in_force]
    area = next((each for each in named if each in wanted), None) or next(
        iter(named or wanted), None
    )
    if area is None:
        raise Refusal('Name the new area in its Explanation, as in "2 dice to Legal".')
    needed = sum(order.influence for order in needy if area in world.assets[order.asset].areas)
    number = _NUMBER.search(text)
    if number:
        word = number[1].lower()
        needed = int(word) if word.isdigit() else _NUMBER_WORDS.index(word) + 1
    if not needed:
        raise Refusal(f'Say how many dice in its Explanation, as in "2 dice to {area}".')
    broker.check(world, me, area, needed, ())
    return area, needed


def with_brokered(world: World, owner: str, area: str, dice: int) -> World:
    me = replace(world.characters[owner], brokered_area=area, brokered_dice=dice)
    return replace(world, characters={**world.characters, owner: me})


def hires(form: Form, world: World, owner: str) -> tuple[World, list[Asset], list[str]]:
    """With Resources Used, a Resource Name that is no asset of the player's is a hire."""
    made: list[Asset] = []
    faults: list[str] = []
    if not says_yes(form, "resources"):
        return world, made, faults
    text = _explanation(form, "resources")
    wanted: dict[str, dict[str, str]] = {name: {} for name in _CALLED.findall(text)[:4]}
    own = [asset.name for asset in world.assets_of(owner) if asset.state != "gone"]
    for said in form.actions.values():
        name = plain_name(fields.bare(said.get("asset", "")))
        explained = names.fold(name) in names.fold(text)
        if name and (explained or not names.closest(name, own)):
            wanted[next(iter(names.matches(name, wanted)), name)] = said
    wanted = {name: said for name, said in wanted.items() if not names.matches(name, own)}
    for name, said in list(wanted.items())[:4]:
        try:
            hire = _hire(world, owner, name, said, text, len(wanted))
        except Refusal as refusal:
            faults += (f"Resources: {fault}" for fault in refusal.faults or [refusal.message])
        else:
            made.append(hire)
            world = holdings.with_asset(world, hire)
    return world, made, faults


def _hire(
    world: World, owner: str, name: str, said: Mapping[str, str], text: str, number: int
) -> Asset:
    rules = world.rules
    if number > 1:  # each is described in its own clause
        clauses = re.split(r"[.;\n]| and ", text)
        text = next((each for each in clauses if names.fold(name) in names.fold(each)), "")
    kind = kind_in(said.get("type", "")) or kind_in(text)
    if kind is None:
        raise Refusal(f"Say whether {name} is a contact, ally, spy or backup, as Type of Resource.")
    stated = _LEVEL.search(f"{said.get('type', '')} {text}")
    levels = [int(stated[1] or stated[2])] if stated else []
    levels = levels or assetnotes.stated_level(
        re.sub("[0-9]", "", said.get("type", "")), kind, rules
    )
    options = holdings.hire_options(world.characters[owner], rules)
    best = max((min(way) for way in options if len(way) >= number), default=1)
    described = ", ".join(
        [f"{kind} {levels[0] if levels else best}"]
        + (
            [fields.bare(said.get("area", "")) or next(iter(hiring.areas_in(text, rules)), "")]
            if kind in holdings.IN_AN_AREA
            else []
        )
        + ([fields.bare(said.get("expertise", ""))] if kind in holdings.IN_AN_AREA else [])
    )
    return hiring.read_hire(world, owner, name, described)


def _explanation(form: Form, section: str) -> str:
    said = (form.header.get(section, ""), form.header.get(f"{section} explanation", ""))
    return names.plain_punctuation("\n".join(said))
