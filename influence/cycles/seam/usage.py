"""A verb's usage line, read as the declaration of its arguments.

In `burn <pool> [tier:<1-6>] [ap] open|secret: <plan>`, a name in angle brackets is an argument,
square brackets hold what may be left out, and bars part the choices. Help prints the line, the
web makes a form of it, and `splitting.py` reads typed words by it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from influence.cycles.seam.arguments import (
    Argument,
    Choice,
    Number,
    Prose,
    Several,
    Tick,
    Words,
    labelled,
)
from influence.cycles.seam.turn import Turn
from influence.text.arguments import UsageError
from influence.text.words import listed, sentence

# From an argument's name to its kind, or to more usage that stands in its place.
Declared = Callable[[str], Argument | str | None]

_TOKEN = re.compile(r"(?:<[^>]*>|[\w-]+)(?:\|(?:<[^>]*>|[\w-]+))*|\.\.\.|\s+|.")
_COLON = re.compile(r"\[?: ")
_RANGE = re.compile(r"([0-9]+)-([0-9]+)")
_REPEATS = 3


@dataclass(frozen=True)
class Slot:
    """One argument's place in a usage. `words` may be typed there; a tick has only the one."""

    key: str
    name: str  # as a sentence calls it
    label: str
    kind: Argument
    words: tuple[str, ...]
    optional: bool
    lead: str = ""  # the word before it, as in tier:<n>
    glue: str = ""  # or else the mark before it, as in /<effect>
    repeats: str = ""  # the key of the earlier slot that it gives one more of

    def options(self, turn: Turn[Any]) -> dict[str, str]:
        """Each thing that it offers, with a label."""
        among = self.kind.among if isinstance(self.kind, Choice) else None
        return labelled(among(turn) if among else ()) | labelled(self.words)


# A tuple holds parts that may be left out together.
Part = str | Slot | tuple["Part", ...]


@dataclass(frozen=True)
class Usage:
    line: str
    head: tuple[Part, ...]
    tail: tuple[Part, ...]  # after the colon
    stand_ins: Mapping[str, str]

    @classmethod
    def of(cls, line: str, declared: Declared) -> "Usage":
        """`line` is what follows the verb."""
        colon = _COLON.search(line)
        head, tail = (line[: colon.start()], line[colon.end() :]) if colon else (line, "")
        reader = _Reader(declared)
        tail = f"[{tail}" if colon and colon[0].startswith("[") else tail
        parts = reader.parts(head), reader.parts(tail, is_prose=tail.count("<") == 1)
        return cls(line, *parts, reader.stand_ins)

    @cached_property
    def slots(self) -> list[Slot]:
        return list(slots_in((*self.head, *self.tail)))

    @property
    def prose(self) -> Slot | None:
        return next((each for each in self.slots if isinstance(each.kind, Prose)), None)

    @property
    def spelled_out(self) -> str:
        """The line, with any usage that stands for an argument in its place."""
        return re.sub(r"<([^>]*)>", lambda name: self.stand_ins.get(name[1], name[0]), self.line)

    def is_list(self, slot: Slot) -> bool:
        return isinstance(slot.kind, Several) or any(e.repeats == slot.key for e in self.slots)

    def written(self, values: Mapping[str, str]) -> tuple[str, str]:
        """The words before the colon and the text after it, as if these values had been typed."""
        return " ".join(_written(self.head, values).split()), _written(self.tail, values).strip()


def slots_in(parts: tuple[Part, ...]) -> Iterator[Slot]:
    for part in parts:
        if not isinstance(part, str):
            yield from (part,) if isinstance(part, Slot) else slots_in(part)


def _written(parts: tuple[Part, ...], values: Mapping[str, str]) -> str:
    text = ""
    for part in parts:
        if not isinstance(part, tuple):
            text += part if isinstance(part, str) else values.get(part.key, "")
            continue
        own = [each for each in part if isinstance(each, Slot)]
        blank = [each.label for each in own if not values.get(each.key)]
        if blank and len(blank) < len(own):
            raise UsageError(f"Fill in {listed(blank)} too.")
        text += "" if blank else _written(part, values)
    return text


