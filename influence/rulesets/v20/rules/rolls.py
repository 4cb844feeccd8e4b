"""Reading a roll: `Wits + Security + 2 Influence in Government vs 7 using Alarms`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from influence import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.pools import Hand, Part
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Character
from influence.text import names
from influence.text.arguments import UsageError, as_number, number_between

_CLAUSE = re.compile(r" (vs\.?|diff|difficulty|using) ?", re.IGNORECASE)
_TERM = re.compile(r"\+|(?=-\s?[0-9])")
_INFLUENCE = re.compile(
    r"([0-9]{1,3}) ?inf(?:luence)?(?: dice| die)?(?: (?:in |\()?([^()]+)\)?)?", re.I
)


@dataclass(frozen=True)
class Asked:
    hand: Hand
    difficulty: int
    influence: int
    area: str
    specialty: str

    @property
    def without_ratings(self) -> str:
        """For onlookers, who learn the traits' names but not their dots."""
        terms = (
            f"{dice}" if why == "extra" else f"{dice} {why}" if why == "Influence" else why
            for dice, why in self.hand.parts
        )
        return " + ".join(terms).replace("+ -", "- ")


def read_roll(
    typed: str, roller: Character, specialties: Mapping[str, str], rules: Rules, *, special: bool
) -> Asked:
    """With `special`, a specialty applies although none is named."""
    pool, *clauses = _CLAUSE.split(" ".join(limits.within(typed, 300, "The roll").split()))
    said = {word.lower()[0]: value for word, value in zip(clauses[::2], clauses[1::2], strict=True)}
    stated = said.get("v", said.get("d"))
    difficulty = (
        rules.numbers.difficulty
        if stated is None
        else number_between(stated, "the difficulty", 2, 10)
    )

    parts: list[Part] = []
    influence, area = 0, ""
    for term in filter(None, map(str.strip, _TERM.split(pool))):
        if (number := as_number(term.replace(" ", ""))) is not None:
            parts.append((number, "extra"))
        elif (spent := _INFLUENCE.fullmatch(term)) and not influence:
            influence, area = int(spent[1]), spelling.area(spent[2], rules) if spent[2] else ""
            parts.append((influence, "Influence"))
        else:
            parts.append(_trait(term, roller, rules))
    if not parts:
        raise UsageError("Say what to roll.")
    specialty = (
        _specialty(parts, said.get("u"), specialties, rules) if special or "u" in said else ""
    )
    hand = Hand(tuple(parts), bool(specialty))
    if hand.dice > limits.DICE_IN_A_POOL:
        raise Refusal(f"A pool holds up to {limits.DICE_IN_A_POOL} dice, not {hand.dice:,}.")
    return Asked(hand, difficulty, influence, area, specialty)


def _trait(typed: str, roller: Character, rules: Rules) -> Part:
    name = spelling.trait(typed, rules, roller.stats)
    if name == "Influence":
        raise Refusal('Say once how many Influence dice to spend, as in "+ 2 Influence".')
    return roller.resources if name == "Resources" else roller.trait(name), name


def _specialty(parts: list[Part], typed: str | None, held: Mapping[str, str], rules: Rules) -> str:
    """A trait high enough to have a specialty has one, even if the sheet does not name it."""
    least = rules.tables.retainers.specialty_from
    traits = [(dots, name) for dots, name in parts if name not in ("extra", "Influence")]
    usable = {name: held.get(name, name) for dots, name in traits if name in held or dots >= least}
    if not usable:
        raise Refusal(f"No trait in that roll has a specialty, which takes {least} dots.")
    if typed is None:
        return next(iter(usable.values()))
    options = {**usable, **{specialty: specialty for specialty in usable.values()}}
    return names.pick(typed, options, "No trait in that roll has the specialty")
