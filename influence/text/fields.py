"""Labelled fields, as in "Level: 3", however a person or a word processor dressed them."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from influence.text.names import fold, plain_punctuation

LITERAL = "| "  # a line that starts so is never read as a label

_DECORATION = re.compile(r"(?:[\s*>_=~#\u2022\u00b7\u25aa\u25cf\u25e6\u2023\uf0b7-]|o )*")
_NUMBERING = re.compile(r"\(?[0-9]{1,2}[.)]\s+")
_SEPARATOR = re.compile(r"[?\t]\s*:|[:?=\t\uff1a]|\s-+(?:\s|$)|-+\s")
_ASIDE = re.compile(r"\([^()]*\)")
_EMPHASIS = re.compile(r"^[*_]+(?=\s|$)")
_LONGEST_LABEL = 100
_BLANKS = frozenset(
    {"", "-", "--", "n/a", "na", "n.a", "none", "nil", "nothing", "no", "x", "not applicable"}
)


@dataclass(slots=True)
class Field:
    """`key` is blank for whatever came before the first label."""

    key: str
    inline: str
    below: list[str] = field(default_factory=list)
    label: str = ""  # as it was typed, with its colon

    @property
    def text(self) -> str:
        """Everything up to the next label."""
        return "\n".join([self.inline, *self.below]).strip()

    @property
    def value(self) -> str:
        """A one-line answer: beside the label, or else right under it."""
        return self.inline or (self.below[0].strip() if self.below else "")

    @property
    def rest(self) -> str:
        """What follows the one-line answer."""
        return "\n".join(self.below[0 if self.inline else 1 :]).strip()


class Labels:
    """Finds the key for a label, forgiving small slips. `otherwise` gets a last look."""

    def __init__(
        self, spellings: Mapping[str, str], otherwise: Callable[[str], str | None] | None = None
    ) -> None:
        self._keys = {
            fold(label): key for key, labels in spellings.items() for label in labels.split(",")
        }
        self._otherwise = otherwise
        self.key = lru_cache(maxsize=1024)(self._key)

    def _key(self, label: str) -> str | None:
        label = fold(_ASIDE.sub("", label).strip("*_ .")).removeprefix("your ")
        if label in self._keys:
            return self._keys[label]
        near = difflib.get_close_matches(label, self._keys, 1, 0.88) if len(label) > 5 else []
        if near:
            return self._keys[near[0]]
        return self._otherwise(label) if self._otherwise else None


def is_literal(line: str) -> bool:
    return line.lstrip().startswith(LITERAL) or line.strip() == LITERAL.strip()


def undecorated(line: str) -> str:
    """Returns the line without its bullet or quote mark."""
    lead = _DECORATION.match(plain_punctuation(line[:_LONGEST_LABEL]))
    return line[lead.end() if lead else 0 :].rstrip()


def labelled(line: str, labels: Labels) -> Field | None:
    if is_literal(line):
        return None
    line = undecorated(line)
    if numbered := _NUMBERING.match(line):
        line = undecorated(line[numbered.end() :])
    # Blanked, so that the question mark in "Resources Used (Y/N?):" does not end the label.
    head = _ASIDE.sub(lambda aside: " " * len(aside[0]), plain_punctuation(line[:_LONGEST_LABEL]))
    separator = _SEPARATOR.search(head)
    if separator and (key := labels.key(line[: separator.start()])):
        answer = _EMPHASIS.sub("", line[separator.end() :].strip()).strip()
        return Field(key, answer, label=line[: separator.end()].strip())
    return None


def written(label: str, text: str) -> str:
    """Writes a field so that it reads back unchanged, even if its lines look like labels."""
    first, *rest = text.split("\n")
    return "\n".join([f"{label}: {first}".rstrip(), *((LITERAL + line).rstrip() for line in rest)])


def bare(value: str) -> str:
    """A short answer without its quotes or full stop; blank if it only says "none"."""
    value = plain_punctuation(value).strip(" \t\"'*_.,;")
    return "" if _ASIDE.sub("", value).strip().lower() in _BLANKS else value


def without_asides(value: str) -> str:
    return " ".join(_ASIDE.sub(" ", value).split())
