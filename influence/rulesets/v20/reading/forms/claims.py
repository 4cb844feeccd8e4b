"""Expected Dice: the expertise and Influence that a form's total implies."""

import re
from collections.abc import Mapping
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import sums
from influence.rulesets.v20.reading.forms.sums import Sum
from influence.rulesets.v20.rules import pools, spelling
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names
from influence.text.arguments import items

_INFLUENCE = re.compile(r"\b(?:inf(?:l|luence)?|broker\w*|other|remaining|last|left|mine)\b")
_EXPERTISE = re.compile(r"\b(?:exp(?:ertise)?|aoe|spec\w*)\b")
_YES = re.compile(r"\W*(?:y|yes|applies|2)\b", re.IGNORECASE)
_NOT_HERE = re.compile(r"(?:n.?t|not) (?:\w+ ){0,3}(?:appl|us[ei]|relevant|count|claim)", re.I)
_MOST_LISTED = 12
_LEAST_POOL = 3


def with_dice(world: World, order: Order, said: Mapping[str, str]) -> tuple[Order, int | None]:
    """The order with its expertise and Influence, and the total that the form expects."""
    asset = world.assets[order.asset]
    claimed = sums.read_sum(said.get("dice") or sums.in_prose(order.text))
    stated = _stated_influence(said, claimed)
    # No pool is so small, so "(2)" can only be Influence.
    is_small = len(claimed.terms) == 1 and 0 < claimed.terms[0].dice < _LEAST_POOL
    if _gives_no_total(said, claimed, stated) or (is_small and stated is None):
        stated = claimed.total if stated is None else stated
        claimed = replace(claimed, total=None)
    try:
        listed = _listed_expertise(asset, order, said, claimed)
    except Refusal:  # an expertise that the asset lacks is harmless, unless dice rest on it
        plain = pools.order_hand(world, order).dice + (stated or 0)
        if claimed.total is None or claimed.total >= plain + world.rules.numbers.expertise_dice:
            raise
        listed = ""
    if asset.kind == "retainer":
        # Its pool is the storyteller's to choose, so a bare total claims nothing.
        order = replace(order, influence=stated or 0, expertise=listed)
        applies = order.action is None or pools.order_hand(world, order).tens_doubled
        return replace(order, expertise=listed if applies else ""), claimed.total
    if claimed.total is None:
        words = f"{said.get('type', '')} {said.get('dice', '')} {order.text}"
        claims_it = "expertise" in said or _named_in(asset, words) or _EXPERTISE.search(words)
        return replace(order, influence=stated or 0, expertise=listed * bool(claims_it)), None

    # Backup that is left unread may be counting on its Armory.
    hand = pools.order_hand(world, order, None if order.action else "fight")
    bonus = world.rules.numbers.expertise_dice if listed else 0
    extra = claimed.total - hand.dice - _unearned(claimed, hand, bonus)
    spelled = [term.dice for term in claimed.terms if _EXPERTISE.search(term.label)]
    # In "8 dice, and add 1 Influence", the total leaves the Influence out.
    has_room = extra - (stated or 0) >= bonus or extra == bonus != stated
    expert = bool(listed) and 0 not in spelled and (bonus in spelled or has_room)
    influence = max(0, extra - bonus * expert) if stated is None else stated
    return replace(order, influence=influence, expertise=listed * expert), claimed.total


def _gives_no_total(said: Mapping[str, str], claimed: Sum, stated: int | None) -> bool:
    """Whether the claim is only "+1" or "1 Influence die"."""
    if len(claimed.terms) != 1:
        return False
    only = claimed.terms[0]
    return bool(only.dice == stated and only.label) or (
        said.get("dice", "").lstrip("([ ")[:1] == "+" and not only.label
    )


def _stated_influence(said: Mapping[str, str], claimed: Sum) -> int | None:
    """Reads the Influence from its own line, or else from a term of the sum."""
    if typed := said.get("influence", "").strip():
        if given := sums.read_sum(typed).terms:
            return given[0].dice
        if not fields.bare(typed):
            return 0
    terms = [term for term in claimed.terms if _INFLUENCE.search(term.label)]
    # In "9 (with Influence)", 9 is the total.
    parts = [term.dice for term in terms if term.dice != claimed.total or term.dice < 5]
    return sum(parts) if parts else None


def _unearned(claimed: Sum, hand: Hand, bonus: int) -> int:
    """Dice that the sum puts down to something the asset lacks, and so are not Influence."""
    earned = [why.lower() for _, why in hand.parts]
    return sum(
        term.dice
        for term in claimed.terms[1:]
        if term.label
        and term.dice not in (bonus, claimed.total)
        and term.dice < hand.parts[0][0]
        and not _INFLUENCE.search(term.label)
        and not any(term.label[:4] in why for why in earned)
        and not ("merit" in term.label and len(earned) > 1)
    )


def _listed_expertise(asset: Asset, order: Order, said: Mapping[str, str], claimed: Sum) -> str:
    """Picks the listed expertise that the sum or the prose names, or else the first."""
    held = asset.expertise
    if _NOT_HERE.search(said.get("expertise", "")):
        held = ()
    elif "expertise" in said and not _YES.match(said["expertise"]):
        held = _held(asset, fields.bare(said["expertise"]))
    labels = " ".join(term.label for term in claimed.terms)
    if _EXPERTISE.search(labels):
        held = held or asset.expertise
    named = _named_in(asset, f"{labels} {said.get('type', '')}") + [
        n for n in _named_in(asset, order.text) if n in held
    ]
    return next(iter([*named, *held]), "")


def _held(asset: Asset, typed: str) -> tuple[str, ...]:
    """The asset's own names for what the Area of Expertise line lists."""
    found, refusals = [], []
    for item in items(fields.without_asides(typed).replace("/", ","))[:_MOST_LISTED]:
        try:
            found.append(spelling.expertise_of(asset, item))
        except Refusal as refusal:
            near = names.closest(item, asset.expertise)
            found += _named_in(asset, item) or ([near] if near else [])
            refusals.append(refusal)
    if refusals and asset.expertise and not found:
        raise refusals[0]
    return tuple(found)


def _named_in(asset: Asset, text: str) -> list[str]:
    folded = names.fold(text)
    return [n for n in asset.expertise if re.search(rf"\b{re.escape(names.fold(n))}\b", folded)]
