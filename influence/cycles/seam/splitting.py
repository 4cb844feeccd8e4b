"""Divides typed words among a usage's arguments, in its order or any other.

Every run of words that could be an argument has a cost, and the cheapest way to cover the line
wins. So "Guild/Manse 2" and "two dots of Manse from the Guild" are read alike, and a line with a
mistake is still divided well enough for the refusal to name it.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from influence.cycles.seam.arguments import (
    Character,
    Choice,
    Number,
    Order,
    Several,
    Tick,
    Words,
)
from influence.cycles.seam.turn import Turn
from influence.cycles.seam.usage import Slot
from influence.text import names
from influence.text.arguments import UsageError, as_number
from influence.text.words import NUMBERS

_WORD = re.compile(r"<[^>]*>|[+-]?[0-9]+|[^\s0-9/:,;()+#.][^\s0-9/:,;()+]*")
_LINK = re.compile("against|and|for|from|on|to|using|vs?|with")
_FILLER = re.compile(
    rf"{_LINK.pattern}|an?|at|by|dice|die|dots?|in|influence|level|me|my|of|please|points?|the"
    r"|tokens?|x"
)
_MOST_WORDS = 100
_LONGEST_RUN = 24
_READINGS_KEPT = 24  # at each word, so that a long line of nonsense takes little time

# What counts against a reading. Each word of free text costs 1, so a word that is exactly one of
# an argument's choices goes to that argument.
_TIE = 0.1
_ABBREVIATED = 0.5
_DOUBTFUL = 2  # a setting that could be part of a title, as in "The Secret"
_SKIPPED = 2
_ACROSS_A_COMMA = 3
_WITHOUT_ITS_LEAD = 5
_OUT_OF_ORDER = 10
_ACROSS_A_MARK = 12
_UNEXPECTED_MARK = 15
# These are flaws, each of which outweighs all of the above.
_FLAW = 1000
_MISSING, _MISFIT, _STRAY = 9 * _FLAW, 10 * _FLAW, 30 * _FLAW


class Split(NamedTuple):
    cost: float
    texts: dict[str, list[str]]  # by key
    stray: list[str]  # the words that no argument takes

    @property
    def is_flawless(self) -> bool:
        return self.cost < _FLAW


class _Run(NamedTuple):
    """Some words from one place on, as the argument in `slot`. With none, they are passed over."""

    cost: float
    end: int
    slot: Slot | None
    text: str
    is_more: bool = False  # it can only add to a list that has begun


class _Reading(NamedTuple):
    cost: float
    runs: tuple[_Run, ...]


def split(turn: Turn[Any], slots: Sequence[Slot], typed: str) -> Split:
    line = _Line(typed)
    if len(line.words) > _MOST_WORDS:
        raise UsageError(f"That is more than {_MOST_WORDS} words. Put any prose after a colon.")
    repeating = frozenset(each.repeats for each in slots if each.repeats)
    slots = [each for each in slots if not each.repeats]
    spellings = {each.key: _spellings(turn, each) for each in slots}
    # For each place in the line, the cheapest reading of the words before it that fills these keys.
    best: list[dict[frozenset[str], _Reading]] = [{} for _ in range(len(line.words) + 1)]
    best[0][frozenset()] = _Reading(0, ())
    for at in range(len(line.words)):
        runs = [run for each in slots for run in _runs(line, at, each, spellings[each.key])]
        runs.append(_passed_over(line, at))
        for filled, so_far in heapq.nsmallest(_READINGS_KEPT, best[at].items(), _its_cost):
            for run in runs:
                if step := _step(slots, repeating, filled, run):
                    cost, rival = so_far.cost + step[0], best[run.end].get(step[1])
                    if rival is None or cost < rival.cost:
                        best[run.end][step[1]] = _Reading(cost, (*so_far.runs, run))
    return min((_finished(slots, *each) for each in best[-1].items()), key=lambda s: s.cost)


def _its_cost(pair: tuple[frozenset[str], _Reading]) -> float:
    return pair[1].cost


def _step(
    slots: Sequence[Slot], repeating: frozenset[str], filled: frozenset[str], run: _Run
) -> tuple[float, frozenset[str]] | None:
    """What it costs to go on with this run, and the keys that are then filled."""
    if run.slot is None:
        return run.cost, filled
    key, cost = run.slot.key, run.cost
    if key not in filled and run.is_more:
        return None
    if key in filled and not isinstance(run.slot.kind, Several):
        if key not in repeating or not repeating <= filled:
            return None
        filled, cost = filled - repeating, cost + _TIE
    is_earlier = True
    for each in slots:
        if each is run.slot:
            is_earlier = False
        elif is_earlier and not each.optional and each.key not in filled:
            cost += _OUT_OF_ORDER
        elif not is_earlier and each.key in filled:
            cost += _TIE
    return cost, filled | {key}


def _finished(slots: Sequence[Slot], filled: frozenset[str], reading: _Reading) -> Split:
    texts: dict[str, list[str]] = {}
    for run in reading.runs:
        if run.slot:
            texts.setdefault(run.slot.key, []).append(run.text)
    missing = sum(not each.optional and each.key not in filled for each in slots)
    stray = [run.text for run in reading.runs if run.slot is None and run.text]
    return Split(reading.cost + missing * _MISSING, texts, stray)


class _Line:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self._found = list(_WORD.finditer(names.plain_punctuation(typed)))
        self.words = [_folded(each[0]) for each in self._found]
        ends = [0, *(each.end() for each in self._found)]
        # The punctuation before each word.
        self.marks = [typed[ends[at] : e.start()].strip() for at, e in enumerate(self._found)]

    def text(self, start: int, end: int) -> str:
        if end - start == 1 and as_number(self.words[start]) is not None:
            return self.words[start]
        text = self.typed[self._found[start].start() : self._found[end - 1].end()]
        if self.marks[start].endswith("(") and ")" in text.partition("(")[0]:
            text = f"({text}"
        return text + ")" * (text.count("(") > text.count(")"))

    def rest(self, start: int) -> str:
        return self.typed[self._found[start].start() :]


def _folded(word: str) -> str:
    return word if as_number(word) is not None else names.fold(word)


def _spellings(turn: Turn[Any], slot: Slot) -> list[list[str]]:
    """The words of everything that an argument is known to accept."""
    known = list(slot.options(turn))
    if isinstance(slot.kind, Choice):
        known += slot.kind.also(turn)
    if isinstance(slot.kind, Tick):
        known += slot.kind.also
    return [" ".join(_Line(each).words).split() for each in known]


def _passed_over(line: _Line, at: int) -> _Run:
    if _FILLER.fullmatch(line.words[at]):
        return _Run(_SKIPPED, at + 1, None, "")
    return _Run(_STRAY, at + 1, None, line.text(at, at + 1))


def _runs(line: _Line, at: int, slot: Slot, spellings: list[list[str]]) -> Iterator[_Run]:
    """Each way in which the words from `at` could be this argument."""
    for start, opening, is_more in _openings(line, at, slot):
        if isinstance(slot.kind, Order):
            yield _Run(opening, len(line.words), slot, line.rest(start))
            continue
        for end in range(start + 1, min(len(line.words), start + _LONGEST_RUN) + 1):
            cost, lacks_its_lead = (
                _fit(line, start, end, slot, spellings),
                slot.lead and start == at,
            )
            if cost is not None and not (lacks_its_lead and cost >= _FLAW):
                # A title may open with punctuation, as "#1 Fan" does.
                opens = line.marks[0] if start == 0 and isinstance(slot.kind, Words) else ""
                text = line.text(start, end)
                yield _Run(opening + cost, end, slot, opens + text.removeprefix(opens), is_more)


def _openings(line: _Line, at: int, slot: Slot) -> Iterator[tuple[int, float, bool]]:
    """Where its value would start, past any word that leads it, and at what cost."""
    leads, mark = (slot.lead, *slot.kind.leads), line.marks[at]
    is_order = isinstance(slot.kind, Order)
    if slot.lead:
        if at + 1 < len(line.words) and (cost := _as_setting(line, at, at + 1, leads)) is not None:
            yield at + 1, cost, False
        if "" in leads or (_FILLER.fullmatch(slot.lead) and not slot.optional):
            yield at, _WITHOUT_ITS_LEAD + _UNEXPECTED_MARK * (mark in ("/", ".")), False
        elif isinstance(slot.kind, Several):
            yield at, 1, True
    elif slot.glue and slot.glue in mark.replace("(", ":"):
        yield at, 0, False
    elif not slot.glue or (slot.glue == "/" and not slot.optional and not is_order):
        is_unexpected = mark in ("/", ".") and not isinstance(slot.kind, Choice)
        yield at, _TIE + _UNEXPECTED_MARK * is_unexpected, False


def _fit(line: _Line, start: int, end: int, slot: Slot, spellings: list[list[str]]) -> float | None:
    """What it costs to read these words as the argument's value, if they can be."""
    words, kind = line.words[start:end], slot.kind
    if isinstance(kind, Tick) or (isinstance(kind, Choice) and slot.optional and not kind.among):
        return _as_setting(line, start, end, [" ".join(each) for each in spellings])
    if words in spellings:
        return 0
    misfit = _MISFIT + _FLAW * len(words)
    match kind:
        case Number():
            return None if words[1:] else 0 if _is_a_number(words[0]) else misfit
        case Choice():
            if _abbreviates(" ".join(words).split(), spellings):
                return _ABBREVIATED
            return None if slot.optional and as_number(words[0]) is not None else misfit
        case Words(shape=shape) if shape:
            return 0 if re.fullmatch(shape, line.text(start, end), re.IGNORECASE) else misfit
    inside, is_name = "".join(line.marks[start + 1 : end]), isinstance(kind, Character)
    if is_name and "/" in inside:
        return misfit
    cost = len(words) + _ACROSS_A_MARK * bool(set(inside) & set("/:"))
    cost += _ACROSS_A_COMMA * bool(set(inside) & set(",;"))
    if is_name and _is_a_number(words[0]) and any(map(_LINK.fullmatch, words)):
        cost += _ACROSS_A_MARK  # "two from Ann" is no one's name
    if words[1:] and (
        words[-1] in ("with", "using")
        or (is_name and any(map(_LINK.fullmatch, (words[0], words[-1]))))
    ):
        cost += _SKIPPED
    return cost


def _is_a_number(word: str) -> bool:
    return as_number(word) is not None or word in NUMBERS


def _as_setting(line: _Line, start: int, end: int, known: Sequence[str]) -> float | None:
    """A word of the usage may be cut to three letters, or capitalised, if nothing else wants it."""
    said = " ".join(line.words[start:end])
    if said in known:
        is_a_key = line.marks[end : end + 1] == [":"]
        return _DOUBTFUL if line.text(start, end).istitle() and not is_a_key else 0
    is_short = len(said) >= 3 and not _FILLER.fullmatch(said)
    return _DOUBTFUL if is_short and any(each.startswith(said) for each in known) else None


def _abbreviates(words: list[str], spellings: list[list[str]]) -> bool:
    """Whether each word begins some word of one option. A number may be any numbered thing."""
    if words and as_number(words[0]) is not None:
        is_numbered = not spellings or any(len(e) == 1 and e[0].isdecimal() for e in spellings)
        if not words[1:] or not any(each[:1] == words[:1] for each in spellings):
            return is_numbered and not words[1:]
    stems = [word.lstrip("+-").removesuffix("s") or word for word in words]
    return any(
        len(stems) <= len(option) and all(any(w.startswith(s) for w in option) for s in stems)
        for option in spellings
    )
