"""Writing files that hold secrets, and the lock on their folder."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from influence.errors import Refusal

UNFINISHED = ".unfinished-"
LOCK = "lock"  # in a data folder, held while a game runs there


@contextmanager
def private_file(path: Path) -> Iterator[Path]:
    """Yields a path to write. It takes the real name once it is whole and on the disk."""
    try:
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as scratch:
            draft = Path(scratch) / "draft"
            draft.touch(mode=0o600)
            yield draft
            sync(draft)
            draft.replace(path)
        sync(path.parent)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Check the folder and its free space."
        ) from None


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    import fcntl  # which Windows lacks, though a host game can run there

    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
