"""The game's own notes as assets, against a relay played by hand."""

from dataclasses import replace

import pytest

from influence.bot import wire
from influence.notes.models import Note
from influence.notices.models import Notice
from influence.rulesets.v20.models import AssetDB
from tests.bot.relay import GINA, WIZARD

WREN = wire.Note(GINA, "_NOTE~SPIES~WREN", "Wizard", "SPIES", "WREN", "Level: 2")


@pytest.fixture
def writes(relay):
    """Replaces all of Gina's notes, and returns her spies that are in force, with their keys."""

    def writes(*notes):
        relay.notes[GINA] = notes
        relay.connect()
        spies = AssetDB.objects.filter(db_status=AssetDB.APPROVED, db_owner__name="Gina")
        return {spy.db_key: (spy.db_level, spy.pk) for spy in spies if spy.db_key != "Shade"}

    return writes


@pytest.mark.parametrize(
    ("category", "title", "text"),
    [
        ("SPY", "WREN", "Level: 2"),
        ("GENERAL", "SPY_-_WREN", "Level: 2"),
        ("SPIES", "Spy: Wren", "Level: 2%rA quiet one."),
        ("INFLUENCE", "WREN", "Wren is a level 2 spy."),
    ],
)
def test_a_note_is_an_asset_by_its_category_title_or_text(writes, category, title, text):
    assert writes(replace(WREN, category=category, title=title, text=text))["Wren"][0] == 2


def test_it_counts_only_while_the_game_approves_it(writes):
    assert writes(replace(WREN, approver="")) == {}
    assert "Wren" in writes(WREN)
    assert writes(replace(WREN, approver="", text="Level: 3")) == {}
    assert writes(replace(WREN, text="Level: 3"))["Wren"][0] == 3


def test_an_asset_outlasts_a_renaming_and_returns_with_its_note(writes):
    first = writes(WREN)["Wren"]
    robin = replace(WREN, key="_NOTE~SPIES~ROBIN", title="ROBIN")
    assert writes(robin) == {"Robin": first}
    assert writes() == {}
    assert writes(robin) == {"Robin": first}
    assert Note.objects.exclude(source="").count() == 1


def test_a_note_past_the_sheet_is_told_once_and_counts_when_the_sheet_rises(relay, writes):
    relay.players[WIZARD] = replace(relay.players[WIZARD], online=False)
    for _ in range(2):
        assert writes(replace(WREN, text="Level: 5")) == {}
    assert Notice.objects.filter(kind="desk", character__name="Wizard").count() == 1
    relay.stats[GINA] = {"Spies": 5}
    assert writes(replace(WREN, text="Level: 5"))["Wren"][0] == 5


def test_many_notes_come_in_pages_and_only_assets_are_stored(writes):
    diary = [replace(WREN, key=f"D{n}", category="DIARY", text="Rain.") for n in range(60)]
    assert "Wren" in writes(*diary, WREN)
    assert not Note.objects.filter(approved_text="Rain.").exists()


def test_an_answer_that_lacks_a_note_deletes_nothing(relay, writes, monkeypatch):
    before = writes(WREN)
    monkeypatch.setattr(relay, "_notes", lambda rest: [wire.Noted()])
    assert writes(replace(WREN, text="Level: 1")) == before


def test_an_approved_original_takes_the_place_of_our_own_note(writes):
    shade = AssetDB.objects.get(db_key="Shade")
    original = replace(WREN, title="SHADE", text="Level: 3")
    writes(replace(original, approver=""))
    assert AssetDB.objects.get(db_key="Shade").db_level == 4
    writes(original)
    assert AssetDB.objects.values_list("pk", "db_level").get(db_key="Shade") == (shade.pk, 3)


def test_copies_become_ours_when_the_games_notes_are_no_longer_read(relay, writes):
    writes(WREN)
    relay.types(GINA, "+note/edit Wren=Level: 1")
    assert Note.objects.get(title="Wren").pending_text is None
    relay.bot.options, relay.notes = replace(relay.bot.options, notes="none"), {}
    relay.connect()
    relay.types(GINA, "+note/edit Wren=Level: 1")
    assert Note.objects.get(title="Wren").pending_text == "Level: 1"
