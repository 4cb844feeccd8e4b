"""A roster: sheets and assets as a table, with a row for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from influence.errors import Refusal
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.holdings import IN_AN_AREA
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.worldschema import WorldDocument
from influence.text import arguments, names
from influence.text.documents import check_document
from influence.text.words import listed
from influence.worldfile import spreadsheets
from influence.worldfile.faults import Faults

# Heading: its key on a sheet's row, and on an asset's.
_COLUMNS = {
    "Character": ("", ""),
    "Asset": ("", ""),
    "Type": ("", "type"),
    "Level": ("", "level"),
    "Area": ("areas", "area"),
    "Expertise": ("", "expertise"),
    "Merits": ("", "merits"),
    "Stats": ("stats", "stats"),
    "Specialties": ("specialties", "specialties"),
    "Hired": ("", "hired"),
    "Animal": ("", "animal"),
    "Ghoul Age": ("", "ghoul_age"),
    "Sees Spirits": ("sees_spirits", "sees_spirits"),
    "Disabled Until": ("", "disabled_until"),
    "Destroyed Until": ("", "destroyed_until"),
    "Note": ("", "note"),
    "Stance": ("stance", ""),
    "NPC": ("npc", ""),
}
_SYNONYMS = {
    "Owner": "Character",
    "Character Name": "Character",
    "Name": "Character",  # or, beside another of these, the asset's
    "PC": "Character",
    "Asset Name": "Asset",
    "Kind": "Type",
    "Asset Type": "Type",
    "Dots": "Level",
    "Rating": "Level",
    "Asset Level": "Level",
    "Sphere": "Area",
    "Influence Area": "Area",
    "Specialty": "Specialties",
    "Speciality": "Specialties",
    "Specialities": "Specialties",
    "Areas of Expertise": "Expertise",
    "Description": "Note",
    "Areas": "Area",
    "Area of Influence": "Area",
    "Areas of Influence": "Area",
    "Area of Expertise": "Expertise",
    "Notes": "Note",
}
_MAIN_COLUMNS = ("Character", "Asset", "Type", "Level", "Area")
_LANDMARKS = ("character", "owner", "character name", "name", "pc")
_FILLED_DOTS = "\u2022\u25cf\u2b24\u2605\u00b7* "
_EMPTY_DOTS = "\u25cb\u25ef\u25e6\u2606 "
_NOTHING = re.compile(r"[-\u2013\u2014]+|n/a", re.IGNORECASE)
_WORDS = ("Character", "Asset", "Note")  # in these, "None" may be a name or a text
_WITH_DOTS = re.compile(rf"(\D{{1,80}}?)[ :(]*(?:[0-9]|[{_FILLED_DOTS.strip()}]{{1,10}})\)?")
_A_NAME = re.compile(r"\b(?!None\b)[A-Z][a-z]+")
_WHOLE = re.compile(r"([0-9]+)[.,]0+")

Entry = dict[str, Any]


def read_roster(path: Path, rules: Rules, encoding: str) -> tuple[WorldDocument, Faults]:
    """Returns the sound rows, and the faults of the rest. Later faults also get their row."""
    (_, header), *rows = spreadsheets.read_table(path, encoding, _LANDMARKS)
    roster = _Roster(str(path))
    headings = _headings(header, rules, roster.faults)
    _require_a_row_each(headings, [cells for _, cells in rows], rules, str(path))
    for number, cells in rows:
        with roster.faults.at(f"row {number}"):
            labelled = _labelled(headings, cells)
            roster.add(number, _as_meant(labelled, rules, roster.faults.remarks))
    return check_document({"characters": roster.people}, WorldDocument, str(path)), roster.faults


def roster_csv(people: Mapping[str, Entry], rules: Rules) -> bytes:
    """`people` are as in a world file. Each trait of the rules that anyone has gets a column."""
    held = {trait for entry in people.values() for trait in entry.get("stats", {})}
    traits = [name for name in dict.fromkeys(rules.tables.trait_names) if name in held]
    headings = [*_COLUMNS, *traits]
    rows = ([row.get(heading, "") for heading in headings] for row in _rows(people, traits))
    return spreadsheets.as_csv([headings, *rows])


class _Roster:
    def __init__(self, source: str) -> None:
        self.faults = Faults(source, self._locate)
        self.people: dict[str, Entry] = {}
        self._spelled: dict[str, str] = {}
        self._rows: dict[str, list[int]] = defaultdict(list)  # by folded path

    def add(self, number: int, cells: dict[str, str]) -> None:
        typed, asset = (" ".join(cells.pop(key, "").split()) for key in ("Character", "Asset"))
        if not typed:
            raise Refusal("the Character cell is empty. Fill it in on every row.")
        if not any(map(str.isalnum, typed)):
            raise Refusal(f"{names.quoted(typed)} is not a character's name. Remove the row.")
        name = self._spelled.setdefault(names.fold(typed), typed)
        sheet, record = _entries(cells, is_asset=bool(asset))
        _check(name, {**sheet, "assets": {asset: record} if asset else {}})
        asset_path = names.fold(f"characters/{name}/assets/{asset}")
        if earlier := self._rows.get(asset_path):
            raise Refusal(f"{name}/{asset} is also in row {earlier[0]}. Keep one.")
        person = self.people.setdefault(name, {"assets": {}})
        _merge(person, sheet, name)
        of_person = self._rows[names.fold(f"characters/{name}")]
        if sheet or not of_person:
            of_person.append(number)
        if asset:
            person["assets"][asset] = record
            self._rows[asset_path].append(number)

    def _locate(self, where: str) -> str:
        rows = self._rows.get(names.fold(where))
        if not rows:
            return where
        label = where.removeprefix("characters/").replace("/assets/", "/")
        return f"row{'s' * (len(rows) > 1)} {listed(map(str, rows))} ({label})"


def _headings(header: Sequence[str], rules: Rules, faults: Faults) -> list[str]:
    """A column with no heading gets an empty name, and one that is skipped gets #."""
    spelled = {name: name for name in (*rules.tables.trait_names, *_COLUMNS)} | _SYNONYMS
    known = {names.fold(typed): name for typed, name in spelled.items()}
    if [known.get(names.fold(cell)) for cell in header].count("Character") > 1:
        known["name"] = "Asset"
    headings, unknown = [], {}
    for cell in header:
        meant = _columns_meant(cell, known)
        headings.append(meant[0] if len(meant) == 1 else "#" * bool(cell))
        if headings[-1] == "#" and not cell.startswith("#"):
            unknown[cell] = meant
    of_sheets = "Character" in headings and not {"Asset", "Type", "Level"} & set(headings)
    is_whole = of_sheets or set(_MAIN_COLUMNS) <= set(headings)
    for cell, meant in unknown.items():
        advice = f" It could be {listed(meant, 'or')}." if meant else ""
        advice = advice or names.did_you_mean(cell, spelled)
        if is_whole and not advice:
            faults.remarks.append(
                f"The column {names.quoted(cell)} was skipped. A trait that the rules do not list "
                'goes in a Stats column, as in "Lore 2".'
            )
            continue
        advice = advice or f" The main ones are {listed(_MAIN_COLUMNS)}."
        fault = f"there is no column {names.quoted(cell)}.{advice} To skip it, put # before it."
        faults.note("headings", [fault])
    faults.distinct("headings", (each for each in headings if each not in ("", "#")))
    if not is_whole:  # every row would repeat the fault
        faults.stop_if_any()
    return headings


