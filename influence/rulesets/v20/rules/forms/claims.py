"""Expected Dice: the expertise and Influence that a form's total implies."""

import re
from collections.abc import Mapping
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import pools, spelling
from influence.rulesets.v20.rules.forms.sums import Sum, Term, in_digits, read_sum
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names
from influence.text.arguments import items

_INFLUENCE = re.compile(r"\b(?:inf(?:l|luence)?|broker\w*)\b")
_EXPERTISE = re.compile(r"\b(?:exp(?:ertise)?|aoe|spec\w*)\b")
_SPENT = re.compile(
    r"(?<!not )(?<!n't )\b(?:us(?:e|ing)|spend\w*|add\w*|assign\w*|allocat\w*|with|put\w*) "
    r"([0-9]) (?:(?:dice|die|points?|dots?) )?(?:of )?(?:my )?influence"
)
_MOST_LISTED = 12


def with_dice(world: World, order: Order, said: Mapping[str, str]) -> tuple[Order, int | None]:
    """The order with its expertise and Influence, and the total that the form expects."""
    asset, claimed = world.assets[order.asset], read_sum(said.get("dice", ""))
    stated = _stated_influence(said, claimed)
    if claimed.terms == [Term(stated or 0, "influence")]:  # "+1 Influence" gives no total
        claimed = replace(claimed, total=None)
    listed = _listed_expertise(asset, order, said, claimed)
    if asset.kind == "retainer":
        # Its pool is the storyteller's to choose, so a bare total claims nothing.
        spent = (_spent_in_prose(order) or 0) if stated is None else stated
        order = replace(order, influence=spent, expertise=listed)
        applies = order.action is None or pools.order_hand(world, order).tens_doubled
        return replace(order, expertise=listed if applies else ""), claimed.total
    if claimed.total is None:
        spent = (_spent_in_prose(order) or 0) if stated is None else stated
        return replace(order, influence=spent, expertise=listed * ("expertise" in said)), None

    # Backup that is left unread may be counting on its Armory.
    hand = pools.order_hand(world, order, None if order.action else "fight")
    bonus = world.rules.numbers.expertise_dice if listed else 0
    extra = claimed.total - hand.dice - _unearned(claimed, hand, bonus)
    if stated is None and _spent_in_prose(order) in (extra, extra - bonus):
        stated = _spent_in_prose(order)
    spelled = [term.dice for term in claimed.terms if _EXPERTISE.search(term.label)]
    expert = (
        bool(listed) and 0 not in spelled and (bonus in spelled or extra - (stated or 0) >= bonus)
    )
    influence = max(0, extra - bonus * expert) if stated is None else stated
    return replace(order, influence=influence, expertise=listed * expert), claimed.total


def _stated_influence(said: Mapping[str, str], claimed: Sum) -> int | None:
    """From the Influence Dice line, or else from a term of the sum."""
    if typed := said.get("influence", "").strip():
        if given := read_sum(typed).terms:
            return given[0].dice
        if not fields.bare(typed):
            return 0
    terms = [term for term in claimed.terms if _INFLUENCE.search(term.label)]
    # In "9 (with Influence)", 9 is the total.
    parts = [term.dice for term in terms if term.dice != claimed.total or term.dice < 5]
    return sum(parts) if parts else None


def _spent_in_prose(order: Order) -> int | None:
    spent = _SPENT.search(in_digits(order.text))
    return int(spent[1]) if spent else None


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
    """Of those listed, the one that the sum or the prose names, or else the first."""
    held = _held(asset, fields.bare(said["expertise"])) if "expertise" in said else asset.expertise
    labels = " ".join(term.label for term in claimed.terms)
    if _EXPERTISE.search(labels):
        held = held or asset.expertise
    named = _named_in(asset, labels) + [n for n in _named_in(asset, order.text) if n in held]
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
