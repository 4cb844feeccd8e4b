"""Reading a sum of dice, as in "9 (6 base + 2 Gangs + 1 Influence)"."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from influence.text import names

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen"),
)
_SPELLED = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b")
_NOT_DICE = re.compile(
    r"(?<=[0-9]) ?d(?:10s?)?\b|\b10'?s\b|\b(?:diff(?:iculty)?|vs\.?|level|lvl) ?[0-9]+|@ ?[0-9]+"
    r"|\b(?:as|for) 2(?: successes)?|\bx ?2\b"
)
_NONE_OF = re.compile(r"\b(?:no|without) (?=inf|exp)")
_LABEL_IN_BRACKETS = re.compile(r"\(([a-z &'-]+)\)")
_NUMBER_IN_BRACKETS = re.compile(r"(?<=[a-z]) ?\(\+?([0-9]+)\)")
_BREAKDOWN = re.compile(r"\([^()]*\)?")
_BREAK = re.compile(r"[+,;=()]|(?<=[0-9]):|(?<=dice):| - |\. | (?:and|with|incl\w*|or) ")
_NUMBER = re.compile(r"[0-9]+")
_FILLER = re.compile(r"[^a-z&' ]|\b(?:dice|die|from|for|of|my|his|her|the|total|in|all)\b")
_LONGEST = 300


class Term(NamedTuple):
    dice: int
    label: str


@dataclass(frozen=True)
class Sum:
    total: int | None
    terms: list[Term]


def read_sum(typed: str) -> Sum:
    text = _tidied(typed)
    return Sum(_total(_BREAKDOWN.sub(" ", text)), _terms(text))


def in_digits(text: str) -> str:
    return _SPELLED.sub(lambda word: str(_NUMBER_WORDS.index(word[0])), text.lower())


def _tidied(typed: str) -> str:
    text = in_digits(names.plain_punctuation(typed[:_LONGEST])).replace(" plus ", "+")
    text = _NONE_OF.sub("+ 0 ", _NOT_DICE.sub(" ", text.replace("[", "(").replace("]", ")")))
    text = text.replace("(+ 0 ", "(0 ")
    return _LABEL_IN_BRACKETS.sub(r" \1", _NUMBER_IN_BRACKETS.sub(r" \1", text))


def _terms(text: str) -> list[Term]:
    numbered = ((_NUMBER.search(part), part) for part in _BREAK.split(text))
    return [
        Term(int(number[0]), " ".join(_FILLER.sub(" ", part).split()))
        for number, part in numbered
        if number
    ]


def _total(text: str) -> int | None:
    """`text` has no brackets left. A number that stands alone is surer than our addition."""
    sides = [terms for side in re.split(r"=|->|total", text) if (terms := _terms(side))]
    if not sides:
        return None
    if alone := [terms[0] for terms in sides if len(terms) == 1]:
        return alone[-1].dice
    first, *rest = sides[0]
    added = sum(term.dice for term in rest)
    if first.dice == added and len(rest) > 1:  # "9: 6 + 2 + 1"
        return first.dice
    opening = _BREAK.search(text.lstrip("+ "))
    adds = "base" in first.label or (opening is not None and opening[0] == "+")
    return first.dice + added if adds else first.dice
