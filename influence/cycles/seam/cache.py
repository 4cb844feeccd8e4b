"""The records of one kind that a turn has read or written."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

# A turn that asks for more than this is going through everyone, so all are read at once.
READS_BEFORE_READING_ALL = 6


class RecordCache:
    def __init__(self, read: Callable[[str], Mapping[str, Any]]) -> None:
        self._read = read
        self._prefixes_read: set[str] = set()
        self._records: dict[str, Any] = {}  # None where one was dropped
        self._keys_under: dict[str, list[str]] = defaultdict(list)

    def under(self, prefix: str) -> list[Any]:
        if self._prefixes_read.isdisjoint(_prefixes(prefix)):
            wanted = prefix if len(self._prefixes_read) < READS_BEFORE_READING_ALL else ""
            self._prefixes_read.add(wanted)
            for key, record in self._read(wanted).items():
                if key not in self._records:
                    self.set(key, record)
        found = (self._records[key] for key in self._keys_under.get(prefix, ()))
        return [record for record in found if record is not None]

    def set(self, key: str, record: Any) -> bool:
        """Holds a record, and returns whether that may have changed anything."""
        if key not in self._records:
            for prefix in _prefixes(key):
                self._keys_under[prefix].append(key)
        elif self._records[key] == record:
            return False
        self._records[key] = record
        return True


def _prefixes(key: str) -> Iterator[str]:
    yield ""
    end = 0
    while end := key.find("\n", end) + 1:
        yield key[:end]
