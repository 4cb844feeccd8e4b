"""Reading an asset's record out of its note."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from influence import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import holdings, notefields, spelling, statblocks
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, World
from influence.text import fields, names
from influence.text.arguments import items
from influence.text.words import listed

T = TypeVar("T")

CATEGORIES: dict[Kind, str] = {
    "contact": "Contacts",
    "ally": "Allies",
    "spy": "Spies",
    "wraith": "Spirit Slaves",
    "backup": "Backup",
    "retainer": "Retainers",
}

_NUMBER = re.compile(r"-?[0-9]{1,6}")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_LEVEL_IN_PROSE = re.compile(r"\b(?:level|lvl) ?([1-6])\b", re.IGNORECASE)
_NO = re.compile(r"(?:n|no|not|nope|false|mortal|human)\b")
_SPECIALTY = re.compile(r"([^(:]{1,40})[(:]([^()]{1,60})\)?")
_LONGEST_LIST = 3_000


@dataclass(frozen=True)
class Reading:
    asset: Asset
    faults: tuple[str, ...]  # in what the note says; the rules have yet to be applied
    remarks: tuple[str, ...]


def read_note(world: World, blank: Asset, text: str) -> Reading:
    """`blank` gives the id, owner, name and kind; and its level, unless 0, is the one it had."""
    said = notefields.read(text, world.rules, statted=blank.kind == "retainer")
    return _Reader(world, said).read(blank, text)


def written(asset: Asset, prose: str = "") -> str:
    """A note that reads back as this asset."""
    stats = [
        f"{name} {dots}" + (f" ({asset.specialties[name]})" if name in asset.specialties else "")
        for name, dots in asset.stats.items()
    ]
    lines = {
        "Level": str(asset.level),
        "Area of Influence": ", ".join(asset.areas),
        "Area of Expertise": ", ".join(asset.expertise),
        "Merits": ", ".join(f"{name} {points}" for name, points in asset.merits.items()),
        "Stats": ", ".join(stats),
        "Animal": "yes" * asset.animal,
        "Ghoul": "yes" * (asset.ghoul_age is not None),
        "Age": str(asset.ghoul_age or ""),
    }
    record = "\n".join(f"{label}: {value}" for label, value in lines.items() if value)
    return f"{record}\n\n{prose}".strip()


def blank_lines(kind: Kind, level: int, rules: Rules) -> str:
    """What to fill in for a new asset, as it would be typed."""
    lines = [f"Level: {level}", "Role: ..."]
    if kind in holdings.IN_AN_AREA:
        lines.append("Area of Influence: ...")
        lines += ["Area of Expertise: ..."] * bool(rules.tables.kinds[kind].expertise[level - 1])
    return "%r".join(lines + ["Stats: Wits 3, Stealth 2, ..."] * (kind == "retainer"))


def each_named(typed: str, spell: Callable[[str], str]) -> Iterator[str]:
    """The names in a list with commas, each as `spell` gives it."""
    for item in items(fields.without_asides(typed)):
        yield from _names_in(item, spell)


def _names_in(item: str, spell: Callable[[str], str]) -> list[str]:
    """Splits at "and" or a slash, wherever that is not part of a name."""
    try:
        return [spell(item.removeprefix("and "))]
    except Refusal:
        return [spell(part.strip()) for part in re.split(r" and | & |/| \+ ", item)]


def stated_level(typed: str, kind: Kind, rules: Rules) -> list[int]:
    """The levels that "3", three dots or "Resourceful" could mean."""
    if number := _NUMBER.search(typed):
        return [int(number[0])]
    words = names.fold(typed).split()
    spelled = [n for n, word in enumerate(_NUMBER_WORDS, 1) if word in words]
    dots = sum(map(typed.count, statblocks.DOTS))
    return spelled or _ranked(typed, kind, rules) or ([dots] if dots else [])


def _ranked(text: str, kind: Kind, rules: Rules) -> list[int]:
    ranks = rules.tables.kinds[kind].ranks
    for rank in sorted(ranks, key=len, reverse=True):
        if re.search(rf"\b{re.escape(rank)}\b", text, re.IGNORECASE):
            return [level for level, name in enumerate(ranks, 1) if name == rank]
    return []


class _Reader:
    def __init__(self, world: World, said: Mapping[str, str]) -> None:
        self.world, self.rules, self.said = world, world.rules, said
        self.faults: list[str] = []
        self.remarks: list[str] = []

    def read(self, blank: Asset, text: str) -> Reading:
        asset = replace(blank, merits=self._attempt(self._merits, {}), animal=self._yes("animal"))
        if blank.kind in holdings.IN_AN_AREA:
            areas = self._listed("areas", lambda name: spelling.area(name, self.rules))
            expertise = self._listed(
                "expertise",
                lambda name: spelling.expertise(name, areas, self.rules) if areas else name,
            )
            asset = replace(asset, areas=areas, expertise=expertise)
        elif "areas" in self.said or "expertise" in self.said:
            self.remarks.append("Only contacts and allies have areas and expertise in the rules.")
        if blank.kind == "retainer":
            asset = self._statted(asset)
            if "ghoul" not in self.said and "ghoul" in text.lower():
                self.remarks.append("It counts as a mortal. For a ghoul, add the line Ghoul: yes.")
        asset = replace(asset, level=self._level(asset, text))
        return Reading(asset, tuple(dict.fromkeys(self.faults)), tuple(self.remarks))

    def _level(self, asset: Asset, text: str) -> int:
        typed = self.said.get("level", "")
        meant = stated_level(typed, asset.kind, self.rules)
        if typed and not meant:
            self.faults.append(f"{names.quoted(typed)} is not a level. Give a number, like 3.")
        if (meant and not _ranked(typed, asset.kind, self.rules)) or _NUMBER.search(typed):
            return meant[0]
        owner = self.world.characters[asset.owner]
        free = holdings.open_levels(self.world, owner, asset.kind, but=asset.id)
        meant, source = (meant, names.quoted(typed)) if meant else self._hinted(asset, text, free)
        level = self._best_fit(asset, meant or free or [asset.level or 1], free)
        self.remarks.append(
            f"Level {level} is taken from {source}. If that is wrong, add a line like Level: 2."
        )
        return level

    def _hinted(self, asset: Asset, text: str, free: Sequence[int]) -> tuple[list[int], str]:
        """The free levels that the prose points to, and what in it does."""
        if (said := _LEVEL_IN_PROSE.search(text)) and int(said[1]) in free:
            return [int(said[1])], names.quoted(said[0])
        if ranked := [n for n in _ranked(text, asset.kind, self.rules) if n in free]:
            return ranked, f'the word "{self.rules.tables.kinds[asset.kind].ranks[ranked[0] - 1]}"'
        return [], "the free slots"

    def _best_fit(self, asset: Asset, levels: Sequence[int], free: Sequence[int]) -> int:
        waiting = {
            other.level
            for other in self.world.assets_of(asset.owner)
            if other.kind == asset.kind and other.state == "pending" and other.id != asset.id
        }

        def misfit(level: int) -> tuple[bool, ...]:
            allowed = holdings.expertise_allowed(replace(asset, level=level), self.rules)
            too_low = allowed < len(asset.expertise)
            return too_low, level != asset.level, level not in free, level in waiting

        return min(reversed(levels) if asset.kind == "retainer" else levels, key=misfit)

    def _merits(self) -> dict[str, int]:
        merits = {}
        for item in items(",".join(self._items("merits")).replace(" and ", ",")):
            points = _NUMBER.search(item)
            typed = re.sub(r"[-0-9():]|\b(?:points?|pts?|merit)\b", " ", item, flags=re.IGNORECASE)
            name = spelling.merit(typed.strip(), self.rules)
            costs = list(self.rules.tables.merits[name].points)
            if not points and len(costs) > 1:
                raise Refusal(f"Say what {name} cost: {listed(map(str, costs), 'or')} points.")
            merits[name] = int(points[0]) if points else costs[0]
        return merits

    def _statted(self, asset: Asset) -> Asset:
        stats, specialties = self._ratings()
        specialties |= self._specialties()
        attributes = self.rules.tables.traits.attribute_names
        if "stats" not in self.said:
            self.faults.append("A retainer needs stats. Add a line like Stats: Wits 3, Stealth 2.")
        elif unlisted := [name for name in attributes if name not in stats]:
            self.remarks.append(f"Not given, so 1: {listed(unlisted)}.")
        stats = {**dict.fromkeys(attributes, 1), **stats}
        if not self._yes("ghoul"):
            return replace(asset, stats=stats, specialties=specialties)
        age = _NUMBER.search(self.said.get("age", "0"))
        stats = {**self.rules.tables.retainers.ghoul_gift, **stats}
        years = abs(int(age[0])) if age else 0
        return replace(asset, stats=stats, specialties=specialties, ghoul_age=years)

    def _ratings(self) -> tuple[dict[str, int], dict[str, str]]:
        stats, specialties = {}, {}
        for item in self._items("stats"):
            rated = statblocks.ratings(item)
            if not rated and fields.bare(item):
                self.faults.append(f"{names.quoted(item)} has no rating. Write it like Wits 3.")
            for typed, dots, specialty in rated:
                if name := self._trait(typed):
                    if name in stats:
                        self.faults.append(f"{name} is given twice. Keep one.")
                    stats[name] = dots
                    specialties.update({name: specialty} if specialty else {})
        return stats, specialties

    def _specialties(self) -> dict[str, str]:
        specialties = {}
        for item in self._items("specialties"):
            if not (parts := _SPECIALTY.fullmatch(item)):
                self.faults.append(f"Write {names.quoted(item)} like Wits (Ambushes).")
            elif name := self._trait(parts[1].strip()):
                specialties[name] = parts[2].strip()
        return specialties

    def _trait(self, typed: str) -> str:
        allowed = statblocks.traits_allowed(self.rules)
        short = {names.fold(name[:3]): name for name in self.rules.tables.traits.attribute_names}
        typed = short.get(names.fold(typed), typed)
        fix = "Staff can add one under tables/traits in the house rules."
        missing = "A retainer has no trait"
        return self._attempt(partial(names.pick_name, typed, allowed, missing, fix), "")

    def _items(self, key: str) -> list[str]:
        check = partial(limits.within, self.said.get(key, ""), _LONGEST_LIST, f"Its list of {key}")
        return items(self._attempt(check, ""))

    def _listed(self, key: str, spell: Callable[[str], str]) -> tuple[str, ...]:
        found: list[str] = []
        for item in items(fields.without_asides(", ".join(self._items(key)))):
            found += self._attempt(partial(_names_in, item, spell), [])
        return tuple(dict.fromkeys(found))

    def _yes(self, key: str) -> bool:
        return not _NO.match(names.fold(self.said.get(key, "no")))

    def _attempt(self, read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except Refusal as refusal:
            self.faults.append(refusal.message)
            return otherwise
