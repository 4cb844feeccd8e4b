"""Reads a verb's typed words by its usage: in the usage's own order, or else in any order."""

import re
from typing import Any

from influence.cycles.seam.arguments import Character, Choice, Number, Tick, labelled
from influence.cycles.seam.turn import Turn
from influence.cycles.seam.usage import Part, Slot, Usage, slots_in
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import UsageError, as_number, number_between
from influence.text.words import NUMBERS, listed

_FILLER = re.compile("an?|at|by|dots?|for|from|in|level|me|my|of|on|please|the|to|with")
_LARGEST = 999_999


def read(turn: Turn[Any], usage: Usage, typed: str) -> dict[str, Any]:
    """Each argument's value, by name. One that was left out is not there."""
    slots = list(slots_in(usage.head))
    try:
        if typed and not in_order(usage, typed):
            raise UsageError(f"Give the {listed(each.label.lower() for each in slots)}.")
        return _values(turn, slots, in_order(usage, typed))
    except Refusal:
        if (found := _in_any_order(turn, slots, typed)) is None:
            raise
    return _values(turn, slots, found)


def in_order(usage: Usage, typed: str) -> dict[str, str]:
    """The text of each argument, or nothing if the words do not follow the usage."""
    found = re.fullmatch(_pattern(usage.head), typed, re.IGNORECASE)
    texts = zip(slots_in(usage.head), found.groups(), strict=True) if found else ()
    return {slot.key: text.strip() for slot, text in texts if text}


def _pattern(parts: tuple[Part, ...]) -> str:
    return "".join(map(_pattern_of, parts))


def _pattern_of(part: Part) -> str:
    if isinstance(part, tuple):
        return f"(?:{_pattern(part)})?"
    if isinstance(part, str):
        return r"(?: |^|$)" if part.isspace() else re.escape(part)
    if isinstance(part.kind, Tick):
        return f"({re.escape(part.words[0])})"
    return r"(\S+)" if isinstance(part.kind, Number) else "(.+?)"


def _in_any_order(turn: Turn[Any], slots: list[Slot], typed: str) -> dict[str, str] | None:
    """As in "two dots of Resources from the Guild". Every word must be accounted for."""
    rest, found = f" {names.fold(re.sub('[/,()]', ' ', typed))} ", {}
    for slot in slots:
        for option in sorted(_options(turn, slot), key=len, reverse=True):
            pattern = rf" {re.escape(names.fold(option).removesuffix('s'))}s?(?= )"
            rest, times = re.subn(pattern, "", rest, count=1)
            if times:
                found[slot.key] = option
                break
    words = (word.removeprefix("x") for word in rest.split() if not _FILLER.fullmatch(word))
    numbers = [str(NUMBERS.index(word)) if word in NUMBERS else word for word in words]
    wanted = [slot.key for slot in slots if isinstance(slot.kind, Number)]
    if len(numbers) > len(wanted) or any(as_number(each) is None for each in numbers):
        return None
    return found | dict(zip(wanted, numbers, strict=False))


def _options(turn: Turn[Any], slot: Slot) -> list[str]:
    among = labelled(slot.kind.among(turn)) if isinstance(slot.kind, Choice) else ()
    return [*among, *slot.words]


def _values(turn: Turn[Any], slots: list[Slot], texts: dict[str, str]) -> dict[str, Any]:
    missing = [each.label.lower() for each in slots if not each.optional and each.key not in texts]
    if missing:
        raise UsageError(f"Give the {listed(missing)}.")
    return {each.key: _value(turn, each, texts[each.key]) for each in slots if each.key in texts}


def _value(turn: Turn[Any], slot: Slot, text: str) -> object:
    match slot.kind:
        case Tick():
            return True
        case _ if text.lower() in slot.words:
            return text.lower()
        case Number(least, most):
            least, most = -_LARGEST if least is None else least, _LARGEST if most is None else most
            return number_between(text, f"the {slot.label.lower()}", least, most)
        case Choice(read=look_up) if look_up:
            return look_up(turn, text)
        case Choice():
            return names.pick_name(text, _options(turn, slot), f"There is no {slot.label.lower()}")
        case Character():
            return turn.find(text)
    return text
