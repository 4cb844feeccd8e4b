"""How far staff have come in setting up a game that has no window yet."""

from dataclasses import dataclass

from influence.characters import sheets
from influence.characters.models import Character
from influence.core import wayin
from influence.core.actor import Role
from influence.notes.models import Note


@dataclass(frozen=True)
class Progress:
    players: int
    blank_sheets: list[str]  # whose; always empty where the game keeps its own sheets
    storytellers: int  # staff included
    notes_waiting: int


def progress() -> Progress:
    wayin.current.check_roles()
    people = Character.objects.filter(npc=False, status=Character.Status.ACTIVE)
    rows = list(people.order_by("key").values_list("last_role", "name", "traits"))
    players = [(name, traits) for role, name, traits in rows if role == Role.PLAYER]
    return Progress(
        players=len(players),
        blank_sheets=[] if sheets.adapter() else [name for name, traits in players if not traits],
        storytellers=len(rows) - len(players),
        notes_waiting=Note.objects.filter(pending_since__isnull=False).count(),
    )
