"""Gives a handler its arguments by name, whether they were typed or filled in on a form."""

from collections.abc import Mapping, Sequence
from typing import Any

from influence.cycles.seam import splitting
from influence.cycles.seam.arguments import Character, Choice, Number, Prose, Tick
from influence.cycles.seam.splitting import Split
from influence.cycles.seam.turn import Turn
from influence.cycles.seam.usage import Slot, Usage, slots_in
from influence.text import names
from influence.text.arguments import UsageError, number_between
from influence.text.words import NUMBERS, listed

_LARGEST = 999_999
_FEW = 6
_LONGEST_VALUE = 400  # of text after a colon that may turn out to be an argument


def read(turn: Turn[Any], usages: Sequence[Usage], typed: str) -> dict[str, Any]:
    """Each argument's value, by key. One that was left out is not there."""
    if turn.filled:
        usage, texts = usages[turn.filled.way], turn.filled.texts
    else:
        usage, texts = divided(turn, usages, typed)
    _require_all(turn, usage, texts)
    values: dict[str, Any] = {}
    for slot in usage.slots:
        if slot.key in texts:
            found = [value(turn, slot, text) for text in texts[slot.key]]
            values[slot.key] = found if usage.is_list(slot) else found[0]
        elif _picks_for_itself(usage, slot):
            values[slot.key] = value(turn, slot, "")
    if usage.prose and not usage.prose.optional and not turn.text:
        raise UsageError(f"Add a colon, a space and your text, for <{usage.prose.name}>.")
    return values


def divided(
    turn: Turn[Any], usages: Sequence[Usage], typed: str
) -> tuple[Usage, dict[str, list[str]]]:
    """The usage that the words follow best, and the text of each of its arguments."""
    tried = [(each, *_split(turn, each, typed)) for each in usages]
    usage, found, turn.text = min(tried, key=lambda each: each[1].cost)
    after = [each for each in slots_in(usage.tail) if not isinstance(each.kind, Prose)]
    splits = [found, *([splitting.split(turn, after, turn.text)] if after else ())]
    for word in (word for each in splits for word in each.stray):
        known = (w for u in usages for s in u.slots for w in (*s.words, s.lead) if w)
        fix = names.did_you_mean(word, {*known} - {word}) or " Any prose goes after a colon."
        raise UsageError(f"{names.quoted(word)} has no place there.{fix}")
    return usage, {key: texts for each in splits for key, texts in each.texts.items()}


def value(turn: Turn[Any], slot: Slot, text: str) -> object:
    if slot.kind.read and (text.lower() not in slot.words or isinstance(slot.kind, Choice)):
        return slot.kind.read(turn, text)
    match slot.kind:
        case Tick():
            return True
        case _ if text.lower() in slot.words:
            return text.lower()
        case Number(least, most):
            least, most = -_LARGEST if least is None else least, _LARGEST if most is None else most
            figure = str(NUMBERS.index(text.lower())) if text.lower() in NUMBERS else text
            return number_between(figure, slot.name, least, most)
        case Choice():
            what = slot.name.removeprefix("the ") if slot.name.startswith("the ") else "choice"
            return names.pick_name(text, slot.options(turn), f"There is no {what}")
        case Character():
            return turn.find(text)
    return text


def _split(turn: Turn[Any], usage: Usage, typed: str) -> tuple[Split, str]:
    """Also returns what is left as text: in "rate Ann/Guild=3", the 3 is an argument."""
    slots = list(slots_in(usage.head))
    found = splitting.split(turn, slots, typed)
    may_borrow = not usage.prose or usage.prose.optional
    if may_borrow and not found.is_flawless and 0 < len(turn.text) <= _LONGEST_VALUE:
        whole = splitting.split(turn, slots, f"{typed} {turn.text}")
        if whole.is_flawless or (not usage.tail and whole.cost < found.cost):
            return whole, ""
    return found, turn.text


def _require_all(turn: Turn[Any], usage: Usage, texts: Mapping[str, Sequence[str]]) -> None:
    needed = [each for each in usage.slots if not each.optional and each is not usage.prose]
    # Arguments that repeat together must come out even.
    rounds = max((len(texts.get(each.repeats, ())) for each in usage.slots), default=0)
    missing = [
        each
        for each in needed
        if len(texts.get(each.key, ())) < (max(1, rounds) if usage.is_list(each) else 1)
    ]
    if missing:
        raise UsageError(f"Give {listed(_wanted(turn, each) for each in missing)}.")


def _wanted(turn: Turn[Any], slot: Slot) -> str:
    if isinstance(slot.kind, Tick):
        return f"the word {slot.name}"
    few = slot.name.startswith("the ") and 1 < len(options := slot.options(turn)) <= _FEW
    return f"{slot.name} ({listed(options, 'or')})" if few else slot.name


def _picks_for_itself(usage: Usage, slot: Slot) -> bool:
    kind = slot.kind
    is_single = not usage.is_list(slot) and not slot.repeats
    return isinstance(kind, Choice) and bool(kind.read) and not kind.blank and is_single
