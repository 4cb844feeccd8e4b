"""A game's data folder: where everything is, and who is using it."""

import fcntl
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from influence.errors import Refusal
from influence.storage import files

# How long the processes of a killed launcher get to let go of the folder.
_LOCK_PATIENCE_SECONDS = 1.0
_OLD_LOGS_KEPT = 20


def default_path(name: str) -> Path:
    data_home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(data_home) / "evennia-influence" / name


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "game.sqlite3"

    @property
    def moved_database(self) -> Path:
        """What `database` is renamed to once PostgreSQL has its rows."""
        return self.path / "before-postgresql.sqlite3"

    @property
    def house_rules(self) -> Path:
        return self.path / "house-rules.yaml"

    @property
    def settings(self) -> Path:
        return self.path / "settings.py"

    @property
    def secret_key(self) -> Path:
        return self.path / "secret-key"

    @property
    def tls_key(self) -> Path:
        """Evennia chooses this name, and the certificate's."""
        return self.path / "server" / "ssl.key"

    @property
    def tls_certificate(self) -> Path:
        return self.path / "server" / "ssl.cert"

    @property
    def demo_record(self) -> Path:
        """Present only in a demo's folder."""
        return self.path / "demo.json"

    @property
    def bot_options(self) -> Path:
        """Present only in a bot's folder."""
        return self.path / "bot.yaml"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def server_pid(self) -> Path:
        """Written by the Server once it is up."""
        return self.path / "server.pid"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    def trim_logs(self) -> None:
        """Evennia starts a new log each week or megabyte, and never deletes an old one."""
        for name in ("server", "portal", "http", "lockwarnings"):
            old = sorted(self.logs.glob(f"{name}.log.*"), key=lambda path: path.stat().st_mtime)
            for path in old[:-_OLD_LOGS_KEPT]:
                path.unlink()

    def require_no_bot(self) -> None:
        """Refuses a bot's folder, in which Evennia would retire every character."""
        if self.bot_options.exists():
            raise Refusal(
                f"{self.path} holds a softcode game's data. "
                "Choose another folder with --dir, or start it with `influence bot`."
            )

    @contextmanager
    def claimed(self) -> Iterator[int]:
        """Makes the folder and locks it. Child processes share the lock by its descriptor."""
        os.umask(0o077)
        try:
            self.logs.mkdir(parents=True, exist_ok=True)
            lock = (self.path / files.LOCK).open("a")
        except OSError as error:
            raise Refusal(
                f"Cannot keep data in {self.path}: {error.strerror}. Choose another with --dir."
            ) from None
        with lock:
            self._lock(lock.fileno())
            if not self.secret_key.exists() or not self.secret_key.read_text():
                self.secret_key.write_text(secrets.token_urlsafe(50))
            yield lock.fileno()

    def _lock(self, descriptor: int) -> None:
        give_up = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while True:
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > give_up:
                    raise Refusal(
                        f"A game is already running in {self.path}. "
                        "Stop it first, or choose another folder with --dir."
                    ) from None
                time.sleep(0.05)
