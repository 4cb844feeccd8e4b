"""Cycle and page numbers, as they are typed."""

import re

from influence.text import arguments

_TRAILING_NUMBER = re.compile(r"(?:^|[\s/@=])#?([0-9]{1,6})$")


def cycle_number(typed: str) -> int | None:
    typed = typed.lower().removeprefix("cycle").strip(" @")
    return arguments.number(typed, "the cycle") if typed else None


def name_and_number(typed: str) -> tuple[str, int | None]:
    """ "Mack 2", "Mack@2", "Mack" or "2"."""
    number = _TRAILING_NUMBER.search(typed)
    name = typed[: number.start()].strip() if number else typed
    return "" if name.lower() in ("cycle", "page") else name, int(number[1]) if number else None


def name_and_page(typed: str) -> tuple[str, int]:
    name, page = name_and_number(typed)
    return name, page or 1
