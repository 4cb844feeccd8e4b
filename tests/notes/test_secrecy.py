import pytest
from django.db import transaction

from influence.core import limits
from influence.core.actor import Role
from influence.notes.models import Note

READS = ["", "/decompile", "/diff", "/delete", "/shown"]
WRITES = ["/edit", "/append", "/move", "/show"]


def transcript(person, lines):
    """What the person would see, leaving the game as it was."""
    with transaction.atomic():
        seen = [person.sees(line) for line in lines], person.notices()
        transaction.set_rollback(True)
    return seen


def probes(*names):
    return [
        *(f"+note{switch} {name}" for name in names for switch in READS),
        *(f"+note{switch} {name}=Gina" for name in names for switch in WRITES),
    ]


@pytest.mark.parametrize("role", [Role.PLAYER, Role.STORYTELLER])
def test_a_staff_only_note_is_as_good_as_missing_to_its_owner(game, role, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_PER_CHARACTER", 3)
    mack, _ = game.join("Mack", role), game["Gina"]
    mack.does("+note/add Plan=Wait.")
    lines = [
        "+notes",
        *probes("Watched", "Wat", "Wached", "S1", "2", "Mack/Watched", "me/S1", "Secrets"),
        "+note/pending",
        "+note/reveal Mack/S1",
        "+note/approve Mack/S1",
        "+note/add SECRETS/Watched=Mine.",
        "+note/paste Hunted",
        "+note/set S1=Mine.",
        "+note/set Hunted=Mine.",
        "+note/add Fourth=One too many.",
        "+notes",
    ]
    before = transcript(mack, lines)
    game.staff.does("+note/staffnote Mack/Secrets/Watched=By the Sheriff.")
    game.staff.does("+note/staffnote Mack/Hunted=Since May.")
    game.staff.does("+note/staffnote Mack/Plan=It will fail.")
    game.staff.does("+note/append Mack/Watched=And the Scourge.")
    game.staff.does("+note/move Mack/Hunted=Threats")
    assert transcript(mack, lines) == before


def test_a_player_learns_nothing_of_anothers_notes(game):
    mack, gina = game["Mack"], game["Gina"]
    lines = [
        *probes("Gina", "Gina/Plan", "Gina/*", "Gina/1", "Gina/Gear"),
        *(f"+note/{switch} Gina/Plan" for switch in ("approve", "unapprove", "hide", "pending")),
        "+note/deny Gina/Plan=No.",
        "+note/staffnote Gina/Plan=x",
        "+note Gina=Plan",
        "+note/add Gina/Plan=x",
    ]
    before = transcript(mack, lines)
    gina.does("+note/add Gear/Plan=Burn the docks.")
    assert transcript(mack, lines) == before


def test_a_secret_is_never_written_into_the_players_note_by_mistake(game, mack):
    game.staff.does("+note/staffnote Mack/Plan=It will fail.")
    for switch in ("edit", "append", "set"):
        assert "Mack/1 or Mack/S1" in game.staff.cannot(f"+note/{switch} Mack/Plan=Secret.")
        assert "Only storytellers can see it" in game.staff.does(f"+note/{switch} Mack/S1=Secret.")
    game.staff.cannot("+note/add Mack/S1=Secret.")
    game.staff.cannot("+note/set Mack/S2=Secret.")
    assert "cannot be shown" in game.staff.cannot("+note/show Mack/S1=Mack")
    assert not Note.objects.filter(staff_only=False, pending_text__contains="Secret").exists()
    assert mack.notices() == []


def test_staff_only_notes_stay_out_of_approval(game, mack):
    game.staff.does("+note/staffnote Mack/Plan=It will fail.")
    assert "need no approval" in game.staff.cannot("+note/approve Mack/S1")
    assert "Wait a week." in game.staff.does("+note/approve Mack/Plan")
    assert "No notes await" in game.staff.does("+note/pending")


def test_hiding_and_revealing(game, mack):
    game.staff.does("+note/dark Mack/Haven")
    assert "You have no note" in mack.cannot("+note Haven")
    assert mack.notices() == []
    mack.does("+note/add Haven=Another.")
    assert "Delete one of them first" in game.staff.cannot("+note/!dark Mack/S1")
    mack.does("+note/delete Haven")
    game.staff.does("+note/reveal Mack/Haven")
    assert "A cellar." in mack.does("+note Haven")


def test_a_decompiled_staff_note_is_restored_as_one(game, mack):
    game.staff.does("+note/staffnote Mack/Watched=By the Sheriff.")
    line = game.staff.sees("+note/decompile Mack/Watched")
    game.staff.does("+note/delete Mack/Watched")
    assert "Only storytellers can see it" in game.staff.does(line)
