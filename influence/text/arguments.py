"""Splitting a command's arguments."""

import re

from influence.core import limits
from influence.errors import Refusal
from influence.text.names import quoted

_NUMBER = re.compile(r"#?([+-]?[0-9]{1,9})")
_PAIR = re.compile(r"(.+?)[\s=:]+([^\s=:()]+(?: ?\(.*\))?)")


class UsageError(Refusal):
    """The line has the wrong shape. The dispatcher adds the switch's usage."""

    code = "usage"


def split(text: str, separator: str, missing: str) -> tuple[str, str]:
    """The two sides of the first `separator`, both required. `missing` says what is wanted."""
    left, _, right = text.partition(separator)
    if not left.strip() or not right.strip():
        raise UsageError(missing)
    return left.strip(), right.strip()


def split_optional(text: str, separator: str) -> tuple[str, str]:
    left, _, right = text.partition(separator)
    return left.strip(), right.strip()


def required(text: str, missing: str) -> str:
    if not text.strip():
        raise UsageError(missing)
    return text.strip()


def as_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(text.strip())
    return int(match[1]) if match else None


def number(text: str, what: str) -> int:
    value = as_number(text)
    if value is None:
        found = f", not {quoted(text)}" if text.strip() else ""
        raise UsageError(f"Give {what} as a number{found}.")
    return value


def number_between(text: str, what: str, least: int, most: int) -> int:
    value = number(text, what)
    if not least <= value <= most:
        raise Refusal(f"Give {what} as a number from {least} to {most}, not {value}.", code="limit")
    return value


def items(text: str) -> list[str]:
    """A list, separated by commas, semicolons or line breaks."""
    return [item for part in re.split(r"[,;\n]", text) if (item := part.strip())]


def few(text: str) -> list[str]:
    """A list of which each item will be looked up or acted on, while the game waits."""
    if len(found := items(text)) > limits.ITEMS_IN_A_LIST:
        raise Refusal(
            f"That lists {len(found):,} things, and the limit is {limits.ITEMS_IN_A_LIST}. Split "
            "the list.",
            code="limit",
        )
    return found


def yes_or_no(text: str, what: str) -> bool:
    answer = text.strip().lower()
    if answer in ("y", "yes", "on", "true", "1"):
        return True
    if answer in ("n", "no", "off", "false", "0"):
        return False
    raise Refusal(f"Give {what} as yes or no, not {quoted(text)}.", code="usage")


def pairs(text: str) -> list[tuple[str, str]]:
    """(name, value) from a list such as "Wits 4 (Ambushes), size=2, secret yes"."""
    found = [(item, _PAIR.fullmatch(item[:200])) for item in few(text)]
    return [(pair[1], pair[2]) if pair else (item, "") for item, pair in found]
