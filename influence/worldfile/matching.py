"""Which of the game's characters a file means.

A player's character is never made here. A record that waited under a name would hand its secrets
to whoever next took that name.
"""

from collections import defaultdict
from collections.abc import Container

from influence.characters.models import Character
from influence.text import names
from influence.worldfile import labels
from influence.worldfile.faults import Faults
from influence.worldfile.schema import GameDocument, PersonEntry


def matched(
    document: GameDocument, faults: Faults, expected: Container[str] = ()
) -> dict[str, Character]:
    """Maps the file's names to the game's characters. It leaves out NPCs and retired characters
    whom the game lacks, and the `expected`, who are about to be created.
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


def absent_players(document: GameDocument) -> list[str]:
    namesakes = _namesakes(document, list(Character.objects.all()))
    people = document.characters.items()
    return [name for name, entry in people if _is_player(entry) and not namesakes[name]]


def _namesakes(document: GameDocument, everyone: list[Character]) -> dict[str, list[Character]]:
    """A retired entry matches only a retired character, by their own or their exported name."""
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


def _is_player(entry: PersonEntry) -> bool:
    return not entry.npc and entry.status != "retired"


def _fault(name: str, entry: PersonEntry, rows: list[Character], everyone: list[Character]) -> str:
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
