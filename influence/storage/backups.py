"""A backup is one zip file: the database, the house rules and a manifest."""

import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread
from typing import Any

from django.conf import settings

from influence import signals
from influence.errors import Refusal
from influence.storage import engine, files, schema
from influence.text.documents import SNAPSHOTS

HOUSE_RULES, DEMO_RECORD = "house-rules.yaml", "demo.json"

_MANIFEST = "manifest.json"
_KEPT = 10
_ABANDONED_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class Manifest:
    taken: datetime
    database: str  # its name within the backup
    migrations: list[str]


class Backup:
    """The game at this moment. Making one is quick; `save` is slow, and blocks no one."""

    def __init__(self) -> None:
        database = engine.in_use()
        self.manifest = Manifest(datetime.now(UTC), database.member, schema.ours_applied())
        self._snapshot = database.snapshot()

    def save(self, path: Path) -> Path:
        with closing(self._snapshot), files.private_file(path) as draft:
            copy = draft.with_name(self.manifest.database)
            try:
                self._snapshot.save(copy)
            except sqlite3.Error as error:
                raise Refusal(f"Cannot write {path}: {error}. Check the free space.") from None
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(_MANIFEST, SNAPSHOTS.dumps(self.manifest))
                archive.write(copy, copy.name)
                for name, source in _companions():
                    archive.write(source, name)
        return path

    def file(self, label: str) -> Path:
        """Saves it in the game's own folder of backups."""
        return self.save(_folder() / f"{self.manifest.taken:%Y-%m-%d-%H%M%S.%f}-{label}.zip")

    def file_before(self, event: str) -> Path:
        """As `file`, keeping only the newest of those that were taken before such an event."""
        path = self.file(f"before-{event}")
        kept = max(1, getattr(settings, "INFLUENCE_BACKUPS_KEPT", _KEPT))
        for old in sorted(path.parent.glob(f"[0-9]*-before-{event}.zip"))[:-kept]:
            old.unlink(missing_ok=True)
        for scratch in path.parent.glob(f"{files.UNFINISHED}*"):
            if scratch.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(scratch)
        return path


@contextmanager
def opened(path: Path) -> Iterator[tuple[Manifest, Path]]:
    """Unpacks a backup into a temporary folder, checking every byte."""
    with tempfile.TemporaryDirectory(prefix=files.UNFINISHED, dir=_folder()) as scratch:
        try:
            with zipfile.ZipFile(path) as archive:
                manifest = SNAPSHOTS.loads(archive.read(_MANIFEST), Manifest)
                archive.getinfo(manifest.database)
                archive.extractall(scratch)
        except OSError as error:
            raise Refusal(f"Cannot unpack {path}: {error.strerror}. Nothing changed.") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
            raise Refusal(
                f"{path} is damaged, or was not made by `influence backup`. Nothing changed. "
                "Try another backup; a world file goes in with `influence import`."
            ) from None
        schema.refuse_if_newer(manifest.migrations, str(path))
        yield manifest, Path(scratch)


def before_each_publish() -> None:
    """Call once as the Server starts."""
    signals.about_to_publish.connect(_back_up_in_the_background)


def _back_up_in_the_background(**details: Any) -> None:
    # The game carries on at once, and a clean stop waits for the thread.
    Thread(target=_file_or_log, args=[Backup()], name="influence-backup").start()


def _file_or_log(backup: Backup) -> None:
    from evennia.utils import logger  # needs settings, which the launcher loads later

    try:
        backup.file_before("publish")
    except Refusal as refusal:
        logger.log_err(f"Influence could not back up before publishing. {refusal}")


def _folder() -> Path:
    default = Path(settings.GAME_DIR) / "server" / "backups"
    folder = Path(getattr(settings, "INFLUENCE_BACKUP_DIR", default))
    try:
        if not folder.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A game's folder is often a public repository.
            (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise Refusal(
            f"Cannot keep backups in {folder}: {error.strerror}. Set INFLUENCE_BACKUP_DIR."
        ) from None
    return folder


def _companions() -> Iterator[tuple[str, Path]]:
    if rules := getattr(settings, "INFLUENCE_RULES_FILE", None):
        yield HOUSE_RULES, Path(rules)
    if getattr(settings, "INFLUENCE_DEMO", False):
        yield DEMO_RECORD, Path(settings.GAME_DIR) / DEMO_RECORD
