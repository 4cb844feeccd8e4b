"""A backup is one zip file: the database, the house rules and a manifest."""

import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread
from typing import Any

from django import db
from django.conf import settings

from influence import signals
from influence.errors import Refusal
from influence.storage import engine, files, schema
from influence.text.documents import SNAPSHOTS

HOUSE_RULES, DEMO_RECORD = "house-rules.yaml", "demo.json"

_MANIFEST = "manifest.json"
_KEPT = 10
_ABANDONED_SECONDS = 24 * 60 * 60

# Why each recent backup failed, or "" for one that worked. They wait here until they can be
# stored, since a full disk may stop the database too.
outcomes: deque[str] = deque()


@dataclass(frozen=True)
class Manifest:
    taken: datetime
    database: str  # its name within the backup
    migrations: list[str]


class Backup:
    """The game at this moment. Making one is quick; `save` is slow, and blocks no one.

    `checked=False` keeps a copy of a database that may be damaged.
    """

    def __init__(self, *, checked: bool = True) -> None:
        self._database, self._checked = engine.in_use(), checked
        self.manifest = Manifest(datetime.now(UTC), self._database.member, schema.ours_applied())
        self._snapshot = self._database.snapshot()

    def save(self, path: Path) -> Path:
        """A backup that fails its check is still written, since it may be the only one."""
        with closing(self._snapshot), files.private_file(path) as draft:
            copy = draft.with_name(self.manifest.database)
            try:
                self._snapshot.save(copy)
            except sqlite3.Error as error:
                raise Refusal(f"Cannot write {path}: {error}. Check the free space.") from None
            self._snapshot.close()  # without a write-ahead log, it holds up the game's writes
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(_MANIFEST, SNAPSHOTS.dumps(self.manifest))
                archive.write(copy, copy.name)
                for name, source in _companions():
                    archive.write(source, name)
            fault = self._fault_in(copy) if self._checked else ""
        if fault:
            raise Refusal(f"{path} was written, but it failed a trial restore. {fault}")
        return path

    def file(self, label: str) -> Path:
        """Saves it in the game's own folder of backups."""
        with closing(self._snapshot):
            return self.save(_made_folder() / f"{self._stamp}-{label}.zip")

    def file_before(self, event: str) -> Path:
        """As `file`, keeping only the newest of those that were taken before such an event."""
        path = self.file(f"before-{event}")
        prune(path, event)
        return path

    @property
    def _stamp(self) -> str:
        return f"{self.manifest.taken:%Y-%m-%d-%H%M%S.%f}"

    def _fault_in(self, copy: Path) -> str:
        try:
            self._database.check(copy)
        except (Refusal, db.Error, sqlite3.Error) as error:
            return str(error)
        return ""


def prune(newest: Path, event: str) -> None:
    kept = max(1, getattr(settings, "INFLUENCE_BACKUPS_KEPT", _KEPT))
    # One dated after the newest was taken before the clock was set back, so it is older.
    oldest_first = sorted(
        newest.parent.glob(f"[0-9]*-before-{event}.zip"), key=lambda each: (each <= newest, each)
    )
    for old in oldest_first[:-kept]:
        old.unlink(missing_ok=True)
    for scratch in newest.parent.glob(f"{files.UNFINISHED}*"):
        with suppress(FileNotFoundError):  # another backup has just finished
            if abs(time.time() - scratch.stat().st_mtime) > _ABANDONED_SECONDS:
                shutil.rmtree(scratch)


@contextmanager
def opened(path: Path) -> Iterator[tuple[Manifest, Path]]:
    """Unpacks a backup into a temporary folder, checking every byte."""
    with tempfile.TemporaryDirectory(prefix=files.UNFINISHED, dir=_made_folder()) as scratch:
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
    with _reported():
        # The game carries on at once, and a clean stop waits for the thread.
        Thread(target=_file_before_publishing, args=[Backup()], name="influence-backup").start()


def _file_before_publishing(backup: Backup) -> None:
    with _reported():
        backup.file_before("publish")
        outcomes.append("")


@contextmanager
def _reported() -> Iterator[None]:
    """No one is watching this backup, so its failure goes to the log and to staff."""
    from evennia.utils import logger  # needs settings, which the launcher loads later

    try:
        yield
    except Exception as error:
        logger.log_err(f"Influence could not back up before publishing. {error}")
        outcomes.append(str(error))


def folder() -> Path:
    default = Path(settings.GAME_DIR) / "server" / "backups"
    return Path(getattr(settings, "INFLUENCE_BACKUP_DIR", default))


def _made_folder() -> Path:
    path = folder()
    try:
        if not path.exists():
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A game's folder is often a public repository.
            (path / ".gitignore").write_text("*\n")
    except OSError as error:
        raise Refusal(
            f"Cannot keep backups in {path}: {error.strerror}. Set INFLUENCE_BACKUP_DIR."
        ) from None
    return path


def _companions() -> Iterator[tuple[str, Path]]:
    if rules := getattr(settings, "INFLUENCE_RULES_FILE", None):
        yield HOUSE_RULES, Path(rules)
    if getattr(settings, "INFLUENCE_DEMO", False):
        yield DEMO_RECORD, Path(settings.GAME_DIR) / DEMO_RECORD
