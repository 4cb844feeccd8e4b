"""Collecting a file's faults, so that one reading names them all."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from influence.errors import Refusal
from influence.text import names


class Faults:
    """`locate` turns a path of keys, such as characters/Ann, into what the file's author sees."""

    def __init__(self, source: str, locate: Callable[[str], str] = str) -> None:
        self.source, self._locate = source, locate
        self.found: list[str] = []
        self.remarks: list[str] = []  # what was not taken as it is written

    def note(self, where: str, faults: Iterable[str]) -> None:
        self.found += [f"{self._locate(where)}: {fault}" for fault in faults]

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.note(where, refusal.faults or [refusal.message])

    def distinct(self, where: str, listed: Iterable[str]) -> None:
        seen = set()
        for name in listed:
            if names.fold(name) in seen:
                self.note(where, [f"{name} is used twice. Rename or remove one."])
            seen.add(names.fold(name))

    def stop_if_any(self) -> None:
        if self.found:
            in_order = sorted(dict.fromkeys(self.found), key=_row_number)
            raise Refusal(f"{self.source} cannot be used as it is:", in_order)


def _row_number(fault: str) -> int:
    return int(row[1]) if (row := re.match(r"rows? ([0-9]+)", fault)) else 0


def exactly(typed: str, known: Mapping[str, str], missing: str) -> str:
    """Finds a whole name, in any case. `known` maps each folded name to its spelling."""
    if names.fold(typed) not in known:
        advice = names.did_you_mean(typed, known.values()) or " Check the spelling, or add it."
        raise Refusal(f"{missing} {names.quoted(typed)}.{advice}")
    return known[names.fold(typed)]
