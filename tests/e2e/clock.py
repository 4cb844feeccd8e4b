"""The clock of a game under test: it reads a file, and stands still until that is rewritten."""

from datetime import datetime
from pathlib import Path

from django.conf import settings

FILE_NAME = "now.txt"


def now():
    return datetime.fromisoformat((Path(settings.GAME_DIR) / FILE_NAME).read_text())
