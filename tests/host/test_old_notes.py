"""`evennia influence_import_notes`, on both layouts of `db.notes`."""

import json
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import call_command

from influence.core import limits
from influence.notes.models import Note
from influence.rulesets.v20.models import AssetDB

JACE = "Level: 1%rArea of Influence: Underworld"
DIES_IRAE = {
    "1": {"name": "Haven", "category": "Story", "text": "A loft.\nCold.", "is_approved": True},
    "3": {"name": "Plan", "category": None, "text": "Wait.", "is_approved": False},
    "4": {"name": "Jace", "category": "contacts", "text": JACE, "is_approved": True},
}
PYREACH = [
    {"title": "Haven", "category": "Story", "text": "A loft.%rCold.", "approved": True},
    {"title": "Plan", "text": "Wait.", "created": datetime(2025, 1, 1, tzinfo=UTC)},
    {"title": "Jace", "category": "Contacts", "text": JACE, "approved": True},
]


def test_a_player_is_told_that_an_asset_in_the_hosts_notes_does_not_count(play, monkeypatch):
    from django.db.models.signals import pre_save
    from evennia.typeclasses.attributes import Attribute

    from influence.host import checkup, host_notes
    from influence.notices.models import Notice

    ann, later = play("Ann"), []
    monkeypatch.setattr(host_notes._reactor, "callFromThread", lambda *call: later.append(call))

    def told_after(notes):
        ann.puppet.attributes.add("notes", notes)
        while later:
            call, *arguments = later.pop()
            call(*arguments)
        return Notice.objects.filter(kind="note", text__contains="Contacts/Jace").count()

    host_notes.watch()
    try:
        assert told_after(DIES_IRAE) == 1
        assert told_after(DIES_IRAE | {"5": {"name": "Diary", "text": "Rain."}}) == 1
        assert told_after(DIES_IRAE | {"4": DIES_IRAE["4"] | {"text": "Level: 2"}}) == 2
    finally:
        pre_save.disconnect(host_notes._about_to_save, sender=Attribute)
    ann.types("+note/add Plan=Wait.")
    assert any("describe 1 asset" in finding.text for finding in checkup.examine())


def import_notes(*arguments):
    call_command("influence_import_notes", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize("notes", [DIES_IRAE, json.dumps(DIES_IRAE), repr(DIES_IRAE), PYREACH])
def test_notes_arrive_once_and_the_hosts_stay(play, notes):
    ann, sam = play("Ann"), play("Sam", "Storyteller")
    ann.puppet.db.notes = notes
    assert "Copied 3 notes" in import_notes()
    assert "Copied 0 notes; 3 already here" in import_notes()
    assert ann.puppet.db.notes == notes
    columns = ("number", "category", "title", "approved_text", "pending_text")
    assert list(Note.objects.order_by("number").values_list(*columns)) == [
        (1, "Story", "Haven", "A loft.\nCold.", None),
        (2, "General", "Plan", None, "Wait."),
        (3, "Contacts", "Jace", None, JACE.replace("%r", "\n")),
    ]
    sam.types("+influence/set Ann/Contacts=1")
    assert "In force" in sam.types("+note/approve Ann/Jace")


def test_a_dry_run_lists_the_same_notes_and_keeps_none(play):
    play("Ann").puppet.db.notes = PYREACH
    *planned, summary = import_notes("--dry-run").splitlines()
    assert summary == "Would copy 3 notes; 0 already here, 0 skipped. Nothing was changed."
    assert not Note.objects.exists()
    assert not AssetDB.objects.exists()
    assert import_notes().splitlines()[:-1] == planned


def test_awkward_titles_are_made_usable(play):
    ann = play("Ann")
    titles = ["Plan", "plan", "12", "", "a=b\x1b"]
    ann.puppet.db.notes = [{"title": title, "text": f"Text {n}"} for n, title in enumerate(titles)]
    import_notes()
    for number, title in enumerate(["Plan", "plan (2)", "Note 12", "Note", "a-b"]):
        assert f"Text {number}" in ann.types(f"+note {title}")
    assert "5 already here" in import_notes()


def test_what_cannot_be_copied_is_named_and_the_rest_arrives(play):
    play("Bob").puppet.db.notes = "{broken"
    play("Ann").puppet.db.notes = [
        {"title": "Epic", "text": "x" * (limits.TEXT_LENGTH + 1)},
        {"title": "Blank", "text": None},
        7,
        {"title": "Plan", "text": "Wait."},
    ]
    output = import_notes()
    assert "Skipped Bob: something in db.notes is in neither layout." in output
    assert 'Skipped Ann, "Epic": The note is 30,001 characters long' in output
    assert "Copied 1 note; 0 already here, 4 skipped." in output


def test_a_public_note_stays_public_unless_it_is_an_asset(play):
    notes = {key: note | {"is_public": key != "3"} for key, note in DIES_IRAE.items()}
    play("Ann").puppet.db.notes = notes
    import_notes()
    assert [note.title for note in Note.objects.filter(visibility="public")] == ["Haven"]
