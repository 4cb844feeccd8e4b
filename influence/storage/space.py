"""Whether the game can save anything just now."""

import shutil
import time

from django import db
from django.conf import settings

from influence.core.commits import reconnect
from influence.errors import Refusal

LEAST_FREE_BYTES = 2_000_000

_PROBE = "influence_write_check"


def require_room() -> None:
    free = shutil.disk_usage(settings.GAME_DIR).free
    if free < LEAST_FREE_BYTES:
        raise Refusal(
            f"The disk that holds {settings.GAME_DIR} is full, with {free:,} bytes free. "
            "Make room on it."
        )
    require_writable()


def require_writable() -> None:
    """Commits a row and deletes it. The table is Evennia's, since ours may not exist yet."""
    from evennia.server.models import ServerConfig  # needs settings, which the launcher loads later

    try:
        reconnect()
        ServerConfig.objects.conf(_PROBE, time.time())
        ServerConfig.objects.conf(_PROBE, delete=True)
    except db.Error as error:
        raise Refusal(
            f"The database cannot be written: {error}",
            hint="Check that it is running, and that its disk has room.",
        ) from None
