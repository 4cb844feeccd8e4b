"""A character's sheet, areas and dossier."""

from collections.abc import Iterable, Sequence

from influence.characters import sheets as host_sheets
from influence.rulesets.v20.rules import holdings
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Target
from influence.rulesets.v20.screens.assets import resources_told
from influence.rulesets.v20.services.dossiers import Entry
from influence.rulesets.v20.services.sheets import Sheet
from influence.text import times
from influence.text.marks import for_typists, mention
from influence.text.names import fold
from influence.text.screens import GAP, Block, Cell, Fields, Screen, Span, Table, Text, hint
from influence.text.words import counted, listed, sentence


def sheet(shown: Sheet) -> Screen:
    character, rules = shown.character, shown.world.rules
    traits = rules.tables.traits

    def rated(names: Iterable[str]) -> str:
        return ", ".join(
            f"{name} {character.stats[name]}"
            + (f" ({shown.specialties[name]})" if name in shown.specialties else "")
            for name in names
            if character.stats.get(name)
        )

    groups = {
        "Backgrounds": rules.tables.backgrounds,
        "Merits": tuple(rules.tables.merits),
        "Attributes": traits.attribute_names,
        "Abilities": traits.ability_names,
    }
    grouped = {name for names in groups.values() for name in names}
    rows: list[tuple[str, Cell]] = [
        ("Status", "" if character.active else Span("Out of play", "warn")),
        *((label, rated(names)) for label, names in groups.items()),
        ("Other", rated(name for name in character.stats if name not in grouped)),
        ("Areas", listed(character.areas_in_force) or "None"),
        (
            "Resources",
            resources_told(shown.world, character, shown.resources_return)
            * bool(character.resources_lost),
        ),
        (
            "Hires",
            holdings.hire_options_told(character, rules)
            if holdings.hire_options(character, rules)
            else "",
        ),
        ("Stance", f"{character.stance.title()}, if attacked"),
        ("Spirits", "Sees them" * character.sees_spirits),
    ]
    source = "Storytellers set them"
    if host_sheets.adapter():
        source = "The game's own sheet comes first; storytellers set the rest"
    blocks: list[Block] = [
        Fields([row for row in rows if row[1]]),
        GAP,
        hint(f"A trait that is not listed is 0. {source}, with {mention('+influence/set')}."),
    ]
    return Screen(
        blocks,
        f"{character.name}'s sheet"
        + (" (a secret NPC)" if character.secret else " (an NPC)" * character.npc),
    )


def areas(shown: Sheet) -> Screen:
    character, rules = shown.character, shown.world.rules
    spare = character.trait("Influence") - len(character.areas)
    rows: list[tuple[str, Cell]] = [("Yours", listed(character.areas_in_force) or "None yet")]
    rows += [("Brokered", character.brokered_area)] * bool(character.brokered_area)
    blocks: list[Block] = [Fields([*rows, ("All", ", ".join(rules.areas))]), GAP]
    if spare > 0:
        blocks.append(
            hint(
                f"You can choose {counted(spare, 'more area')}: "
                f"{mention('+influence/areas <area>')}"
            )
        )
        blocks.append(hint("Once chosen, only a storyteller can change it."))
    blocks.append(hint(f"For an area's expertise: {mention('+influence/expertise <area>')}"))
    return Screen(blocks, "Areas of Influence")


def expertise(rules: Rules, chosen: Sequence[str]) -> Screen:
    return Screen(
        [Fields([(area, ", ".join(rules.areas[area])) for area in chosen])], "Areas of Expertise"
    )


def dossier(name: str, entries: Sequence[Entry], rules: Rules) -> Screen:
    rows = [
        (
            f"#{number}",
            clue.label,
            sentence(clue.detail) + ", owner unknown" * (clue.kind == "asset" and not clue.owner),
            f"{times.local_day(when, rules.zone)}, {source}",
        )
        for number, (clue, when, source) in enumerate(entries, 1)
    ]
    blocks: list[Block] = [
        Text("Nothing yet. An ally's uncover fills it, as does a guard who names an intruder.")
    ]
    if rows:
        blocks = [Table(("", "Name", "What", "As of"), rows), GAP]
        how = for_typists("Target one by its name, or as #1.")
        blocks.append(hint(f"Each is as it was when learned. {how}"))
    return Screen(blocks, f"{name}'s dossier")


def targets(public: Iterable[Target], secret: Sequence[Target]) -> Screen:
    by_kind: dict[str, list[str]] = {"character": [], "place": [], "organisation": []}
    for target in sorted(public, key=lambda each: fold(each.label)):
        by_kind[target.kind].append(target.label)
    rows = [(f"{kind.title()}s", ", ".join(names) or "None") for kind, names in by_kind.items()]
    rows += [("Not public", ", ".join(each.label for each in secret))] * bool(secret)
    more = hint(
        f"You can also name what is in your {mention('+influence/dossier')}, or anything else in "
        "words."
    )
    return Screen([Fields(rows), GAP, more], "Public names")
