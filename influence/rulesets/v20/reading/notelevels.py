"""The level that an asset's note gives, as a number, dots or a rank."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from influence.rulesets.v20.reading import notefields
from influence.rulesets.v20.reading.notefields import DOT, KIND
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Kind
from influence.text.names import quoted

LABELS = "level|lvl|lv|dots?|rating|tier|rank|slot|grade"

_WORDS = {
    word: level
    for row in (
        "one two three four five six",
        "first second third fourth fifth sixth",
        "1st 2nd 3rd 4th 5th 6th",
        "i ii iii iv v vi",
    )
    for level, word in enumerate(row.split(), 1)
}
_DOTS = rf"(?<![{DOT}\w])(?:{DOT}(?: ?{DOT}){{0,5}}|o{{2,5}})(?![{DOT}\w])"
_CARDINAL = r"(?<![\w.$])(?:[1-6]|one|two|three|four|five|six)(?![\w']|[.,][0-9])"
_ORDINAL = r"\b(?:first|second|third|fourth|fifth|sixth|1st|2nd|3rd|[4-6]th)\b"
_N = rf"(?P<n>[1-6](?![0-9]|[.,][0-9])|(?:one|two|three|four|five|six|i{{1,3}}|iv|v)\b|{_DOTS})"
_LEVEL_N = rf"(?<![\w-])(?:level|lvl?|tier|rank|rated|rating|slot|dot)(?:\.| of| is| at)?[ #-]*{_N}"
_NO_UNIT = r"(?![ -]*(?:dice|die|years?|m[ae]n|points?|pts?|areas?|expertise|aoe)\b)"
_ANY_NUMBER = re.compile(
    rf"(?P<n>-?[0-9]{{1,6}}(?![0-9a-z])|{_CARDINAL}|{_ORDINAL}|{_DOTS}|^(?:o|i{{1,3}}|iv|v)\b)"
    + _NO_UNIT,
    re.IGNORECASE,
)
_N_DOTS = rf"(?P<n>{_CARDINAL}|\b[1-6])[ -]?(?:dots?|stars?|pips?)\b(?! (?:each )?(?:in|of) )"
# The surest first. "Contacts 4" may be the sheet's rating, so a named rank goes before it.
_OF_THIS_ASSET = (
    rf"{_LEVEL_N}(?=\s*(?:$|[^\w\s]|(?:[\w&]+ ){{0,3}}(?:{KIND})\b)|  |\n)",
    rf"(?P<n>{_ORDINAL})[ -](?:(?:{KIND}) )?(?:dot|level|slot|tier)\b",
    r"\bL(?P<n>[1-6])\b",
)
_OF_THE_BACKGROUND = (
    rf"\b(?:{KIND})[ :#(\[=x-]*(?!i\b|one\b){_N}{_NO_UNIT}(?! of (?![0-9]))",
    rf"(?P<n>{_CARDINAL}) dots? (?:in|of) (?:my )?(?:{KIND})\b",
    rf"(?P<n>{_ORDINAL}) (?:{KIND})\b",
    _LEVEL_N,
    rf"\blevel: {_N}",
)


class Hint(NamedTuple):
    levels: list[int]  # two ranks share a name
    source: str  # blank for a number under a label


def stated(typed: str, kind: Kind, rules: Rules) -> list[int]:
    """The levels that "3", three dots or "Resourceful" could mean."""
    number = _ANY_NUMBER.search(typed.strip())
    if number:
        return [_value(number["n"])]
    return next((hint.levels for hint in _ranks(typed, kind, rules)), [])


def hints(text: str, kind: Kind, rules: Rules) -> Iterator[Hint]:
    """Everything in a tidied note that points to a level, the surest first."""
    for answer in notefields.labelled(text, LABELS):
        if number := _ANY_NUMBER.search(answer.text):
            yield Hint([_value(number["n"])], "")
        yield from _ranks(answer.text, kind, rules)
    yield from _matching(text, _OF_THIS_ASSET)
    if kind == "retainer":  # further down, dots are those of its traits
        yield from _matching(
            text, [rf"{_N_DOTS}(?= (?:\w+ )?(?:{KIND}))", rf"\A.{{0,80}}?{_N_DOTS}"]
        )
    else:
        yield from _matching(text, [_N_DOTS])
    as_a_title = rf"(?=\+| *(?:$|[^\w\s-]|- )|  | (?:[\w&]+ ){{0,3}}(?:{KIND})\b)"
    yield from _ranks(text, kind, rules, as_a_title, capitalised=True)
    yield from _ranks(text, kind, rules, rf"(?= (?:{KIND})\b)")
    yield from _matching(text, _OF_THE_BACKGROUND)
    if kind != "retainer":
        yield from _matching(text, [rf"(?P<n>{_DOTS})", r"\A[^\n]*?[(\[](?P<n>[1-5])(?:/5)?[)\]]"])
    yield from _ranks(text, kind, rules)
    yield from _matching(text, [rf"(?P<n>{_ORDINAL}) of (?:\w+ ){{1,3}}(?:{KIND})\b"])


def _matching(text: str, patterns: tuple[str, ...] | list[str]) -> Iterator[Hint]:
    for pattern in patterns:
        if found := re.search(pattern, text, re.IGNORECASE):
            yield Hint([_value(found["n"])], quoted(found[0]))


def _ranks(
    text: str, kind: Kind, rules: Rules, then: str = "", *, capitalised: bool = False
) -> Iterator[Hint]:
    ranks = rules.tables.kinds[kind].ranks
    for rank in sorted(set(ranks), key=lambda rank: (-len(rank), rank)):
        words = "[ -]".join(map(re.escape, rank.split()))
        found = re.finditer(rf"\b{words}\b{then}", text, re.IGNORECASE | re.MULTILINE)
        if any(each[0][0].isupper() or not capitalised for each in found):
            levels = [level for level, name in enumerate(ranks, 1) if name == rank]
            yield Hint(levels, f'the word "{rank}"')
            return


def _value(typed: str) -> int:
    typed = typed.lower()
    if typed.lstrip("-").isdecimal():
        return int(typed)
    return _WORDS.get(typed) or len(typed.replace(" ", ""))
