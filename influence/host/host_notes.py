"""Tells a player who describes an asset in the game's own notes that we do not read those."""

from typing import Any

from django.db.models.signals import pre_save
from evennia.objects.models import ObjectDB
from evennia.typeclasses.attributes import Attribute
from twisted.internet import reactor

from influence.characters.models import Character
from influence.core import clock
from influence.host import old_notes
from influence.notes.services import categories
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention, named

_reactor: Any = reactor


def watch() -> None:
    pre_save.connect(_about_to_save, sender=Attribute)


def _about_to_save(instance: Attribute, **details: Any) -> None:
    if instance.db_key == "notes" and instance.db_category is None:
        before = Attribute.objects.filter(pk=instance.pk).values_list("db_value", flat=True).first()
        # A new Attribute has no owner yet, and the host's own reply should come first.
        _reactor.callFromThread(tell_of_changes, instance, before)


def tell_of_changes(notebook: Attribute, before: object) -> None:
    holder = ObjectDB.objects.filter(db_attributes=notebook.pk).values("pk")
    owner = Character.objects.filter(object_id__in=holder).first() if notebook.pk else None
    if owner is None:
        return
    known = {(note.title, note.category, note.text) for note in old_notes.of_assets(before)}
    for note in old_notes.of_assets(notebook.db_value):
        if (note.title, note.category, note.text) not in known:
            line = f"+note/add {categories.settle(note.category, ())}/{note.title}=<text>"
            news = (
                f"Your note {named(note.title)} is among this game's own notes, which do not "
                f"count as assets. To use it between scenes, write it with {mention(line)}"
            )
            notices.tell(NoticeKind.NOTE, owner.pk, news, clock.now())
