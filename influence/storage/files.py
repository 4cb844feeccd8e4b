"""Writing files that hold secrets."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from influence.errors import Refusal

UNFINISHED = ".unfinished-"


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


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
