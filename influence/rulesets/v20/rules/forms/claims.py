"""Expected Dice: the expertise and Influence that a form's total implies."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import assetnotes, pools, spelling
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text import fields, names

_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
]
_SPELLED = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b")
_NOT_DICE = re.compile(
    r"(?<=[0-9])d10s?|\b(?:10|ten)'?s\b|\b(?:diff(?:iculty)?|vs\.?|level|lvl) ?[0-9]+|@ ?[0-9]+"
    r"|\bas (?:2|two)(?: successes)?|\bx ?2\b"
)
_NUMBER = re.compile(r"[0-9]{1,4}")
_TOTAL = re.compile(r"(?:=|total:?) ?([0-9]{1,4})[^+0-9]*$|^[^+0-9]*([0-9]{1,4})[^+0-9]*?[(=:]")
_INFLUENCE = re.compile(r"\b(?:inf(?:l|luence)?|broker\w*)\b")
_EXPERTISE = re.compile(r"\b(?:exp(?:ertise)?|aoe|spec\w*)\b")


def with_dice(world: World, order: Order, said: Mapping[str, str]) -> tuple[Order, int | None]:
    """The order with its expertise and Influence, and the total that the form expects."""
    asset, bonus = world.assets[order.asset], world.rules.numbers.expertise_dice
    total, parts = _read_sum(said.get("dice", ""))
    listed = _listed_expertise(asset, order, said)
    stated = _read_sum(fields.bare(said["influence"]) or "0")[0] if "influence" in said else None

    if asset.kind == "retainer":
        spelled = sum(dice for dice, why in parts if _INFLUENCE.search(why))
        # A retainer's pool is the storyteller's to choose, so a bare total claims nothing.
        order = replace(order, influence=spelled if stated is None else stated, expertise=listed)
        applies = order.action and pools.order_hand(world, order).tens_doubled
        return replace(order, expertise=listed if applies or "verb" in said else ""), total

    extra = None if total is None else total - pools.order_hand(world, order).dice
    spelled_out = [dice for dice, why in parts if _INFLUENCE.search(why)]
    in_sum = next((why for _, why in parts[1:] if _names_expertise(asset, why)), None)
    if stated is None and spelled_out:
        stated = sum(spelled_out)
    if in_sum is not None:
        listed = _named_in(asset, in_sum) or listed or next(iter(asset.expertise), "")
    elif (
        len(parts) > 1 and not any(n == bonus and not _INFLUENCE.search(w) for n, w in parts[1:])
    ) or (extra is not None and extra - (stated or 0) < bonus):
        listed = ""
    if stated is None:
        stated = max(0, (extra or 0) - (bonus if listed else 0))
    return replace(order, expertise=listed, influence=stated), total


def _read_sum(typed: str) -> tuple[int | None, list[tuple[int, str]]]:
    """The total, and the terms if it is spelled out, as in "9 (6 base + 2 Gangs + 1 Influence)"."""
    text = _NOT_DICE.sub(" ", names.plain_punctuation(typed[:300]).lower().replace(" plus ", "+"))
    text = _SPELLED.sub(lambda word: str(_NUMBER_WORDS.index(word[0])), text)
    stated = _TOTAL.search(text)
    if (
        stated
        and stated[2]
        and "+" in text
        and not re.search(r"[0-9][^+]*\+|\+.*\(", text[stated.end() :])
    ):
        stated = None  # "6 (base) + 2" opens with a term, not a total
    working = (
        text[: stated.start()] if stated and stated[1] else text[stated.end() :] if stated else text
    )
    terms = [(_NUMBER.search(term), term) for term in re.split(r"[+,]", working)]
    parts = [(int(number[0]), term) for number, term in terms if number]
    if stated:
        return int(stated[1] or stated[2]), parts
    if "+" not in working:
        return (parts[0][0] if parts else None), parts[1:] and [(0, ""), *parts[1:]]
    return sum(dice for dice, _ in parts) if parts else None, parts


def _listed_expertise(asset: Asset, order: Order, said: Mapping[str, str]) -> str:
    """Of those listed, the one that the prose names, or the first. No such line lists them all."""
    if "expertise" not in said:
        return _named_in(asset, order.text) or next(iter(asset.expertise), "")
    typed = fields.bare(said["expertise"])
    held: list[str] = []
    with suppress(Refusal):
        held.extend(assetnotes.each_named(typed, lambda name: spelling.expertise_of(asset, name)))
    held = held or [name for name in [_named_in(asset, typed)] if name]
    if typed and not held and asset.expertise:
        spelling.expertise_of(asset, typed)  # refuses, naming those that it has
    prose = names.fold(order.text)
    return next((name for name in held if names.fold(name) in prose), held[0] if held else "")


def _names_expertise(asset: Asset, why: str) -> bool:
    return bool(asset.expertise and (_EXPERTISE.search(why) or _named_in(asset, why)))


def _named_in(asset: Asset, text: str) -> str:
    folded = names.fold(text)
    return next((name for name in asset.expertise if names.fold(name) in folded), "")
