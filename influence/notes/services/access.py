"""Who may see and approve whose notes, and which note a typed name means.

Every look-up starts from a Notebook, which holds only what its reader may know of.
"""

import re
from dataclasses import dataclass

from influence.characters import players
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notes.services import categories
from influence.text import names
from influence.text.arguments import required, split_optional
from influence.text.marks import mention

TEXTS = ("approved_text", "pending_text", "returned_text", "returned_reason")
_SLASH = re.compile(r"(?<![0-9])(?<!\bw)/(?!or\b)|(?<=[0-9])/(?![0-9])")


def may_approve(actor: Actor, owner_id: int) -> bool:
    return players.may_judge(actor, owner_id)


@dataclass(frozen=True)
class Notebook:
    """One character's notes, without their texts, as one reader sees them."""

    owner_id: int
    owner_name: str
    is_own: bool
    notes: list[Note]

    @property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(note.category for note in self.notes))

    def address(self, note: Note) -> str:
        """What the reader can type to name this note."""
        plain = self._exactly(note.title) == [note] and not set("/+") & set(note.title)
        name = note.title if plain else note.label
        return name if self.is_own else f"{self.owner_name}/{name}"

    def describe(self, note: Note) -> str:
        """For the audit log."""
        what = "staff-only note" if note.staff_only else "note"
        return f"{self.owner_name}'s {what} {names.quoted(note.title)}"

    def titled(self, title: str) -> list[Note]:
        key = names.fold(title)
        return [note for note in self.notes if note.key == key]

    def numbered(self, typed: str) -> list[Note]:
        label = typed.removeprefix("#").upper()
        return [note for note in self.notes if note.label == label]

    def has(self, typed: str) -> bool:
        return bool(self._exactly(typed))

    def only(self, notes: list[Note]) -> "Notebook":
        return Notebook(self.owner_id, self.owner_name, self.is_own, notes)

    def in_category(self, category: str) -> "Notebook":
        return self.only([note for note in self.notes if note.category == category])

    def find(self, typed: str) -> Note:
        """By number, title, <category>/<title>, or a unique part of the title."""
        required(typed, "Say which note, by its title or number.")
        if found := self._exactly(typed):
            return self.sole(found)
        first, rest = split_optional(typed, "/")
        if rest and (category := categories.known(first, self.categories)):
            return self.in_category(category)._by_title(rest, f" in {category} called")
        return self._by_title(typed, "")

    def sole(self, namesakes: list[Note]) -> Note:
        """Never guesses between a staff-only note and the player's, lest a secret go astray."""
        if len(namesakes) > 1:
            choices = " or ".join(f"{self.owner_name}/{note.label}" for note in namesakes)
            raise Refusal(
                f"{self.owner_name} has a note and a staff-only note called "
                f"{names.quoted(namesakes[0].title)}. Name it by number: {choices}."
            )
        return namesakes[0]

    def _exactly(self, typed: str) -> list[Note]:
        return self.numbered(typed) or self.titled(typed)

    def _by_title(self, typed: str, where: str) -> Note:
        who = "You have" if self.is_own else f"{self.owner_name} has"
        listing = mention("+notes" if self.is_own else f"+notes {self.owner_name}")
        titles = {note.key: note.title for note in self.notes}.values()
        title = names.pick_name(typed, titles, f"{who} no note{where}", f"{listing} lists them.")
        return self.sole(self.titled(title))


def own_notebook(actor: Actor) -> Notebook:
    return _notebook(actor, actor.id, actor.name)


def notebook_of(actor: Actor, name: str) -> Notebook:
    owner = characters.subject(actor, name)
    return _notebook(actor, owner.pk, owner.name)


def is_self(actor: Actor, typed: str) -> bool:
    return names.fold(typed) in ("me", names.fold(actor.name))


def is_character(typed: str) -> bool:
    return bool(characters.called(names.fold(typed)))


def at_slash(typed: str) -> tuple[str, str, str]:
    """As `partition`, but the slash in "3/14", "w/" or "and/or" is part of a title."""
    first, *rest = _SLASH.split(typed, maxsplit=1)
    return first, "/" * len(rest), "".join(rest)


def locate(actor: Actor, typed: str) -> tuple[Notebook, str]:
    """Splits "[<character>/]<rest>". For a player, another's name is only more of the title."""
    first, slash, rest = (part.strip() for part in typed.partition("/"))
    if slash and is_self(actor, first):
        return own_notebook(actor), rest
    if not (slash and first and actor.is_storyteller):
        return own_notebook(actor), typed
    if not is_character(first):
        own = own_notebook(actor)
        if own.has(typed) or not at_slash(typed)[1] or categories.known(first, own.categories):
            return own, typed
    try:
        return notebook_of(actor, first), rest
    except Refusal as refusal:
        mine = "For a new category of your own, begin with me/, as in me/Plots/Plan."
        raise Refusal(refusal.message, hint=mine) from None


def in_full(note: Note, *, lock: bool = False) -> Note:
    """The note with its texts. `lock` is for a change, and lasts for the transaction."""
    notes = Note.objects.select_for_update() if lock else Note.objects.all()
    found = notes.filter(pk=note.pk).first()
    if found is None:
        raise Refusal(f"The note {names.quoted(note.title)} has just been deleted.")
    if lock and found.source:
        raise Refusal(
            f"{names.quoted(note.title)} is a copy from the game's own notes. Change or approve "
            "it there, and this follows.",
            code="mirrored",
        )
    return found


def to_change(actor: Actor, typed: str) -> tuple[Notebook, Note]:
    notebook, rest = locate(actor, typed)
    return notebook, in_full(notebook.find(rest), lock=True)


def _notebook(actor: Actor, owner_id: int, owner_name: str) -> Notebook:
    is_own = owner_id == actor.id
    notes = Note.objects.filter(character_id=owner_id)
    if is_own or not may_approve(actor, owner_id):
        notes = notes.filter(staff_only=False)
    listed = list(notes.defer(*TEXTS).order_by("staff_only", "number"))
    return Notebook(owner_id, owner_name, is_own, listed)