class _Reader:
    def __init__(self, declared: Declared) -> None:
        self._declared, self._used, self._repeating = declared, Counter[str](), False
        self.stand_ins: dict[str, str] = {}

    def parts(self, text: str, *, is_prose: bool = False) -> tuple[Part, ...]:
        return self._sequence(_TOKEN.findall(text), optional=False, is_prose=is_prose)

    def _sequence(self, tokens: list[str], *, optional: bool, is_prose: bool) -> tuple[Part, ...]:
        parts: list[Part] = []
        while tokens:
            token = tokens.pop(0)
            if token == "[":
                parts += self._groups(_up_to_its_bracket(tokens), is_prose=is_prose)
            elif isinstance(more := self._declared(token.strip("<>")), str) and "<" in token:
                tokens[:0], self.stand_ins[token.strip("<>")] = _TOKEN.findall(more), more
            elif token.startswith("<") or "|" in token or isinstance(more, Tick):
                before = [each for each in parts if each not in (" ", ":")][-1:] or parts[-1:]
                mark = before[0].strip() if before and isinstance(before[0], str) else ""
                lead, glue = (mark, "") if mark.isalpha() else ("", mark)
                slot = self._slot(token, lead, optional=optional, is_prose=is_prose)
                parts.append(replace(slot, lead=lead, glue=glue))
            else:
                parts.append(token)
        return tuple(parts)

    def _groups(self, tokens: list[str], *, is_prose: bool) -> list[Part]:
        if len(tokens) == 1 and not set(tokens[0]) & set("<|"):
            kind = self._declared(tokens[0])
            tick = kind if isinstance(kind, Tick) else Tick()
            return [(self._named(tokens[0], tick, (tokens[0],), optional=True),)]
        self._repeating = "..." in tokens
        once = _TOKEN.findall("".join(each for each in tokens if each != "...").rstrip())
        times = range(_REPEATS if self._repeating else 1)
        groups = [self._sequence(list(once), optional=True, is_prose=is_prose) for _ in times]
        self._repeating = False
        return list(groups)

    def _slot(self, token: str, lead: str, *, optional: bool, is_prose: bool) -> Slot:
        """`lead` is the word before it, which names an argument such as <n> or <1-6>."""
        every = token.split("|")
        words = tuple(each for each in every if not each.startswith("<"))
        name = next((each[1:-1] for each in every if each.startswith("<")), "")
        if not name:
            kind = self._declared(token) or Choice(label="Which", blank="As usual" * optional)
            assert not isinstance(kind, str)
            # A game's own list stands in for the usual words.
            is_listed = isinstance(kind, Choice) and kind.among is not None
            slot = self._named(words[0], kind, () if is_listed else words, optional=optional)
            return replace(slot, name=listed(words, "or"))
        bounds, is_number = _RANGE.fullmatch(name), name == "n"
        usual = (
            Number(int(bounds[1]), int(bounds[2])) if bounds else Number() if is_number else None
        )
        if usual and lead:
            name = lead
        found = self._declared(name) or usual or (Prose() if is_prose else Words())
        assert not isinstance(found, str)
        name = found.key if usual and found.key and not lead else name
        slot = self._named(name, found, words, optional=optional)
        return replace(slot, name=name if isinstance(found, Prose) else f"the {name}")

    def _named(self, name: str, kind: Argument, words: tuple[str, ...], *, optional: bool) -> Slot:
        first = "text" if isinstance(kind, Prose) else kind.key or re.sub(r"\W+", "_", name.lower())
        self._used[first] += 1
        count, label = self._used[first], kind.label or sentence(name)
        if count == 1:
            return Slot(first, name, label, kind, words, optional)
        again = first if self._repeating else ""
        key, label = f"{first}_{count}", f"{label} {count}"
        return Slot(key, name, label, kind, words, optional, repeats=again)


def _up_to_its_bracket(tokens: list[str]) -> list[str]:
    inside, depth = [], 1
    while tokens and (depth := depth + (tokens[0] == "[") - (tokens[0] == "]")):
        inside.append(tokens.pop(0))
    del tokens[:1]
    return inside
