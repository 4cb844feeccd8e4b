"""Writing, hiding and deleting notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from influence.audit import services as audit
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.notes.models import Note, Visibility
from influence.notes.services import access, categories, kinds, readings
from influence.notes.services.access import Notebook
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.arguments import split_optional
from influence.text.marks import mention
from influence.text.names import fold, quoted
from influence.text.screens import Block, Text, hint
from influence.text.words import listed

_LIKE_A_NUMBER = re.compile(r"#?S?[1-9][0-9]{0,2}", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """`remarks` come from the note's kind. `lost` is text that is no longer stored."""

    notebook: Notebook
    note: Note
    verb: str
    remarks: Sequence[Block] = ()
    lost: str | None = None


@transaction.atomic
def add(actor: Actor, typed: str, text: str, visibility: Visibility = Visibility.USUAL) -> Change:
    """`typed` is [<character>/][<category>/]<title>, here and below."""
    notebook, rest = access.locate(actor, typed)
    category, title = _category_and_title(notebook, _category_first(notebook, rest))
    if taken := notebook.titled(title):
        address = notebook.address(taken[0])
        raise Refusal(
            f"There is already a note called {quoted(taken[0].title)}, in {taken[0].category}. "
            "Nothing was changed.",
            hint=(
                f"To replace its text: {mention(f'+note/edit {address}=<text>')}\nTo add to it: "
                f"{mention(f'+note/append {address}=<text>')}"
            ),
        )
    require_wordy(title)
    return _create(actor, notebook, category, title, text, visibility=visibility)


@transaction.atomic
def put(actor: Actor, typed: str, text: str) -> Change:
    """Writes the note with exactly this title, whether or not it exists."""
    notebook, rest = access.locate(actor, typed)
    return _put(actor, notebook, rest, text)


@transaction.atomic
def put_staff_only(actor: Actor, typed: str, text: str) -> Change:
    actor.require(Role.STORYTELLER)
    name, rest = split_optional(typed, "/")
    notebook = access.notebook_of(actor, name if rest else "")
    _require_anothers(notebook)
    hidden = notebook.only([note for note in notebook.notes if note.staff_only])
    return _put(actor, hidden, rest, text, staff_only=True)


def would_replace(actor: Actor, typed: str) -> Note | None:
    """The note that `put` would overwrite. Refuses a bad title before any text is sent."""
    notebook, rest = access.locate(actor, typed)
    return _namesake(notebook, *_category_and_title(notebook, rest))


@transaction.atomic
def edit(actor: Actor, typed: str, text: str) -> Change:
    notebook, note = access.to_change(actor, typed)
    return _rewrite(actor, notebook, note, text, "Edited")


@transaction.atomic
def append(actor: Actor, typed: str, text: str) -> Change:
    notebook, note = access.to_change(actor, typed)
    remarks = save_text(actor, notebook, note, f"{note.latest_text}\n{text}", "added to")
    return Change(notebook, note, "Added to", remarks)


def may_delete(actor: Actor, notebook: Notebook, note: Note) -> bool:
    """An approved note takes a storyteller, unless its kind has no more use for it."""
    if note.approved_text is None or access.may_approve(actor, notebook.owner_id):
        return True
    kind = categories.kind_of(note.category)
    return bool(kind and kind.is_spent(actor, note))


@transaction.atomic
def delete(actor: Actor, typed: str) -> Change:
    notebook, note = access.to_change(actor, typed)
    kind = categories.kind_of(note.category)
    if not may_delete(actor, notebook, note):
        who = "another storyteller" if actor.is_storyteller else "a storyteller"
        raise Refusal(
            f"{quoted(note.title)} is approved, so only {who} can delete it.",
            hint=f"Ask with {mention('+request <title>=<text>')}.",
        )
    remarks = kind.deleting(actor, note) if kind else ()
    report(actor, notebook, note, "deleted", always_log=note.approved_text is not None)
    Note.objects.filter(pk=note.pk).delete()
    return Change(notebook, note, "Deleted", remarks, lost=note.latest_text)


@transaction.atomic
def set_staff_only(actor: Actor, typed: str, staff_only: bool) -> Change:
    actor.require(Role.STORYTELLER)
    notebook, note = access.to_change(actor, typed)
    _require_anothers(notebook)
    if note.staff_only == staff_only:
        return Change(notebook, note, "No change to")
    if len(notebook.titled(note.title)) > 1:
        raise Refusal(
            f"{notebook.owner_name} has both a note and a staff-only note called "
            f"{quoted(note.title)}. Delete one of them first."
        )
    if note.visibility == Visibility.PRIVATE:
        note.pending_since = actor.now
    note.staff_only, note.visibility = staff_only, Visibility.USUAL
    require_plain_if_hidden(note)
    note.number = _next_number(notebook, staff_only)
    note.save(update_fields=["staff_only", "visibility", "pending_since", "number"])
    report(actor, notebook, note, "hid" if staff_only else "revealed")
    return Change(notebook, note, "Hid" if staff_only else "Revealed")


def _category_first(notebook: Notebook, typed: str) -> str:
    """Some games write <title>/<category>, which is plain when only the last is a category."""
    first, last = split_optional(typed, "/")
    if first and categories.known(last) and not categories.known(first, notebook.categories):
        return f"{last}/{first}"
    return typed


def _category_and_title(notebook: Notebook, typed: str) -> tuple[str | None, str]:
    first, slash, rest = typed.partition("/")
    if not categories.known(first, notebook.categories):
        first, slash, rest = access.at_slash(typed)
    title = limits.one_line(rest if slash else first, limits.TITLE_LENGTH, "The title")
    return categories.settle(first, notebook.categories) if slash else None, title


