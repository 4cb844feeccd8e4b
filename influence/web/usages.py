"""The form for a usage line of a ruleset on the seam: a field for each of its arguments."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.forms import Field

from influence.characters import services as characters
from influence.core.actor import Actor
from influence.cycles.seam import Turn
from influence.cycles.seam.arguments import (
    Character,
    Choice,
    Number,
    Order,
    Prose,
    Several,
    Tick,
    Words,
)
from influence.cycles.seam.turn import Filled
from influence.cycles.seam.usage import Slot, Usage
from influence.text.words import sentence
from influence.web import fields


def boxes(
    actor: Actor, turn: Turn[Any], usage: Usage, given: Mapping[str, str]
) -> dict[str, Field]:
    """`given` has the text of any argument that is known already."""
    return {slot.key: _box(actor, turn, slot, given.get(slot.key, "")) for slot in usage.slots}


def lacking(turn: Turn[Any], usage: Usage) -> list[str]:
    """The labels of the choices that it needs, and that have nothing to choose from."""
    return [
        slot.label
        for slot in usage.slots
        if isinstance(slot.kind, Choice) and _is_needed(slot) and not slot.options(turn)
    ]


def offered(turn: Turn[Any], usage: Usage) -> list[dict[str, str]]:
    """What its lists show, which must not change under a form."""
    return [_options(turn, slot) for slot in usage.slots if isinstance(slot.kind, Choice)]


def written(usage: Usage, values: Mapping[str, Any]) -> tuple[str, str]:
    """The words that stand for it in the log, and its text."""
    return usage.written({e.key: ", ".join(_texts(e, values.get(e.key))) for e in usage.slots})


def filled(way: int, usage: Usage, values: Mapping[str, Any]) -> Filled:
    texts: dict[str, list[str]] = {}
    for slot in usage.slots:
        if slot is not usage.prose and (more := _texts(slot, values.get(slot.key))):
            texts.setdefault(slot.repeats or slot.key, []).extend(more)
    return Filled(way, texts)


def _box(actor: Actor, turn: Turn[Any], slot: Slot, given: str) -> Field:
    label, needed, given = slot.label, _is_needed(slot), "" if "<" in given else given
    spare = "" if needed else "optional"
    match slot.kind:
        case Several():
            return fields.several(label, _options(turn, slot))
        case Choice() | Character():
            people = characters.in_play(actor) if isinstance(slot.kind, Character) else ()
            among = _options(turn, slot, people)
            blank = "" if needed else getattr(slot.kind, "blank", "") or "No one"
            return fields.choice(label, among, given if given in among else None, blank=blank)
        case Number(least, most):
            initial = int(given) if given.isdecimal() else None
            return fields.number(label, least, most, initial, required=needed, hint=spare)
        case Tick():
            return fields.tick(label, required=needed)
        case Prose() | Order():
            return fields.prose(label, required=needed, hint=spare)
        case Words(_, hint, suggest):
            suggested = [*suggest(turn), *slot.words]
            return fields.line(label, given, required=needed, hint=hint or spare, among=suggested)


def _is_needed(slot: Slot) -> bool:
    """A typist may leave out the only choice there is. A form shows that choice instead."""
    is_one = isinstance(slot.kind, Choice) and not isinstance(slot.kind, Several)
    return not slot.optional or (is_one and not getattr(slot.kind, "blank", ""))


def _options(turn: Turn[Any], slot: Slot, people: Sequence[str] = ()) -> dict[str, str]:
    every = {each: each for each in people} | slot.options(turn)
    return {value: sentence(label) for value, label in every.items()}


def _texts(slot: Slot, value: Any) -> list[str]:
    if isinstance(slot.kind, Tick):
        return [slot.words[0]] if value else []
    return value if isinstance(value, list) else [] if value in (None, "") else [str(value)]
