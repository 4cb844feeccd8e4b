"""Run once, when a game is first made."""

from evennia.objects.models import ObjectDB

_OWNER_CHARACTER, _FIRST_ROOM = 1, 2


def at_initial_setup() -> None:
    room = ObjectDB.objects.get(pk=_FIRST_ROOM)
    room.key = "The Back Room"
    room.db.desc = (
        "A quiet table, a telephone, and a city's worth of favours owed.\n"
        "|w+influence|n shows where you stand, and |w+help|n lists the commands."
    )
    # So that `quell` shows the owner the game as a player sees it.
    ObjectDB.objects.get(pk=_OWNER_CHARACTER).permissions.remove("Developer")
