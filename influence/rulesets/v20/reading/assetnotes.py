"""Reading an asset's record out of its note."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from influence.errors import Refusal
from influence.rulesets.v20.reading import noteareas, notefields, notelevels, statblocks
from influence.rulesets.v20.rules import holdings, pools, spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import KINDS, TOP_LEVEL, Kind
from influence.rulesets.v20.rules.world import Asset, World
from influence.text import fields, names
from influence.text.arguments import items
from influence.text.words import counted, listed

CATEGORIES: dict[Kind, str] = {
    "contact": "Contacts",
    "ally": "Allies",
    "spy": "Spies",
    "wraith": "Spirit Slaves",
    "backup": "Backup",
    "retainer": "Retainers",
}

# What follows this line of a note is only prose, even if it looks like a field.
STORY = "Story, which the rules do not read:"
_READ_AT_EACH_END = 3_000  # of a longer note, in characters
_NATURE = "race|species|type|nature|status|template|kind|sphere"
_YEARS_A_GHOUL = re.compile(
    r"ghoul(?:ed)?(?: (?:age|for|him|her|about|over|nearly|some|the last|the past))*[ :(]*"
    r"([0-9]{1,4})(?= ?(?:years?|yrs?)\b)|ghoul age:? ([0-9]{1,4})"
    r"|years (?:as (?:a )?)?ghoul\w*: ([0-9]{1,4})"
    r"|\b([0-9]{1,4}) years (?:as (?:a|my) ghoul|on the blood|ghouled)",
    re.IGNORECASE,
)
_YEARS_OLD = re.compile(r"\b([0-9]{1,4})[ -](?:years?|yrs?)[ -]old|\baged? ([0-9]{1,4})\b", re.I)


@dataclass(frozen=True)
class Reading:
    asset: Asset
    faults: tuple[str, ...]  # in what the note says; the rules have yet to be applied
    remarks: tuple[str, ...]


def read_note(world: World, blank: Asset, text: str) -> Reading:
    """`blank` gives the id, owner, name and kind; and its level, unless 0, is the one it had."""
    return _Reader(world, blank, text).read()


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
    return notelevels.stated(notefields.tidied(typed), kind, rules)


def likely_kinds(heading: str, text: str, rules: Rules) -> Sequence[Kind]:
    """The kinds of asset that a note could be a record of: none, if it does not look like one."""
    text = notefields.tidied(f"{heading}\n{text[:1000]}")
    named = spelling.kinds_named(text)
    if re.search(rf"\b(?:{noteareas.AREA_CUE}|area of expertise)\b", text, re.IGNORECASE):
        return [kind for kind in named if kind in holdings.IN_AN_AREA] or ["contact", "ally"]
    if not any(notelevels.hints(text, "retainer", rules)):  # that kind has no ranks to mislead
        return []
    if notefields.labelled(text, "stats|attributes"):
        return ["retainer"]
    return named or KINDS * bool(notefields.labelled(text, "role"))


class _Reader:
    """A label is believed. Whatever is worked out from prose gets a remark that says so."""

    def __init__(self, world: World, blank: Asset, text: str) -> None:
        self.world, self.rules, self.asset = world, world.rules, blank
        self.owner = world.characters[blank.owner]
        self.faults: list[str] = []
        self.remarks: list[str] = []
        text = text.partition(f"\n{STORY}\n")[0]
        if len(text) > 2 * _READ_AT_EACH_END:
            text = f"{text[:_READ_AT_EACH_END]}\n{text[-_READ_AT_EACH_END:]}"
            self.remarks.append(
                f"The rules read only the first and last {_READ_AT_EACH_END:,} characters."
            )
        self.text = notefields.tidied(text)

    def read(self) -> Reading:
        kind = self.asset.kind
        self.asset = replace(self.asset, merits=self._merits(), animal=self._is_animal())
        if kind == "retainer":
            self._read_stats()
        hints = list(notelevels.hints(self.text, kind, self.rules))
        hints = hints or list(notelevels.hints(self.asset.name, kind, self.rules))
        levels, source = self._narrowed(hints)
        if kind in holdings.IN_AN_AREA:
            self._read_areas(levels)
        elif any(not each.is_no for each in notefields.labelled(self.text, "area of \\w+")):
            self.remarks.append("Only contacts and allies have areas and expertise in the rules.")
        asset = replace(self.asset, level=self._level(levels, source))
        is_sound = 1 <= asset.level <= TOP_LEVEL and not self.faults
        spare = is_sound and holdings.expertise_allowed(asset, self.rules) - len(asset.expertise)
        if spare > 0:
            more = counted(spare, "more area" if asset.expertise else "area")
            self.remarks.append(f"It may have {more} of expertise, under that label.")
        return Reading(asset, tuple(dict.fromkeys(self.faults)), tuple(dict.fromkeys(self.remarks)))

    def _narrowed(self, hints: Sequence[notelevels.Hint]) -> notelevels.Hint:
        """The surest hint, narrowed by the others where it is a rank that two levels share."""
        if not hints:
            for said in notefields.labelled(self.text, "level|lvl"):
                if not said.is_no:
                    typed = names.quoted(said.text)
                    self.faults.append(f"{typed} is not a level. Give a number, like 3.")
            return notelevels.Hint([], "the free slots")
        levels, source = hints[0]
        for hint in hints[1:]:
            levels = [level for level in levels if level in hint.levels] or levels
        if len(hints) > 1 and not set(levels) & set(hints[1].levels):
            other = listed(map(str, hints[1].levels), "or")
            where = hints[1].source or "another line"
            self.remarks.append(f"It is not read as level {other}, which {where} suggests.")
        return notelevels.Hint(levels, source)

    def _level(self, meant: Sequence[int], source: str) -> int:
        if not source:
            return meant[0]
        asset = self.asset
        free = holdings.open_levels(self.world, self.owner, asset.kind, but=asset.id)
        waiting = {
            other.level
            for other in self.world.assets_of(asset.owner)
            if other.kind == asset.kind and other.state == "pending" and other.id != asset.id
        }

        def misfit(level: int) -> tuple[bool, ...]:
            allowed = holdings.expertise_allowed(replace(asset, level=level), self.rules)
            too_low = allowed < len(asset.expertise)
            return too_low, level != asset.level, level not in free, level in waiting

        levels = meant or free or [asset.level or 1]
        level = levels[0]
        if len(levels) > 1:
            level = min(reversed(levels) if asset.kind == "retainer" else levels, key=misfit)
        if source != f'"Level {level}"':
            self.remarks.append(
                f"Level {level} is taken from {source}. If that is wrong, add a line like Level: 2."
            )
        return level

    def _read_areas(self, levels: Sequence[int]) -> None:
        asset = replace(self.asset, level=max(1, min(max(levels, default=TOP_LEVEL), TOP_LEVEL)))
        most = 1 + sum(each.areas for each in pools.benefits(asset, self.rules).values())
        areas = self._noting(noteareas.areas(self.text, self.rules, most))
        room = holdings.expertise_allowed(asset, self.rules)
        if areas:
            found = noteareas.expertise(self.text, areas, self.rules, room, is_due=bool(levels))
            self.asset = replace(self.asset, areas=areas, expertise=self._noting(found))

    def _noting(self, found: noteareas.Found) -> tuple[str, ...]:
        self.faults += found.faults
        self.remarks += found.remarks
        return tuple(found.names)

    def _merits(self) -> dict[str, int]:
        """A merit's name counts beside its points or the word "merit", or under its own label."""
        merits: dict[str, int] = {}
        listing = notefields.labelled(self.text, "merits?")
        for name, merit in self.rules.tables.merits.items():
            cue = re.escape(name).replace(r"\ Asset", r"(?: Asset|(?= merit|:| ?\(?[0-9]))")
            for said in notefields.answers(self.text, cue):
                before, after = said.before[-25:], said.text[:30]
                cost = re.match(
                    r"(?i)[ (x,]*(?:merit\W*|yes\W*|at )*([0-9]{1,2})(?![0-9]| ?dic?e)", after
                )
                cost = cost or re.search(
                    r"(?i)([0-9]{1,2})[ -]?(?:p(?:oin)?ts?|dots?)\W*(?:\w+\W+){0,2}$", before
                )
                is_named = name in self.text and (" " in name or self.owner.trait(name))
                is_affirmed = said.is_label and re.match(r"(?i)y|true", after)
                is_a_merit = "merit" in f"{said.before} {after}".lower()
                is_listed = any(re.search(cue, each.text, re.IGNORECASE) for each in listing)
                if not (said.is_no and not is_listed) and (
                    cost or is_named or is_affirmed or is_a_merit or is_listed
                ):
                    merits[name] = int(cost[1]) if cost else merits.get(name, 0)
                    if cost:
                        break
            if merits.get(name) == 0:
                merits[name] = self._usual_cost(name, list(merit.points))
        for said in listing:
            if not merits and not said.is_no:
                self.faults.append(
                    f"There is no merit {names.quoted(said.text)}. An asset can have "
                    f"{listed(self.rules.tables.merits, 'or')}."
                )
        for name in merits:  # or the 5 in "Powerful Ally 5" would pass for a level
            self.text = re.sub(rf"(?i){re.escape(name)}[ :(x]*[0-9]+", name, self.text)
        return merits

    def _usual_cost(self, merit: str, costs: Sequence[int]) -> int:
        if len(costs) > 1 and self.owner.trait(merit) in costs:
            return self.owner.trait(merit)
        if len(costs) > 1:
            self.faults.append(f"Say what {merit} cost: {listed(map(str, costs), 'or')} points.")
        return costs[0]

    def _is_animal(self) -> bool:
        if said := notefields.labelled(self.text, "animal(?: spy)?"):
            return not said[0].is_no
        cue = r"animal sp(?:y|ies)|animalism|animal ken|(?<!like )(?:an|is) animal(?! [a-z])"
        cue += r"|(?:(?<=: )|(?<=\())animal"
        species = notefields.labelled(self.text, "species|race")
        is_one = self.asset.kind == "spy" and (
            any(not each.is_no for each in notefields.answers(self.text, f"(?:{cue})(?! control)"))
            or any(not re.search("(?i)human|mortal", each.text) for each in species)
        )
        if is_one and not self.asset.merits:
            self.remarks.append("It is taken to be an animal. If not, add the line Animal: no.")
        return is_one

    def _read_stats(self) -> None:
        block, tables = statblocks.read(self.text, self.rules), self.rules.tables
        self.faults += block.faults
        self.remarks += block.remarks
        attributes, gift = tables.traits.attribute_names, tables.retainers.ghoul_gift
        if not block.stats and not block.faults:
            self.faults.append("A retainer needs stats. Add a line like Stats: Wits 3, Stealth 2.")
        elif unlisted := [name for name in attributes if name not in block.stats]:
            self.remarks.append(f"Not given, so 1: {listed(unlisted)}.")
        stats = dict.fromkeys(attributes, 1) | block.stats
        age = self._age() if self._is_ghoul(stats) else None
        for name, dots in gift.items():
            if age is not None:
                stats.setdefault(name, dots)
            elif stats.get(name) == dots:
                del stats[name]
                self.remarks.append(f"{name} is left out: only a ghoul has it. See Ghoul: yes.")
        specialties, least = {}, tables.retainers.specialty_from
        for name, specialty in block.specialties.items():
            if name not in (*attributes, *tables.traits.ability_names):
                continue
            if stats.get(name, 0) >= least:
                specialties[name] = specialty
            else:
                self.remarks.append(f"{specialty} is no specialty until {name} is {least}.")
        self.asset = replace(self.asset, stats=stats, specialties=specialties, ghoul_age=age)

    def _is_ghoul(self, stats: dict[str, int]) -> bool:
        for said in notefields.labelled(self.text, "ghoul(?:ed)?(?: status)?|mortal or ghoul"):
            if said.text:
                return not said.is_no and not re.match("(?i)mortal|human", said.text)
        for said in notefields.labelled(self.text, _NATURE):
            if nature := re.search(r"(?i)(?<!not a )(?<!non-)\bghoul|mortal|human", said.text):
                return nature[0].lower() == "ghoul"
        mentions = list(notefields.answers(self.text, "ghoul(?:ed)?(?! (?:him|her|them))|ghouled"))
        tables = self.rules.tables
        has_powers = any(
            stats.get(name, 0) > tables.retainers.ghoul_gift.get(name, 0)
            for name in tables.traits.disciplines
        )
        is_denied = any(each.is_no and not each.is_label for each in mentions)
        is_one = not is_denied and (bool(mentions) or has_powers)
        if is_one:
            self.remarks.append("It is taken to be a ghoul. If not, add the line Ghoul: no.")
        return is_one

    def _age(self) -> int:
        """Its years as a ghoul if the note gives them, and otherwise its true age."""
        if found := _YEARS_A_GHOUL.search(self.text):
            return int("".join(found.groups("")))
        said = " ".join(
            each.text for each in notefields.labelled(self.text, r"(?:(?:true|real|actual) )?age")
        )
        years = re.findall(r"\b[0-9]{1,3}\b", said) or map("".join, _YEARS_OLD.findall(self.text))
        return max(map(int, years), default=0)