def _namesake(notebook: Notebook, category: str | None, title: str) -> Note | None:
    namesakes = notebook.numbered(title) or notebook.titled(title)
    if not namesakes:
        require_wordy(title)
        return None
    note = notebook.sole(namesakes)
    if category not in (None, note.category):
        raise Refusal(
            f"There is already a note called {quoted(note.title)}, in {note.category}. Leave out "
            "the category to replace its text, or choose another title."
        )
    return note


def _put(
    actor: Actor, notebook: Notebook, typed: str, text: str, *, staff_only: bool = False
) -> Change:
    category, title = _category_and_title(notebook, typed)
    namesake = _namesake(notebook, category, title)
    if namesake is None:
        return _create(actor, notebook, category, title, text, staff_only=staff_only)
    note = access.in_full(namesake, lock=True)
    lost = None if note.draft == text else note.draft
    return replace(_rewrite(actor, notebook, note, text, "Replaced the text of"), lost=lost)


def _create(
    actor: Actor,
    notebook: Notebook,
    category: str | None,
    title: str,
    text: str,
    *,
    staff_only: bool = False,
    visibility: Visibility = Visibility.USUAL,
) -> Change:
    note = Note(
        character_id=notebook.owner_id,
        staff_only=staff_only,
        visibility=visibility,
        number=_next_number(notebook, staff_only),
        category=category or categories.DEFAULT,
        title=title,
        key=fold(title),
    )
    require_plain_if_hidden(note)
    return _rewrite(actor, notebook.only([*notebook.notes, note]), note, text, "Saved", "wrote")


def _rewrite(
    actor: Actor, notebook: Notebook, note: Note, text: str, verb: str, did: str = "edited"
) -> Change:
    remarks = save_text(actor, notebook, note, text, did)
    if access.may_approve(actor, notebook.owner_id):
        readings.remember([actor.id], note)
    return Change(notebook, note, verb, remarks)


def save_text(actor: Actor, notebook: Notebook, note: Note, text: str, did: str) -> Sequence[Block]:
    """Going back to the approved text leaves nothing to approve."""
    limits.within(text, limits.TEXT_LENGTH, "The note")
    was_waiting = note.pending_since is not None
    note.pending_text = text if text != note.approved_text else None
    waits = note.pending_text is not None and note.visibility != Visibility.PRIVATE
    note.pending_since = (note.pending_since or actor.now) if waits else None
    note.returned_text, note.returned_by, note.returned_reason = None, "", ""
    note.written_by, note.written_at = actor.name, actor.now
    note.save()
    kind = categories.kind_of(note.category)
    remarks = kind.written(actor, note, text) if kind and waits else ()
    if kind is None and waits and note.approved_text is None and not note.staff_only:
        remarks = _if_misfiled(notebook, note, text)
    report(actor, notebook, note, did)
    if waits and not was_waiting and notebook.is_own:
        notices.tell_storytellers(
            NoticeKind.DESK,
            f"{actor.name} {did} {quoted(note.title)}, which awaits approval: "
            f"{mention(f'+note {actor.name}/{note.label}')}",
            actor.now,
            but=[actor.id],
        )
    return remarks


def _if_misfiled(notebook: Notebook, note: Note, text: str) -> Sequence[Block]:
    likely = [kind.category for kind in config.parts(kinds.NoteKind) if kind.resembles(note, text)]
    if not likely:
        return ()
    category = likely[0] if len(likely) == 1 else "<category>"
    return [
        Text(f"This looks like a note for {listed(likely, 'or')}.", "warn"),
        hint(
            f"In {note.category} it is only text, and the game does not read it. To refile it: "
            f"{mention(f'+note/move {notebook.address(note)}={category}')}"
        ),
    ]


def _next_number(notebook: Notebook, staff_only: bool) -> int:
    numbers = [note.number for note in notebook.notes if note.staff_only == staff_only]
    if len(numbers) >= limits.NOTES_PER_CHARACTER:
        raise Refusal(
            f"A character can have {limits.NOTES_PER_CHARACTER:,} notes, and "
            f"{notebook.owner_name} has that many. Delete one, or add to one with "
            f"{mention('+note/append')}."
        )
    return max(numbers, default=0) + 1


def require_wordy(title: str) -> None:
    if title == "*" or _LIKE_A_NUMBER.fullmatch(title):
        raise Refusal(
            f"{quoted(title)} cannot be a title, since * and numbers are ways to pick notes. "
            "Give it a word or two."
        )


def _require_anothers(notebook: Notebook) -> None:
    if notebook.is_own:
        raise Refusal(
            "A staff-only note is kept from its owner, so it cannot be one of yours. "
            "Name it as <character>/<title>."
        )


def require_plain_if_hidden(note: Note) -> None:
    if note.visibility and (note.staff_only or categories.kind_of(note.category)):
        what = "A staff-only note" if note.staff_only else f"A note in {note.category}"
        raise Refusal(f"{what} cannot be {note.visibility}. Write a separate note.")
    if note.staff_only and categories.kind_of(note.category):
        raise Refusal(
            f"Notes in {note.category} are records that their owner uses, so they cannot be "
            "staff-only. Write a separate one with "
            f"{mention('+note/staffnote <character>/<title>=<text>')}."
        )


def report(
    actor: Actor, notebook: Notebook, note: Note, did: str, *, always_log: bool = False
) -> None:
    """A change to another's note is logged, and its owner told unless it is kept from them."""
    if always_log or not notebook.is_own:
        audit.record(actor, "change", f"{did} {notebook.describe(note)}", subject=notebook.owner_id)
    if not notebook.is_own and not note.staff_only:
        text = f"{actor.name} {did} your note {quoted(note.title)}."
        notices.tell(NoticeKind.NOTE, notebook.owner_id, text, actor.now)
