"""Wording that several rulesets have in common."""

from collections.abc import Collection

from influence.text.names import did_you_mean, quoted
from influence.text.words import listed


def names_unknown(what: str, name: str, known: Collection[str], otherwise: str = "") -> str:
    """The end of a sentence about a record in a world file. `otherwise` is another way out."""
    fix = did_you_mean(name, known) or f" Choose {listed(known, 'or')}{otherwise}."
    return f"names the unknown {what} {quoted(name)}.{fix}"
