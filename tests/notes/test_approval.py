import pytest

from influence.audit.models import AuditEntry
from influence.notes.models import Note
from influence.notes.screens import diffs
from influence.notes.services import approval
from influence.text.layout import as_text
from influence.text.screens import Screen


def in_force(title):
    return Note.objects.get(title=title).approved_text


def test_storytellers_hear_once_of_a_waiting_note(game, mack):
    mack.does("+note/add Car=A Buick.")
    mack.does("+note/append Car=Grey.")
    [notice] = game.storyteller.notices()
    assert "+note Mack/3" in notice


def test_the_queue_is_oldest_first_and_tells_edits_from_new_notes(game, mack):
    game.wait(hours=2)
    mack.does("+note/edit Haven=A loft.")
    queue = game.storyteller.does("+note/pending")
    assert "Mack Plan General New 2 hours Mack Haven General Edit" in queue
    game["Gina"].does("+note/add Den=x")
    assert "Plan" not in game.storyteller.does("+note/pending Gina")


def test_the_approved_text_stays_in_force_until_the_edit_is_approved(game, mack):
    assert "stays in force" in mack.does("+note/edit Haven=A cellar. It has two doors.")
    assert in_force("Haven") == "A cellar. It has one door."
    change = "Was: > It has one door. Now: > It has two doors."
    assert change in game.storyteller.does("+note/diff Mack/Haven")
    game.storyteller.does("+note/approve Mack=Haven")
    assert in_force("Haven") == "A cellar. It has two doors."
    assert mack.notices() == ['Storyteller approved your note "Haven".']


def test_editing_back_to_the_approved_text_withdraws_the_edit(game, mack):
    mack.does("+note/edit Haven=A loft.")
    mack.does("+note/edit Haven=A cellar. It has one door.")
    assert "Haven" not in game.storyteller.does("+note/pending")


@pytest.mark.parametrize("approve", ["Mack/Plan", "Mack/*", "all"])
@pytest.mark.parametrize(
    "swap",
    [
        ["+note/edit Plan=I own a tank."],
        ["+note/append Plan=I own a tank."],
        ["+note/delete Plan", "+note/add Plan=I own a tank."],
    ],
)
def test_text_swapped_after_reading_is_shown_instead_of_approved(game, mack, swap, approve):
    game.storyteller.does("+note Mack/Plan")
    for line in swap:
        mack.does(line)
    refusal = game.storyteller.cannot(f"+note/approve {approve}")
    assert "changed since you read it" in refusal
    assert "I own a tank." in refusal
    assert in_force("Plan") is None
    game.storyteller.does(f"+note/approve {approve}")
    assert "tank" in in_force("Plan")


def test_being_shown_a_note_counts_as_reading_it(game, mack):
    mack.does("+note/show Plan=Storyteller")
    mack.does("+note/edit Plan=I own a tank.")
    assert "changed since" in game.storyteller.cannot("+note/approve Mack/Plan")


def test_approving_unread_text_shows_it(game, mack):
    assert "> Wait a week." in game.storyteller.does("+note/approve Mack/Plan")


def test_a_list_carries_its_character_along_and_skips_only_what_fails(game, mack):
    mack.does("+note/add Car=A Buick.")
    game["Gina"].does("+note/add Den=A den.")
    said = game.storyteller.does("+note/approve Mack/Plan, Haven, Car, Gina/Den")
    assert "Not approved: Mack/Haven." in said
    assert not Note.objects.filter(approved_text=None).exists()


def test_a_title_with_a_comma_is_one_note(game, mack):
    mack.does("+note/add Plan, revised=Go now.")
    game.storyteller.does("+note/approve Mack/Plan, revised")
    assert (in_force("Plan, revised"), in_force("Plan")) == ("Go now.", None)


def test_a_whole_title_is_enough_when_one_waiting_note_has_it(game, mack):
    mack.does("+note/add Car=A Buick.")
    game.storyteller.cannot("+note/approve Pla", "usage")
    game.storyteller.does("+note/approve plan")
    game.storyteller.does("+note/deny Car=Which year?")
    assert in_force("Plan") == "Wait a week."
    assert Note.objects.get(title="Car").returned_reason == "Which year?"


