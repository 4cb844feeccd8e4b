"""Reading an asset's record out of its note."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypeVar

from influence.errors import Refusal
from influence.rulesets.v20.rules import holdings, spelling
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

_LABELS = {
    "level": "level,lvl,dots,dot,rating,rank,current level",
    "areas": "area,areas,influence,area of influence,areas of influence,aoi",
    "expertise": "expertise,area of expertise,areas of expertise,aoe",
    "merits": "merit,merits",
    "specialties": "specialty,specialties,speciality,specialities",
    "stats": "stats,attributes,abilities,physical,social,mental,talents,skills,knowledges,"
    "virtues,disciplines",
    "ghoul": "ghoul",
    "age": "age,ghoul age",
    "animal": "animal,animal spy",
    "prose": "name,type,role,job,leverage,relationship,how known,history,notes,description",
}
# The rules ask their questions in whole sentences, so these go by a telling phrase.
_QUESTION = re.compile(r"(?:what|how|if applicable|the [a-z]+'s)\b")
_TELLING = {"expertise": "expertise", "influence": "areas", "level": "level", "stats": "stats"}
_DOTS = "\u2022\u25cf*"
_NUMBER = re.compile(r"-?[0-9]{1,6}")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_RATED = re.compile(
    rf"([^\W\d_][^\d(){_DOTS}:=,;]{{0,40}})(?:\(([^()]{{1,60}})\))?[\s:=]{{0,5}}"
    rf"([0-9]{{1,3}}|[{_DOTS}]{{1,10}})(?: ?\(([^()]{{1,60}})\))?"
)
_SPECIALTY = re.compile(r"([^(:]{1,40})[(:]([^()]{1,60})\)?")
_MOST_ITEMS = 80


@dataclass(frozen=True)
class Reading:
    asset: Asset
    faults: tuple[str, ...]  # in what the note says; the rules have yet to be applied
    remarks: tuple[str, ...]


def read_note(world: World, blank: Asset, text: str) -> Reading:
    """`blank` gives the id, owner, name and kind; and its level, unless 0, is the one it had."""
    labels = _labels(world.rules.tables.trait_names if blank.kind == "retainer" else ())
    said: dict[str, list[str]] = defaultdict(list)
    for field in fields.read_fields(text, lambda line: fields.labelled(line, labels)):
        if field.key.startswith("trait:"):
            said["stats"].append(f"{field.key.removeprefix('trait:')} {field.value}")
        elif field.key == "stats":
            said["stats"].append(field.text.partition("\n\n")[0])
        elif value := fields.bare(field.value):
            said[field.key].append(value)
    return _Reader(world, {key: ", ".join(values) for key, values in said.items()}).read(
        blank, text
    )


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
    """A list split at commas, and at "and" or a slash wherever that is not part of a name."""
    for item in items(fields.without_asides(typed))[:_MOST_ITEMS]:
        item = item.removeprefix("and ")
        try:
            yield spell(item)
        except Refusal:
            parts = re.split(r" and | & |/| \+ ", item)
            if len(parts) == 1:
                raise
            yield from (spell(part.strip()) for part in parts[:_MOST_ITEMS])


def stated_level(typed: str, kind: Kind, rules: Rules) -> list[int]:
    """The levels that "3", three dots or "Resourceful" could mean."""
    if number := _NUMBER.search(typed):
        return [int(number[0])]
    words = names.fold(typed).split()
    spelled = [n for n, word in enumerate(_NUMBER_WORDS, 1) if word in words]
    dots = sum(map(typed.count, _DOTS))
    return spelled or _ranked(typed, kind, rules) or ([dots] if dots else [])


def _ranked(text: str, kind: Kind, rules: Rules) -> list[int]:
    ranks = rules.tables.kinds[kind].ranks
    for rank in sorted(ranks, key=len, reverse=True):
        if re.search(rf"\b{re.escape(rank)}\b", text, re.IGNORECASE):
            return [level for level, name in enumerate(ranks, 1) if name == rank]
    return []


@cache
def _labels(traits: tuple[str, ...]) -> fields.Labels:
    def asked(label: str) -> str | None:
        if not _QUESTION.match(label):
            return None
        return next((key for word, key in _TELLING.items() if word in label), "prose")

    return fields.Labels({**{f"trait:{name}": name for name in traits}, **_LABELS}, asked)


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
        asset = replace(asset, level=self._level(asset, text))
        return Reading(asset, tuple(self.faults), tuple(self.remarks))

    def _level(self, asset: Asset, text: str) -> int:
        typed = self.said.get("level", "")
        meant = stated_level(typed, asset.kind, self.rules)
        if typed and not meant:
            self.faults.append(f"{names.quoted(typed)} is not a level. Give a number, like 3.")
        if len(meant) == 1 and _NUMBER.search(typed):
            return meant[0]
        owner = self.world.characters[asset.owner]
        free = holdings.open_levels(self.world, owner, asset.kind, but=asset.id)
        source = names.quoted(typed) if meant else ""
        if not meant:
            meant = [level for level in _ranked(text, asset.kind, self.rules) if level in free]
            source = (
                f'the word "{self.rules.tables.kinds[asset.kind].ranks[meant[0] - 1]}"'
                if meant
                else ""
            )
        waiting = {
            other.level
            for other in self.world.assets_of(owner.id)
            if other.kind == asset.kind and other.state == "pending" and other.id != asset.id
        }

        def misfit(level: int) -> tuple[bool, ...]:
            allowed = holdings.expertise_allowed(replace(asset, level=level), self.rules)
            return (
                allowed < len(asset.expertise),
                level != asset.level,
                level not in free,
                level in waiting,
            )

        top = self.rules.tables.top_level(asset.kind)
        if meant and meant[0] > top:
            return meant[0]
        levels = meant or free or [asset.level or 1]
        level = min(reversed(levels) if asset.kind == "retainer" else levels, key=misfit)
        self.remarks.append(
            f"Level {level} is taken from {source or 'the free slots'}. To choose, add a line "
            "like Level: 2."
        )
        return level

    def _merits(self) -> dict[str, int]:
        merits = {}
        for item in items(self.said.get("merits", "").replace(" and ", ","))[:_MOST_ITEMS]:
            points = _NUMBER.search(item)
            typed = re.sub(r"[-0-9():]|\b(?:points?|pts?|merit)\b", " ", item, flags=re.IGNORECASE)
            name = spelling.merit(typed.strip(), self.rules)
            costs = list(self.rules.tables.merits[name].points)
            if not points and len(costs) > 1:
                raise Refusal(f"Say what {name} cost: {listed(map(str, costs), 'or')} points.")
            merits[name] = int(points[0]) if points else costs[0]
        return merits

    def _statted(self, asset: Asset) -> Asset:
        traits = self.rules.tables.traits
        allowed = (*traits.attribute_names, *traits.ability_names, *traits.virtues)
        allowed += (*traits.disciplines, "Humanity", "Willpower")

        def trait(typed: str) -> str:
            fix = "Staff can add one under tables/traits in the house rules."
            return names.pick_name(typed.strip(" -.:"), allowed, "A retainer has no trait", fix)

        stats, specialties = {}, {}
        for item in items(self.said.get("stats", ""))[: 2 * _MOST_ITEMS]:
            rated = _RATED.findall(item)
            if not rated and fields.bare(item):
                self.faults.append(f"{names.quoted(item)} has no rating. Write it like Wits 3.")
            for typed, before, dots, after in rated[:_MOST_ITEMS]:
                if name := self._attempt(partial(trait, typed), ""):
                    if name in stats:
                        self.faults.append(f"{name} is given twice. Keep one.")
                    stats[name] = int(dots) if dots.isdigit() else len(dots)
                    specialties.update({name: (before or after).strip()} if before or after else {})
        for item in items(self.said.get("specialties", ""))[:_MOST_ITEMS]:
            if not (parts := _SPECIALTY.fullmatch(item)):
                self.faults.append(
                    f"Write the specialty {names.quoted(item)} like Wits (Ambushes)."
                )
            elif name := self._attempt(lambda: trait(parts[1]), ""):
                specialties[name] = parts[2].strip()
        if not stats:
            self.faults.append("A retainer needs stats. Add a line like Stats: Wits 3, Stealth 2.")
        elif unlisted := [name for name in traits.attribute_names if name not in stats]:
            self.remarks.append(f"Not given, so 1: {listed(unlisted)}.")
        stats = {**dict.fromkeys(traits.attribute_names, 1), **stats}
        if not self._yes("ghoul"):
            return replace(asset, stats=stats, specialties=specialties)
        age = _NUMBER.search(self.said.get("age", "0"))
        stats = {**self.rules.tables.retainers.ghoul_gift, **stats}
        years = abs(int(age[0])) if age else 0
        return replace(asset, stats=stats, specialties=specialties, ghoul_age=years)

    def _listed(self, key: str, spell: Callable[[str], str]) -> tuple[str, ...]:
        found: list[str] = []
        for item in items(fields.without_asides(self.said.get(key, "")))[:_MOST_ITEMS]:
            self._attempt(partial(found.extend, each_named(item, spell)), None)
        return tuple(dict.fromkeys(found))

    def _yes(self, key: str) -> bool:
        return names.fold(self.said.get(key, "n")) not in ("n", "false")

    def _attempt(self, read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except Refusal as refusal:
            self.faults.append(refusal.message)
            return otherwise
