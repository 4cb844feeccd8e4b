"""Moving and renaming notes, and public and private ones."""

import pytest

from influence.cycles.windows.models import Order
from influence.notes.models import Note
from influence.rulesets.v20.models import AssetDB

WORLD = """
characters:
  Ann:
    stats: {Spies: 2, Contacts: 1, Backup: 1}
    assets: {Owl: {type: spy, level: 2}, Crew: {type: backup, level: 1}}
  Bo: {}
"""


@pytest.fixture
def ann(game):
    return game.load(WORLD)["Ann"]


def living():
    rows = AssetDB.objects.exclude(db_status=AssetDB.GONE)
    return dict(rows.values_list("db_key", "db_kind"))


@pytest.mark.parametrize("title", ["Debts 3/14", "Meeting w/ Bo", "Fight and/or flee"])
def test_a_slash_can_be_part_of_a_title(game, ann, title):
    for writer in (ann, game.storyteller):
        writer.does(f"+note/add {title}=Some words.")
        assert "Some words." in writer.does(f"+note {title}")
    assert Note.objects.filter(category="General", title=title).count() == 2


def test_a_misfiled_note_can_be_moved_from_kind_to_kind(game, ann):
    ann.does("+note/add Sal=A one dot contact in the police.")
    for category, kind in (("Spies", "spy"), ("General", None), ("Contacts", "contact")):
        ann.does(f"+note/move Sal={category}")
        assert living().get("Sal") == kind
    game.storyteller.does("+note/approve Ann/Sal")
    ann.cannot("+note/move Sal=General", "forbidden")
    game.storyteller.does("+note/move Ann/Sal=General")
    assert "Sal" not in living()
    assert Note.objects.get(title="Sal").approved_text is None


def test_a_renamed_asset_keeps_its_approval_and_its_order(ann):
    ann.does("+influence/add Owl=surveil Bo")
    ann.cannot("+note/rename Owl=Crew")
    ann.cannot("+note/rename Owl=Resources")
    ann.does("+note/rename Owl=Hawk")
    assert AssetDB.objects.get(db_key="Hawk").db_status == AssetDB.APPROVED
    assert Order.objects.get().asset_name == "Hawk"
    assert "Hawk surveils Bo" in ann.does("+influence")


def test_a_new_title_neither_forges_an_approval_nor_hides_a_swapped_text(game, ann):
    ann.does("+note/add Gift=A watch.")
    game.storyteller.does("+note Ann/Gift")
    ann.does("+note/edit Gift=A tank.")
    ann.does("+note/rename Gift=Present")
    game.storyteller.sees("+note/approve Ann/Present")
    assert Note.objects.get(title="Present").approved_text is None
    game.storyteller.does("+note/approve Ann/Present")
    ann.cannot("+note/rename Present=From the Prince", "forbidden")


def test_a_raised_rating_prompts_its_owner(game, ann):
    game.storyteller.does("+influence/set Ann=Backup 3, Contacts 2, Spies 2")
    (notice,) = ann.notices()
    assert "Crew can now be level 3" in notice
    assert "Contacts/<name>=Level: 2" in notice
    assert "Spies/" not in notice
    assert "Crew could be level 3" in ann.does("+assets")


def test_others_read_only_a_public_note_and_never_its_waiting_edit(game, ann):
    bo = game["Bo"]
    lines = ("+note Ann/Fame", "+note Ann", "+note/public")
    before = [bo.sees(line) for line in lines]
    ann.does("+note/add Fame=A singer.")
    assert [bo.sees(line) for line in lines] == before
    ann.does("+note/public Fame")
    assert "A singer." in bo.does("+note Ann/Fame")
    game.storyteller.does("+note/approve Ann/Fame")
    ann.does("+note/edit Fame=A spy.")
    assert "A singer." in bo.does("+note Ann/Fame")
    assert "A spy." not in bo.does("+note Ann/Fame")
    assert "Owl" not in bo.does("+note Ann")
    ann.does("+note/private Fame")
    assert [bo.sees(line) for line in lines] == before
    ann.cannot("+note/public Owl")


def test_a_private_note_asks_for_no_approval_until_it_is_submitted(game, ann):
    staff = game.storyteller
    staff.notices()
    ann.does("+note/private Diary=Monday.")
    ann.does("+note/append Diary=Tuesday.")
    assert staff.notices() == []
    assert "Diary" not in staff.does("+note/pending")
    staff.sees("+note/approve Ann/Diary")
    assert Note.objects.get(title="Diary").approved_text is None
    ann.does("+note/submit Diary")
    assert len(staff.notices()) == 1
    staff.does("+note/approve Ann/Diary")
    assert Note.objects.get(title="Diary").approved_text == "Monday.\nTuesday."


def test_a_world_file_gives_a_notes_visibility(game):
    notes = "{Fame: {text: Sings., visibility: public}, Diary: {pending: Hm., visibility: private}}"
    game.load(f"characters:\n  Ann: {{notes: {notes}}}\n")
    assert set(Note.objects.values_list("title", "visibility", "pending_since")) == {
        ("Fame", "public", None),
        ("Diary", "private", None),
    }


def test_a_bucket_works_as_a_switch(ann):
    assert "BUILD" in ann.does("+request/build Flat=Two rooms.")