def _require_a_row_each(
    headings: Sequence[str], rows: Sequence[Sequence[str]], rules: Rules, source: str
) -> None:
    """Refuses a table that names its assets in the cells of Contacts, Allies and the like."""
    backgrounds = {name for kind in rules.tables.kinds.values() for name in kind.backgrounds}
    cells = (each for row in rows for each in zip(headings, row, strict=False))
    named = (cell for heading, cell in cells if heading in backgrounds and _A_NAME.search(cell))
    if "Asset" not in headings and (first := next(named, None)):
        raise Refusal(
            f"{source} has assets such as {names.quoted(first)} in a character's row. Give each "
            f"asset a row of its own, under the headings {listed(_MAIN_COLUMNS)}. For example: "
            "Ann, Hal, ally, 3, Underworld"
        )


def _columns_meant(cell: str, known: Mapping[str, str]) -> list[str]:
    """A heading that ends in a full stop is cut short, as "Infl." is, but keeps all its words."""
    keys = [names.fold(cell)]
    if cell.endswith("."):
        as_long = [key for key in known if len(key.split()) == len(cell.split())]
        keys = names.matches(cell[:-1], as_long) or keys
    return sorted({known[key] for key in keys if key in known})


def _labelled(headings: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    found = {}
    for position, cell in enumerate(cells):
        heading = headings[position] if position < len(headings) else ""
        if cell and not heading:
            raise Refusal(f"{names.quoted(cell)} is under no heading. Move it, or add one.")
        is_empty = _NOTHING.fullmatch(cell) or (cell.lower() == "none" and heading not in _WORDS)
        if cell and heading != "#" and not is_empty:
            found[heading] = cell
    return found


def _as_meant(cells: dict[str, str], rules: Rules, remarks: list[str]) -> dict[str, str]:
    """Puts a row into the rules' own words, where its meaning is plain."""

    def area(typed: str) -> str:
        if dotted := _WITH_DOTS.fullmatch(typed):
            typed = dotted[1]
            remarks.append("An area has no dots of its own, so those beside one were skipped.")
        if len(meant := spelling.areas_covering(typed, rules)) != 1:
            return typed
        remarks.append(f"The area {names.quoted(typed)} was read as {meant[0]}.")
        return meant[0]

    typed = cells.get("Type", "") if "Asset" in cells else ""
    kinds = {spelling.KIND_WORDS[word] for word in names.matches(typed, spelling.KIND_WORDS)}
    kind = kinds.pop() if len(kinds) == 1 else None
    if kind in IN_AN_AREA:
        if "Area" not in cells:
            raise Refusal(f"{cells['Asset']} needs an area. Fill in the Area cell.")
        if "Specialties" in cells:
            cells["Expertise"] = "; ".join(
                cells.pop(key) for key in ("Expertise", "Specialties") if key in cells
            )
    elif kind and cells.pop("Area", ""):
        remarks.append("Only contacts and allies have an area, so other assets' were skipped.")
    if "Area" in cells:
        cells["Area"] = "; ".join(map(area, _areas(cells["Area"], rules)))
    return cells


def _areas(cell: str, rules: Rules) -> Iterator[str]:
    """ "Media & Legal" is two areas, and "Arts & Community" is one."""
    for item in arguments.items(cell):
        is_one = names.matches(item, rules.areas)
        yield from [item] if is_one else re.split(r" ?[/&+] ?| and ", item)


def _entries(cells: Mapping[str, str], *, is_asset: bool) -> tuple[Entry, Entry]:
    """What a row says of the sheet, and of its asset. A trait's column is always the sheet's."""
    sheet: Entry = {}
    record: Entry = {}
    for heading, cell in cells.items():
        if heading not in _COLUMNS:
            _merge(sheet, {"stats": {heading: _number(cell)}}, "this row")
            continue
        of_sheet, of_asset = _COLUMNS[heading]
        if is_asset and of_asset:
            record[of_asset] = _value(of_asset, cell)
        elif of_sheet:
            _merge(sheet, {of_sheet: _value(of_sheet, cell)}, "this row")
        elif cell.lower() not in ("no", "false"):
            raise Refusal(
                f"{heading} belongs to an asset. Name one in the Asset column, or put # before "
                "the heading to skip it."
            )
    return sheet, record


def _value(key: str, cell: str) -> object:
    if key in ("merits", "stats"):
        pairs = arguments.pairs(";".join(map(_without_dots, arguments.items(cell))))
    elif key == "specialties":
        pairs = [arguments.split_optional(item, ":") for item in cell.split(";") if item.strip()]
        if not all(named for _, named in pairs):
            raise Refusal(
                f"{names.quoted(cell)} is not a specialty. Write one with its trait, as in "
                '"Wits: Ambushes". Only a character or a retainer has them.'
            )
    else:
        return _number(cell) if key in ("level", "ghoul_age") else cell
    if len(dict(pairs)) < len(pairs):
        raise Refusal(f"{names.quoted(cell)} gives something twice. Keep one.")
    return dict(pairs)


def _number(cell: str) -> str:
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else _without_dots(cell)


def _without_dots(text: str) -> str:
    """Turns the dots that end a text into a number."""
    filled = text.rstrip(_EMPTY_DOTS)
    words = filled.rstrip(_FILLED_DOTS)
    dots = len(filled[len(words) :].replace(" ", ""))
    return f"{words} {dots}".strip() if words != text and not words[-1:].isdigit() else text


def _merge(entry: Entry, more: Entry, whose: str) -> None:
    for key, value in more.items():
        if isinstance(value, dict):
            _merge(entry.setdefault(key, {}), value, whose)
        elif entry.setdefault(key, value) != value:
            raise Refusal(f"{whose} has {key} as both {entry[key]} and {value}. Keep one.")


def _check(name: str, entry: Entry) -> None:
    try:
        check_document({"characters": {name: entry}}, WorldDocument, "")
    except Refusal as refusal:
        parts = (fault.partition(": ") for fault in refusal.faults)
        faults = (f"{path.rpartition('/')[2]}: {fault}" for path, _, fault in parts)
        raise Refusal(
            "", (f.replace("key is required. Add it", "is empty. Fill it in") for f in faults)
        ) from None


def _rows(people: Mapping[str, Entry], traits: Sequence[str]) -> Iterator[Entry]:
    for name, entry in people.items():
        stats = entry.get("stats", {})
        sheet = {**entry, "stats": {k: v for k, v in stats.items() if k not in traits}}
        yield {**stats, **_cells(sheet, 0), "Character": name}
        for asset, record in entry.get("assets", {}).items():
            yield {**_cells(record, 1), "Character": name, "Asset": asset}


def _cells(entry: Entry, side: int) -> dict[str, str]:
    keys = {heading: pair[side] for heading, pair in _COLUMNS.items()}
    return {heading: _cell(key, entry[key]) for heading, key in keys.items() if key in entry}


def _cell(key: str, value: object) -> str:
    if isinstance(value, dict):
        between = ": " if key == "specialties" else " "
        return "; ".join(f"{name}{between}{each}" for name, each in value.items())
    if isinstance(value, list):
        return "; ".join(value)
    return "yes" if value is True else str(value)
