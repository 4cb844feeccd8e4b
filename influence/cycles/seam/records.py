"""A ruleset's state, and the events that it waits for."""

import re
from functools import cache
from typing import ClassVar, NewType

from influence.text.documents import Document
from influence.text.names import fold

# A character. In a world file it is written as their name.
Person = NewType("Person", int)

_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Record(Document):
    """A frozen dataclass. `identity` names the fields that tell one from another of its kind.

    Put first the field that you list by, usually the owner. It is stored under its class's name,
    so never rename one; and give a default to any field that you add.
    """

    identity: ClassVar[tuple[str, ...]] = ()

    @classmethod
    @cache
    def kind(cls) -> str:
        return _WORD_BOUNDARY.sub("_", cls.__name__).lower()

    def key(self) -> str:
        return key_of(*(getattr(self, name) for name in self.identity))


def key_of(*parts: object) -> str:
    """Names match in any case. The key of the leading parts is a prefix of the whole key."""
    return "".join(f"{fold(part) if isinstance(part, str) else part}\n" for part in parts)
