"""Approving notes, sending them back, and the queue of those that wait."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal
from influence.notes.models import Note, Visibility
from influence.notes.services import access, categories, readings
from influence.notes.services.access import Notebook
from influence.notes.services.writing import Change
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.arguments import UsageError, items, split_optional
from influence.text.marks import mention
from influence.text.names import fold, quoted
from influence.text.screens import Block
from influence.text.words import listed

AT_ONCE = 50
_MOST_OFFERED = 5
_WHICH = "Name the note as <character>/<title>."


@dataclass(frozen=True)
class Approval:
    """`unseen` means that the approver had not read the text, so the reply must show it."""

    notebook: Notebook
    note: Note
    earlier_text: str | None
    unseen: bool
    remarks: Sequence[Block]


@dataclass
class Outcome:
    """`changed` holds notes that were rewritten since the approver read them."""

    approved: list[Approval] = field(default_factory=list)
    changed: list[tuple[Notebook, Note]] = field(default_factory=list)
    refused: list[tuple[str, Refusal]] = field(default_factory=list)
    more: bool = False


def queue(actor: Actor, name: str = "") -> tuple[list[Note], bool]:
    """The longest-waiting notes that the actor may approve, and whether there are more."""
    actor.require(Role.STORYTELLER)
    notes = (
        _waiting_for(actor).select_related("character").defer(*access.TEXTS, "character__traits")
    )
    if name:
        notes = notes.filter(character=characters.subject(actor, name))
    found = list(notes[: AT_ONCE + 1])
    return found[:AT_ONCE], len(found) > AT_ONCE


def read_as(actor: Actor, note: Note) -> Sequence[Block]:
    """For a note that the actor has opened: how its kind reads the text that awaits approval."""
    kind = categories.kind_of(note.category)
    return kind.read_as(actor, note, note.pending_text) if kind and note.pending_text else ()


def faulty(actor: Actor, queued: Sequence[Note]) -> set[int]:
    """The keys of those notes from the queue that their kind would refuse."""
    actor.require(Role.STORYTELLER)
    kinds = {note.pk: kind for note in queued if (kind := categories.kind_of(note.category))}
    records = Note.objects.filter(pk__in=list(kinds)) if kinds else ()
    return {note.pk for note in records if kinds[note.pk].faults(actor, note, note.latest_text)}


@transaction.atomic
def approve(actor: Actor, typed: str) -> Outcome:
    """One note, several with commas between, <character>/*, or all. A refusal skips only one."""
    actor.require(Role.STORYTELLER)
    outcome = Outcome()
    for address in _addresses(actor, typed, outcome):
        try:
            with transaction.atomic():
                _approve(actor, address, outcome)
        except Refusal as refusal:
            outcome.refused.append((address.shown, refusal))
    return outcome


@transaction.atomic
def send_back(actor: Actor, typed: str, reason: str) -> Change:
    """The text is kept for its owner to mend, and any approved text stays in force."""
    actor.require(Role.STORYTELLER)
    notebook, note = _find(actor, *_which_waiting(actor, typed))
    _require_waiting(actor, notebook, note)
    note.returned_reason = limits.within(reason, limits.TEXT_LENGTH, "The reason")
    note.returned_text, note.returned_by = note.pending_text, actor.name
    note.pending_text = note.pending_since = None
    _conclude(
        actor, notebook, note, "sent back", f" Read why with {mention(f'+note {note.label}')}."
    )
    return Change(notebook, note, "Sent back")


@transaction.atomic
def unapprove(actor: Actor, typed: str) -> Change:
    actor.require(Role.STORYTELLER)
    notebook, note = _find(actor, *_owner_and_title(typed))
    if note.approved_text is None:
        raise Refusal(f"{notebook.describe(note)} is not approved, so there is nothing to undo.")
    lost = note.approved_text if note.draft else None
    if not note.draft:
        note.pending_text, note.pending_since = note.approved_text, actor.now
    note.approved_text, note.approved_by, note.approved_at = None, "", None
    _conclude(actor, notebook, note, "withdrew approval of")
    kind = categories.kind_of(note.category)
    remarks = kind.unapproved(actor, note) if kind else ()
    return Change(notebook, note, "Withdrew approval of", remarks, lost)


@dataclass(frozen=True)
class _Address:
    shown: str
    owner: str
    title: str


def _waiting_for(actor: Actor) -> QuerySet[Note]:
    notes = Note.objects.filter(pending_since__isnull=False, staff_only=False, source="")
    present = notes.exclude(character__status=Character.Status.RETIRED)
    others = present.exclude(character_id__in=players.off_limits(actor))
    return others.order_by("pending_since", "pk")


def _addresses(actor: Actor, typed: str, outcome: Outcome) -> list[_Address]:
    owner, rest = ("", "*") if typed.lower() in ("all", "*") else _which_waiting(actor, typed)
    if rest == "*":
        notes, outcome.more = queue(actor, owner)
        if not notes:
            raise Refusal(
                f"None of those notes awaits approval. {mention('+note/pending')} lists any that "
                "do."
            )
        return [
            _Address(f"{note.character.name}/{note.title}", note.character.name, note.label)
            for note in notes
        ]
    if len(items(rest)) == 1 or access.notebook_of(actor, owner).has(rest):
        return [_Address(f"{owner}/{rest}", owner, rest)]
    addresses = []
    for item in items(f"{owner}/{rest}"):
        owner, title = split_optional(item, "/") if "/" in item else (owner, item)
        addresses.append(_Address(f"{owner}/{title}", owner, title))
    if len(addresses) > AT_ONCE:
        raise Refusal(f"Approve up to {AT_ONCE} notes at a time. Split the list.")
    return addresses


def _owner_and_title(typed: str) -> tuple[str, str]:
    owner, title = split_optional(typed.replace("=", "/", 1), "/")
    if not owner or not title:
        raise UsageError(_WHICH)
    return owner, title


def _which_waiting(actor: Actor, typed: str) -> tuple[str, str]:
    """A whole title needs no owner, if only one note in the actor's queue has it."""
    # A character's name may mean that character's notes, even if another's note has it as a title.
    if set(typed) & set("/=") or access.is_character(typed):
        return _owner_and_title(typed)
    titled = _waiting_for(actor).filter(key=fold(typed))
    owners = list(titled.values_list("character__name", flat=True)[:_MOST_OFFERED])
    if len(owners) == 1:
        return owners[0], typed
    choices = listed((f"{name}/{typed}" for name in owners), "or")
    raise UsageError(f"Say whose note you mean, as in {choices}." if owners else _WHICH)


def _find(actor: Actor, owner: str, title: str) -> tuple[Notebook, Note]:
    notebook = access.notebook_of(actor, owner)
    if not access.may_approve(actor, notebook.owner_id):
        raise Refusal("You cannot rule on your own notes. Ask another storyteller.")
    shared = notebook.only([note for note in notebook.notes if not note.staff_only])
    if notebook.has(title) and not shared.has(title):
        raise Refusal("That note is staff-only, and such notes need no approval.")
    return notebook, access.in_full(shared.find(title), lock=True)


def _require_waiting(actor: Actor, notebook: Notebook, note: Note) -> str:
    if note.visibility == Visibility.PRIVATE:
        raise Refusal(f"{notebook.describe(note)} is private, and its owner has not submitted it.")
    if note.pending_text is None:
        state = "was sent back, and waits for its owner" if note.draft else "is already approved"
        raise Refusal(
            f"{notebook.describe(note)} {state}. {mention('+note/pending')} lists those that wait."
        )
    conflicts.require_not_named(actor, note.pending_text, notebook.describe(note))
    return note.pending_text


def _approve(actor: Actor, address: _Address, outcome: Outcome) -> None:
    notebook, note = _find(actor, address.owner, address.title)
    text = _require_waiting(actor, notebook, note)
    seen = readings.is_current(actor, note)
    if seen is False:
        readings.remember([actor.id], note)
        audit.record_read(actor, notebook.owner_id, notebook.describe(note))
        outcome.changed.append((notebook, note))
        return
    earlier = note.approved_text
    note.approved_text, note.approved_by, note.approved_at = text, actor.name, actor.now
    note.pending_text = note.pending_since = None
    _conclude(actor, notebook, note, "approved")
    kind = categories.kind_of(note.category)
    remarks = kind.approved(actor, note, text) if kind else ()
    outcome.approved.append(Approval(notebook, note, earlier, not seen, remarks))


def _conclude(actor: Actor, notebook: Notebook, note: Note, did: str, advice: str = "") -> None:
    note.save()
    readings.forget(actor, note)
    audit.record(actor, "approval", f"{did} {notebook.describe(note)}", subject=notebook.owner_id)
    if not notebook.is_own:
        text = f"{actor.name} {did} your note {quoted(note.title)}.{advice}"
        notices.tell(NoticeKind.NOTE, notebook.owner_id, text, actor.now)
