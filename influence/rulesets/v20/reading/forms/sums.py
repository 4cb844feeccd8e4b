"""Reading a sum of dice, as in "9 (6 base + 2 Gangs + 1 Influence)"."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from influence.text import names
from influence.text.words import NUMBERS

_SPELLED = re.compile(rf"\b(?!(?<=the )one(?! di| inf)|one [a-z]+ly\b)(?:{'|'.join(NUMBERS)})\b")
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
_THEN_TOTAL = re.compile(r"(?<=[,;] )([0-9]+)(?: dice)? (?:in )?total\b(?![\s:=]*[0-9])")
_TOTAL_LINE = re.compile(r"\W*(?:=|so\b)|.*\b(?:total|final|expected)\b|[^a-z+]*(?:dice)?\W*$")

# Words that a claim of dice may hold besides numbers and the names of areas and expertise.
WORDS = frozenset(
    {*NUMBERS}.union(
        re.findall(
            r"\w+",
            "dice die d pool base total expected expecting expect roll rolls rolling inf infl exp "
            "plus with w from for to on at x his her their its should be that s it i m think so "
            "makes bonus armory merit brokered diff difficulty vs tens count counts double doubled "
            "twice as successes spending spend using use adding add added extra used spent incl "
            "including includes without if applies all",
        )
    )
)
_A_SUM = r"[0-9]{1,2}(?: ?[a-z(][a-z() ]{0,30})?(?: ?\+ ?[0-9]{1,2}(?: ?[a-z(][a-z() ]{0,30})?)+"
_NOT_A_POOL = r"(?! ?(?:(?:of |from )?(?:my |his |her )?inf|[0-9:]|[ap]m|nights|days|weeks))"
_IN_PROSE = re.compile(
    rf"(?:[0-9]{{1,2}}(?: dice)?\W{{1,3}})?{_A_SUM}(?: ?= ?[0-9]{{1,2}})?"
    rf"|(?:(?<![+0-9])(?<!\+ )\b(?:[4-9]|[12][0-9]) ?(?:total )?(?:dice|d10s?|d)\b{_NOT_A_POOL}"
    r"|\b(?:dice|pool|rolls?|rolling|total|expect\w*)(?: (?:is|of|should be|to roll))?\W{1,3}"
    rf"[0-9]{{1,2}}\b{_NOT_A_POOL}|[(\[][0-9]{{1,2}}[)\]]\W*$)(?: ?\([^()]*\))?"
)


class Term(NamedTuple):
    dice: int
    label: str


@dataclass(frozen=True)
class Sum:
    total: int | None
    terms: list[Term]


def read_sum(typed: str) -> Sum:
    if "\n" in typed.strip():
        return _itemised(typed.strip().split("\n"))
    text = _tidied(typed)
    return Sum(_total(_BREAKDOWN.sub(" ", text)), _terms(text))


def in_prose(text: str) -> str:
    """The last claim of a pool that the words make, such as "9 dice" or "6+2+1"."""
    claims = [claim[0] for claim in _IN_PROSE.finditer(in_digits(text))]
    return claims[-1].strip("[]") if claims else ""


def _itemised(lines: list[str]) -> Sum:
    """A sum with a line for each term, and perhaps one for the total."""
    total, terms = None, []
    for line in lines:
        label, colon, value = line.rpartition(":")
        if colon and _NUMBER.search(value):  # "Armory 2: +2" is one term
            line = f"{value} {_NUMBER.sub('', label)}"
        item = read_sum(re.sub(r"(?<=[A-Za-z)])[ .]*[+=] ?(?=[0-9]+\W*$)", " ", line))
        if _TOTAL_LINE.match(line.lower()) and item.total is not None:
            total = item.total
            terms += [term for term in item.terms if term.dice != total]
        else:
            terms += item.terms
    if total is None and terms:
        first, rest = terms[0].dice, sum(term.dice for term in terms[1:])
        total = first if first == rest and len(terms) > 2 else first + rest
    return Sum(total, terms)


def in_digits(text: str) -> str:
    return _SPELLED.sub(lambda word: str(NUMBERS.index(word[0])), text.lower())


def _tidied(typed: str) -> str:
    text = in_digits(names.plain_punctuation(typed[:_LONGEST])).replace(" plus ", "+")
    text = _THEN_TOTAL.sub(r"= \1", re.sub(r"(?<=[a-z]): ?\+", ": ", text))
    if re.fullmatch(r"\W*\([^()]*\)\W*", text.replace("[", "(").replace("]", ")")):
        text = text.strip("()[]. ")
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
    """Finds the total in a sum with no brackets, trusting a stated one over our addition."""
    sides = [terms for side in re.split(r"=|->|total", text) if (terms := _terms(side))]
    if not sides:
        return None
    if alone := [terms[0] for terms in sides if len(terms) == 1]:
        return alone[-1].dice
    first, *rest = sides[0]
    if "inf" in first.label and "+" not in text:  # "with 1 Influence, so 9 dice"
        return max(term.dice for term in sides[0])
    added = sum(term.dice for term in rest)
    if first.dice == added and len(rest) > 1:  # "9: 6 + 2 + 1"
        return first.dice
    opening = _BREAK.search(text.lstrip("+ "))
    adds = "base" in first.label or (opening is not None and opening[0] == "+")
    return first.dice + added if adds else first.dice
