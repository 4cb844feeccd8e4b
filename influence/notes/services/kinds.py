"""Categories whose notes are records of something else, such as an asset."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from influence.core.actor import Actor
from influence.text.screens import Block

if TYPE_CHECKING:
    from influence.notes.models import Note


class NoteKind(Protocol):
    """Each method runs inside the note's transaction, and may raise Refusal to undo it all.

    The blocks that it returns are shown under the reply. A note in such a category cannot be
    staff-only, public or private.
    """

    category: str
    synonyms: Sequence[str]

    def resembles(self, note: "Note", text: str) -> bool:
        """Whether a note in a plain category seems meant for this one."""

    def faults(self, actor: Actor, note: "Note", text: str) -> Sequence[str]:
        """What stands in the way of approving `text`. It changes and refuses nothing."""

    def read_as(self, actor: Actor, note: "Note", text: str) -> Sequence[Block]:
        """What approving `text` would mean. It changes and refuses nothing."""

    def written(self, actor: Actor, note: "Note", text: str) -> Sequence[Block]:
        """`text` has just been saved, and awaits approval."""

    def approved(self, actor: Actor, note: "Note", text: str) -> Sequence[Block]:
        """`text` has just come into force."""

    def unapproved(self, actor: Actor, note: "Note") -> Sequence[Block]:
        """No text is in force any longer."""

    def deleting(self, actor: Actor, note: "Note") -> Sequence[Block]:
        """The note is about to be deleted, or moved to another category."""

    def renamed(self, actor: Actor, note: "Note") -> None:
        """The note has just been given a new title."""

    def is_spent(self, actor: Actor, note: "Note") -> bool:
        """Whether its owner may delete it although it is approved."""
