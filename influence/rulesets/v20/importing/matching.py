"""Which of the game's characters a file means.

A player's character is never made here. A record that waited under a name would hand its secrets
to whoever next took that name.
"""

from collections import defaultdict
from collections.abc import Container

from influence.characters.models import Character
from influence.rulesets.v20.importing import labels
from influence.rulesets.v20.rules.worldfile.faults import Faults
from influence.rulesets.v20.rules.worldschema import CharacterEntry, WorldDocument
from influence.text import names


def matched(
    document: WorldDocument, faults: Faults, expected: Container[str] = ()
) -> dict[str, Character]:
    """By the file's name. NPCs and retired characters whom the game lacks are left out, and so
    are the `expected`, who are about to be created.
    """
    everyone = list(Character.objects.all())
    found = {}
    for name, rows in _namesakes(document, everyone).items():
        if name in expected:
            continue
        if fault := _fault(name, document.characters[name], rows, everyone):
            faults.note(f"characters/{name}", [fault])
        elif rows:
            found[name] = rows[0]
    return found


def absent_players(document: WorldDocument) -> list[str]:
    namesakes = _namesakes(document, list(Character.objects.all()))
    people = document.characters.items()
    return [name for name, entry in people if _is_player(entry) and not namesakes[name]]


def _namesakes(document: WorldDocument, everyone: list[Character]) -> dict[str, list[Character]]:
    """The retired match only the retired, by the name that an export gives them or their own."""
    label = labels.of_characters(everyone)
    by_name = defaultdict(list)
    for row in everyone:
        if row.status != Character.Status.RETIRED:
            by_name[False, row.key].append(row)
        else:
            by_name[True, names.fold(label[row.pk])] = [row]
            by_name.setdefault((True, row.key), [row])
    return {
        name: by_name[entry.status == "retired", names.fold(name)]
        for name, entry in document.characters.items()
    }


def _is_player(entry: CharacterEntry) -> bool:
    return not entry.npc and entry.status != "retired"


def _fault(
    name: str, entry: CharacterEntry, rows: list[Character], everyone: list[Character]
) -> str:
    if len(rows) > 1:
        return f"the game has several characters called {name}. Rename all but one."
    if not rows and _is_player(entry):
        present = (row.name for row in everyone if row.status != Character.Status.RETIRED)
        return (
            f"the game has no character called {name}.{names.did_you_mean(name, present)} Create "
            "it first, or mark it as an NPC."
        )
    if rows and entry.npc and not rows[0].npc and rows[0].account_id:
        return f"the file says NPC, but a player has a character called {name}. Rename one."
    if rows and entry.npc is False and rows[0].npc and rows[0].object_id is None:
        return f"the game's {name} is an NPC, whom no one can log in as. Rename one."
    return ""
