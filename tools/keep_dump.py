"""Writes this release's mid-campaign backup, which every later release must open.

    .venv/bin/python -m tools.keep_dump [FILE]

Run it as the last step of a release. Never rewrite the dump of one that is out.
"""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from influence.cli.folder import DataFolder
from influence.storage.backups import Backup
from tools import sample_game

KEPT = sample_game.WORLD.with_name("kept")

# Leaves cycle 4 published, 5 a draft and 6 open. tests/storage/test_kept.py relies on these.
_STORY = (
    ("Ann", "+request A new haven=May I have the old mill?"),
    ("Owner", "+cycle/resolve now"),
    ("Owner", "+cycle/news The mill has burned down."),
    ("Owner", "+cycle/publish anyway"),
    ("Cy", "+influence/submit"),
    ("Owner", "+cycle/resolve now"),
    ("Ann", "+influence/add Hal=act: Buy the ashes."),
    ("Ann", "+influence/submit"),
)


def main(path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, DataFolder(Path(scratch)).claimed():
        sample_game.load(DataFolder(Path(scratch)))
        sample_game.found()
        for name, line in _STORY:
            sample_game.play(name, line)
        print(Backup().save(path))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else KEPT / f"{version('evennia-influence')}.zip")
