"""Small pieces of English."""

from collections.abc import Iterable
from fractions import Fraction

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def successes(number: int) -> str:
    return counted(number, "success", "successes")


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to an impossibility, or to a certainty."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}"


def article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def added_up(parts: Iterable[tuple[int, str]]) -> str:
    """As in "3 Power + 2 Esotery - 2 rushed"."""
    return " + ".join([f"{number} {why}" for number, why in parts]).replace("+ -", "- ")
