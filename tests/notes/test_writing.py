import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from influence.core import limits
from influence.notes.models import Note
from influence.text.escapes import as_typed, printable
from influence.text.screens import Quote


def quotes(screen):
    return [block.text for block in screen.blocks if isinstance(block, Quote)]


@pytest.mark.parametrize(
    "line",
    [
        "+note/add Car=A Buick.",
        "+notes/create Car=A Buick.",
        "+NOTE/ADD  Car = A Buick.",
        "+note Car=A Buick.",
        "+note/set Car=A Buick.",
        "+note Car/general=A Buick.",
        "+note/add me/Car=A Buick.",
    ],
)
def test_every_way_to_write_says_how_it_was_read(game, line):
    assert 'your note 1, "Car", in General. It awaits approval' in game["Mack"].does(line)
    assert quotes(game["Mack"].screen("+note car")) == ["A Buick."]


@pytest.mark.parametrize("name", ["Haven", "hav", "2", "#2", "General/Haven", "Mack/Haven"])
def test_every_way_to_name_a_note(mack, name):
    assert "A cellar." in mack.does(f"+note {name}")


def test_a_miss_suggests_the_nearest_title(mack):
    assert 'You have no note "Havn". Did you mean Haven?' in mack.cannot("+note Havn")


def test_a_straight_apostrophe_finds_a_curly_one(game):
    game["Mack"].does("+note/add Zoë’s café=Open late.")
    assert "Open late." in game["Mack"].does("+note Zoë's café")
    assert "Open late." in game["Mack"].does("+note zoe's cafe")


def test_categories_keep_their_first_spelling_and_can_be_listed(mack):
    mack.does("+note/add Gear/Car=A Buick.")
    assert '"Gun/knife", in Gear' in mack.does("+note/add GEAR/Gun/knife=In the glovebox.")
    gear = mack.does("+notes gear")
    assert "Car" in gear
    assert "Haven" not in gear
    assert "glovebox" in mack.does("+note Gun/knife")


def test_add_never_overwrites_even_from_another_category(mack):
    assert "+note/edit Plan=" in mack.cannot("+note/add Gear/PLAN=Other.")
    assert "already a note" in mack.cannot("+note/set Gear/Plan=Other.")
    assert quotes(mack.screen("+note Plan")) == ["Wait a week."]


def test_set_shows_the_draft_that_it_replaces(mack):
    assert quotes(mack.screen("+note/set Plan=Go now.")) == ["Wait a week."]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("+note/add    =x", "The title is blank"),
        (f"+note/add {'t' * 300}=x", "300 characters long, and the limit is 120"),
        ("+note/add One%rTwo=x", "line break"),
        ("+note/add 12=x", "cannot be a title"),
        ("+note/add *=x", "cannot be a title"),
        ("+note/add /Car=x", "The category is blank"),
        ("+note/add Car", "Usage: +note/add"),
        ("+note/add Car=" + "x" * 30_001, "the limit is 30,000"),
        ("+note/paste " + "t" * 300, "the limit is 120"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_is_refused_with_its_reason(game, line, reason):
    assert reason in game["Mack"].cannot(line)
    assert not Note.objects.exists()


def test_the_number_of_notes_is_limited(mack, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_PER_CHARACTER", 2)
    assert "can have 2 notes" in mack.cannot("+note/add Third=x")
    mack.does("+note/edit Plan=Editing still works.")


def test_append_adds_a_line_and_respects_the_limit(mack):
    mack.does("+note/append Plan=Then go.")
    assert "the limit is 30,000" in mack.cannot("+note/append Plan=" + "x" * 29_990)
    assert quotes(mack.screen("+note Plan")) == ["Wait a week.\nThen go."]


def test_a_paste_keeps_its_lines_and_warns_before_replacing(mack):
    assert '"History", in Past' in mack.pastes("+note/paste Past/History", "One\n\n  a=b\n+quit")
    assert quotes(mack.screen("+note History")) == ["One\n\n  a=b\n+quit"]
    assert 'replace that of "History"' in mack.does("+note/paste History")


def test_deleting_shows_the_text_and_leaves_other_numbers_alone(mack):
    assert "Wait a week." in mack.does("+note/del Plan")
    assert "no note" in mack.cannot("+note/delete 1")
    assert "A cellar." in mack.does("+note 2")


def test_only_a_storyteller_deletes_an_approved_note(game, mack):
    assert "only a storyteller" in mack.cannot("+note/delete Haven")
    game.storyteller.does("+note/delete Mack=Haven")
    assert mack.notices() == ['Storyteller deleted your note "Haven".']
    mack.cannot("+note Haven")


def test_moving_keeps_approval(mack):
    assert "in Places. Its approved text is in force" in mack.does("+note/move Haven=Places")


def test_a_storyteller_writes_on_any_character(game, mack):
    teller = game.storyteller
    assert 'Mack\'s note 3, "Debt", in Boons' in teller.does("+note/add Mack/Boons/Debt=Owed.")
    teller.does("+note/edit mac/Debt=Owed twice.")
    assert "Owed twice." in mack.does("+note Debt")
    assert "Owed twice." in teller.does("+note Mack=Debt")
    assert "Debt" in teller.does("+note Mack/*")
    assert "Haven" not in teller.does("+note Mack/Boons")


def test_a_storytellers_typo_does_not_become_a_category(game, mack):
    assert "Did you mean Mack?" in game.storyteller.cannot("+note/add Mak/Debt=Owed.")
    assert "your note 1" in game.storyteller.does("+note/add me/Plots/Barge=Sinks.")
    assert "your note 2" in game.storyteller.does("+note/add Plots/Bridge=Burns.")


def test_escapes_follow_one_rule(game):
    game["Mack"].does("+note/add Plan=One%rTwo%R%tThree, 100%%")
    assert quotes(game["Mack"].screen("+note Plan")) == ["One\nTwo\n\tThree, 100%"]
    line = game["Mack"].sees("+note/decompile Plan")
    assert line == "+note/set General/Plan=One%rTwo%r%tThree, 100%%"


@pytest.mark.parametrize("author", ["Mack", "Storyteller"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(text=st.text(st.characters() | st.sampled_from("%rRt=/|{}$\n\t ")))
@example(text='Pay {name} $You() $"500" { %%r 100%')
def test_any_text_survives_a_note_and_its_decompiled_line(game, author, text):
    text, person = printable(f"<{text}>"), game[author]
    with transaction.atomic():
        person.does(f"+note/add me/Odd 100%%/A/B={as_typed(text)}")
        line = printable(person.screen("+note/decompile A/B").blocks[0].text)
        person.does("+note/delete A/B")
        person.does(line)
        assert quotes(person.screen("+note Odd 100%%/A/B")) == [text]
        transaction.set_rollback(True)


def test_a_title_that_looks_like_a_command_is_addressed_by_number(game):
    game["Mack"].does("+note/add My +roll=Lucky.")
    assert "+note/approve Mack/1," in game.storyteller.does("+note Mack/My +roll")
