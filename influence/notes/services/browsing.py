"""Listing and reading notes. A storyteller's look at another's is logged."""

from django.db import transaction

from influence.audit import services as audit
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notes.services import access, categories, readings
from influence.notes.services.access import Notebook
from influence.text import names


def look_up(actor: Actor, typed: str) -> tuple[Notebook, Note | None]:
    """The note that `typed` names; or, for a character or category, the notes to list."""
    notebook, rest = access.locate(actor, typed)
    if rest == typed and _names_a_character(actor, notebook, typed):
        notebook, rest = access.notebook_of(actor, typed), ""
    if not notebook.has(rest):
        if rest in ("", "*"):
            return _listed(actor, notebook), None
        if category := categories.known(rest.removesuffix("/*"), notebook.categories):
            return _listed(actor, notebook.in_category(category)), None
    return notebook, _opened(actor, notebook, rest)


def read(actor: Actor, typed: str) -> tuple[Notebook, Note]:
    notebook, rest = access.locate(actor, typed)
    return notebook, _opened(actor, notebook, rest)


def _names_a_character(actor: Actor, own: Notebook, typed: str) -> bool:
    """A whole title comes first, then a whole name, then part of a title, then of a name."""
    if not typed or "/" in typed or own.has(typed):
        return False
    if access.is_self(actor, typed):
        return True
    if not actor.is_storyteller:
        return False
    if access.is_character(typed):
        return True
    if categories.known(typed, own.categories) or names.matches(typed, map(str, own.notes)):
        return False
    try:
        access.notebook_of(actor, typed)
    except Refusal:
        return False
    return True


def _listed(actor: Actor, notebook: Notebook) -> Notebook:
    audit.record_read(actor, notebook.owner_id, f"the list of {notebook.owner_name}'s notes")
    return notebook


def _opened(actor: Actor, notebook: Notebook, typed: str) -> Note:
    note = access.in_full(notebook.find(typed))
    if actor.is_storyteller:
        with transaction.atomic():
            audit.record_read(actor, notebook.owner_id, notebook.describe(note))
            readings.remember([actor.id], note)
    return note
