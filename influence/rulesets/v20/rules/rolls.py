"""Reading a roll: `Wits + Security + 2 Influence in Government vs 7 using Alarms`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from influence.core import limits
from influence.dice.pools import Pool, Roll
from influence.errors import Refusal
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.pools import Hand, Part
from influence.rulesets.v20.rules.settings import Rules
from influence.text import names
from influence.text.arguments import UsageError, number_between

Manner = Literal["specialty", "willpower", "soak", "damage", "private"]
MANNERS: dict[str, Manner] = {
    "specialty": "specialty",
    "speciality": "specialty",
    "s": "specialty",
    "tens": "specialty",
    "willpower": "willpower",
    "wp": "willpower",
    "soak": "soak",
    "damage": "damage",
    "dmg": "damage",
    "private": "private",
    "secret": "private",
}

_DIFFICULTY = re.compile(
    r"(?: (?:(?:vs\.? |at )?diff?(?:iculty)?\.?|vs?\.?|versus|against|at)(?![a-z])| ?@) ?(\S*)",
    re.IGNORECASE,
)
_BARE_DIFFICULTY = re.compile(r"(?<=[^\s+-]) ([0-9]+)(?=$| using\b)", re.IGNORECASE)
_DICE = re.compile(r"(-? ?[0-9]{1,9}) ?(?:d([0-9]*)|dice|die)?", re.IGNORECASE)
_USING = re.compile(r" using\b", re.IGNORECASE)
_TERM = re.compile(r"\+|(?=-\s?[0-9])")
_INFLUENCE = re.compile(
    r"([0-9]{1,3}) ?inf(?:luence)?(?: dice| die)?(?: (?:in |\()?([^()]+)\)?)?", re.I
)
_SAY_HOW_MANY = 'Say once how many Influence dice to spend, as in "+ 2 Influence".'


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
    typed: str,
    stats: Mapping[str, int],
    specialties: Mapping[str, str],
    rules: Rules,
    *,
    special: bool,
) -> Asked:
    """With `special`, a specialty applies although none is named."""
    line, difficulty = _difficulty(" ".join(limits.within(typed, 300, "The roll").split()), rules)
    pool, *using = map(str.strip, _USING.split(line, maxsplit=1))
    parts: list[Part] = []
    influence, area = 0, ""
    for term in filter(None, map(str.strip, _TERM.split(pool))):
        if dice := _DICE.fullmatch(term):
            if dice[2] not in (None, "", "10"):
                raise Refusal(f"These dice have ten sides. Leave out d{dice[2]}.")
            parts.append((int(dice[1].replace(" ", "")), "extra"))
        elif spent := _INFLUENCE.fullmatch(term):
            if influence:
                raise Refusal(_SAY_HOW_MANY)
            influence, area = int(spent[1]), spelling.area(spent[2], rules) if spent[2] else ""
            parts.append((influence, "Influence"))
        else:
            parts += (_trait(each, stats, rules) for each in _names_in(term, stats, rules))
    if not parts:
        raise UsageError("Say what to roll.")
    specialty = _specialty(parts, "".join(using), specialties, rules) if special or using else ""
    hand = Hand(tuple(parts), bool(specialty))
    if hand.dice > limits.DICE_IN_A_POOL:
        raise Refusal(f"A pool holds up to {limits.DICE_IN_A_POOL} dice, not {hand.dice:,}.")
    return Asked(hand, difficulty, influence, area, specialty)


def counted(pool: Pool, faces: Sequence[int], manners: Collection[Manner]) -> tuple[Roll, str]:
    """The roll, and the words that say how it was counted if not in the usual way."""
    roll, notes = Roll.of(pool, faces), []
    if harm := next((each for each in ("soak", "damage") if each in manners), None):
        roll = Roll.of(replace(pool, ones_cancel=False, net_botch=True), faces)
        notes.append(f"{harm}, so 1s cancel nothing")
    if "willpower" in manners:
        roll = replace(roll, score=max(roll.score, 0) + 1)
        notes.append("one is from Willpower")
    return roll, f" ({'; '.join(notes)})" if notes else ""


def _difficulty(line: str, rules: Rules) -> tuple[str, int]:
    """The rest of the line, and the difficulty."""
    pattern = _DIFFICULTY if _DIFFICULTY.search(line) else _BARE_DIFFICULTY
    stated = pattern.findall(line)
    if not stated:
        return line, rules.numbers.difficulty
    if len(stated) > 1:
        raise UsageError("Give one difficulty.")
    return pattern.sub("", line), number_between(stated[0], "the difficulty", 2, 10)


def _names_in(term: str, stats: Mapping[str, int], rules: Rules) -> list[str]:
    """ "dex stealth" is two traits with the plus left out, and "animal ken" is one."""
    known = [*rules.tables.trait_names, *stats]
    words = term.split()
    are_traits = all(len(spelling.traits_meant(word, known, rules)) == 1 for word in words)
    return words if are_traits and not spelling.traits_meant(term, known, rules) else [term]


def _trait(typed: str, stats: Mapping[str, int], rules: Rules) -> Part:
    """A sheet that lacks Dodge or a Path rolls the trait that V20 has in its place."""
    held = spelling.traits_meant(typed, stats, rules)
    is_a_path = len(held) == 1 and names.fold(typed) in ("path", "road")
    name = held[0] if is_a_path else spelling.trait(typed, rules, stats)
    if name not in stats:
        name = spelling.COUNTERPARTS.get(name, name)
    if name == "Influence":
        raise Refusal(_SAY_HOW_MANY)
    return stats.get(name, 0), name


def _specialty(parts: list[Part], typed: str, held: Mapping[str, str], rules: Rules) -> str:
    """An attribute or ability high enough to have one has one, named on the sheet or not."""
    least, traits = rules.tables.retainers.specialty_from, rules.tables.traits
    can_have = (*traits.attribute_names, *traits.ability_names)
    usable = {
        name: held.get(name, name)
        for dots, name in parts
        if name in held or (name in can_have and dots >= least)
    }
    if not usable:
        raise Refusal(f"No trait in that roll has a specialty, which takes {least} dots.")
    if not typed:
        return next(iter(usable.values()))
    options = {**usable, **{specialty: specialty for specialty in usable.values()}}
    return names.pick(typed, options, "No trait in that roll has the specialty")
