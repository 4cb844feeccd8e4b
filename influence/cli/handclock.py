"""A clock that stands still until it is set, for the tour and for tests."""

from datetime import datetime
from pathlib import Path

from django.conf import settings

SETTING = f'INFLUENCE_CLOCK = "{__name__}.now"\n'

_FILE_NAME = "now.txt"


def now() -> datetime:
    return datetime.fromisoformat((Path(settings.GAME_DIR) / _FILE_NAME).read_text())


def set_to(folder: Path, moment: datetime) -> None:
    """Replaces the file in one step, since the game may be reading it."""
    draft = folder / f"{_FILE_NAME}.new"
    draft.write_text(moment.isoformat())
    draft.replace(folder / _FILE_NAME)