def test_a_title_that_could_mean_two_things_approves_nothing(game, mack):
    game["Gina"].does("+note/add Plan=Strike first.")
    game["Gina"].does("+note/add Mack=I own him.")
    assert "Mack/Plan or Gina/Plan" in game.storyteller.cannot("+note/approve Plan", "usage")
    game.storyteller.cannot("+note/approve Mack", "usage")
    assert Note.objects.filter(approved_text=None).count() == 3


def test_a_title_alone_never_means_the_storytellers_own_note(game, mack):
    game.storyteller.does("+note/add Plan=Mine.")
    game.storyteller.does("+note/approve Plan")
    assert Note.objects.get(title="Plan", approved_text=None).pending_text == "Mine."


def test_unapproving_always_needs_the_owner(game, mack):
    mack.does("+note/edit Haven=A palace.")
    game.storyteller.cannot("+note/unapprove Haven", "usage")
    assert in_force("Haven") is not None


def test_a_long_queue_is_approved_in_turns(game, mack, monkeypatch):
    monkeypatch.setattr(approval, "AT_ONCE", 1)
    mack.does("+note/add Car=A Buick.")
    assert "More wait" in game.storyteller.does("+note/pending")
    assert "More notes wait" in game.storyteller.does("+note/approve all")
    assert "More notes wait" not in game.storyteller.does("+note/approve all")
    assert "None of those" in game.storyteller.cannot("+note/approve all")


def test_a_note_sent_back_keeps_its_text_and_the_reason(game, mack):
    assert "Usage" in game.storyteller.cannot("+note/deny Mack/Plan")
    game.storyteller.does("+note/reject Mack/Plan=Wait for what?")
    assert "sent back" in mack.notices()[0]
    note = mack.does("+note Plan")
    assert "Wait a week." in note
    assert "Wait for what?" in note
    assert "was sent back" in game.storyteller.cannot("+note/approve Mack/Plan")
    mack.does("+note/append Plan=For the election.")
    game.storyteller.does("+note/approve Mack/Plan")
    assert in_force("Plan") == "Wait a week.\nFor the election."


def test_sending_back_an_edit_leaves_the_approved_text(game, mack):
    mack.does("+note/edit Haven=A palace.")
    game.storyteller.does("+note/deny Mack/Haven=No.")
    assert in_force("Haven") == "A cellar. It has one door."


@pytest.mark.parametrize("switch", ["unapprove", "!approve"])
def test_unapproving_puts_a_note_back_in_the_queue(game, mack, switch):
    game.storyteller.does(f"+note/{switch} Mack/Haven")
    assert in_force("Haven") is None
    assert "Haven" in game.storyteller.does("+note/pending")
    assert "nothing to undo" in game.storyteller.cannot(f"+note/{switch} Mack/Haven")


def test_no_one_approves_their_own_while_another_storyteller_can(game):
    game.staff.is_owner = True
    game.storyteller.does("+note/add Mine=x")
    game.staff.does("+note/add Ours=x")
    assert "your own notes" in game.storyteller.cannot("+note/approve me/Mine")
    assert "your own notes" in game.staff.cannot("+note/approve me/Ours")
    assert "Mine" not in game.storyteller.does("+note/pending")
    game.staff.does("+note/approve all")
    assert (in_force("Ours"), in_force("Mine")) == (None, "x")


def test_approvals_and_reads_of_others_notes_are_logged(game, mack):
    mack.does("+note Plan")
    game.staff.does("+note Mack/Plan")
    game.staff.does("+note/deny Mack/Plan=No.")
    assert list(AuditEntry.objects.order_by("pk").values_list("author_name", "kind", "text")) == [
        ("Storyteller", "approval", 'approved Mack\'s note "Haven"'),
        ("Staff", "read", 'read Mack\'s note "Plan"'),
        ("Staff", "approval", 'sent back Mack\'s note "Plan"'),
    ]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("One", "One\nTwo", "Added: > Two"),
        ("One. Two. Three.", "One. Three.", "Removed: > Two."),
        ("A\nB\nC", "X\nB\nY", "Was: > A Now: > X Was: > C Now: > Y"),
        ("A\nB", "A\n\n  B", "Only the spacing differs."),
        ("A\n" * 5000 + "B", "A\n" * 5000 + "C", "Was: > B Now: > C"),
    ],
    ids=range(5),
)
def test_a_diff_holds_only_what_changed(old, new, shown):
    assert " ".join(as_text(Screen(diffs.changes(old, new))).split()) == shown
