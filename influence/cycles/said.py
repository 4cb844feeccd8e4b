"""What each engine offers so that a storyteller's words can be taken back."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Said:
    """An answer, an entry in a report or journal, or an item of news."""

    reader_id: int | None  # None for the news
    where: str  # such as "Mack's report for cycle 3"
    at: datetime | None
    text: str
    is_out: bool  # published
    had_read: bool
    change: Callable[[str], None]  # replaces it with this text, or with none withdraws it; and logs
    glimpsed: bool = False  # a notice has given its reader the heading

    @property
    def tag(self) -> str:
        """Names it for one command. A number would pass to another entry, or show a gap."""
        return hashlib.sha256(repr((self.at, self.text)).encode()).hexdigest()[:5]
