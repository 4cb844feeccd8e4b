"""Whatever an export holds comes back whole, and whatever it leaves out is named."""

import pytest
from django.db import transaction

from influence.characters.models import Character
from influence.cli import exporting
from influence.core import limits
from influence.cycles.windows.models import Addendum, Order, Peek, PlotNote, Submission
from influence.errors import Refusal
from influence.notes.models import Note, NoteShowing
from influence.worldfile.services import export_world
from tests.forms.reading import TOWN, action
from tests.forms.sending import BROKERING, VAGUE, submit
from tests.rulesets.v20.test_import import bring_in, exported
from tests.sample import undone

__all__ = ["bring_in"]

CITY = """
characters:
  Ann: {assets: {Hal: {type: ally, level: 3, area: Underworld}}, stats: {Contacts: 1}}
  Bob: {assets: {Gus: {type: ally, level: 2, area: Media}}}
  Cy: {assets: {Kit: {type: ally, level: 2, area: Media}}}
places: {Docks: {owners: [Ann], size: 1}}
"""
# What an import makes anew: keys, dice, and who has an order in hand. Any other column must return.
MADE_ANEW = {"id", "request_id", "receipt", "given", "basis", "answer_basis", "topic", "seen"}
MADE_ANEW |= {"claimed_by_id", "claimed_at"}


def kept():
    return {
        model.__name__: sorted(
            str({column: value for column, value in row.items() if column not in MADE_ANEW})
            for row in model.objects.values()
        )
        for model in (Addendum, Note, NoteShowing, Order, Peek, PlotNote, Submission)
    }


def play(game):
    ann, teller, staff = game["Ann"], game.storyteller, game.staff
    teller.does("+cycle/alt Bob")
    for who, line in [
        (ann, "+note/add Gone=Soon."),
        (ann, "+note/add Contacts/Jace=Level: 1%rArea of Influence: Media"),
        (ann, "+note/add Plan=Wait.%r%r  Then strike."),
        (ann, "+note/add Wish=A pony."),
        (ann, "+note/delete Gone"),
        (teller, "+note/approve Ann/Jace"),
        (teller, "+note/approve Ann/Plan"),
        (teller, "+note/deny Ann/Wish=No."),
        (ann, "+note/show Plan=Cy"),
        (ann, "+note/edit Plan=Strike now."),
        (ann, "+influence/add Hal=act: Burn the records."),
        (ann, "+influence/submit"),
        (game["Cy"], "+influence/add Kit=act: Print the story."),
        (game["Cy"], "+influence/submit"),
        (teller, f"+cycle/answer Ann/Hal={'It burns. ' * 1_000}"),
        (staff, "+cycle/answer Cy/Kit=Bob is behind it."),
        (teller, "+cycle/tell Cy=A car idles outside."),
        (staff, "+cycle/news A warehouse burned."),
        (teller, "+cycle/plot Docks=Rats."),
        (staff, "+cycle/plot Cy=A spy."),
    ]:
        game.wait(minutes=7, microseconds=11)
        who.does(line)
    Submission.objects.update(remarks="Thank you.")


def test_a_game_in_mid_window_comes_back_whole(game, bring_in):
    for name in ("Ann", "Bob", "Cy"):
        game[name]
    with transaction.atomic():
        game.load(CITY)
        play(game)
        hidden = game.storyteller.cannot("+cycle/view Cy/Kit")
        text, before = exported(), kept()
        assert all(before.values())
        assert bring_in(text).changes == []
        transaction.set_rollback(True)
    game.wait(days=1)
    bring_in(text)
    assert kept() == before
    assert exported() == text
    game.storyteller.cannot("+influence/set Bob/Wits=3")
    assert game.storyteller.cannot("+cycle/view Cy/Kit") == hidden


def test_a_storytellers_second_character_stays_theirs_on_another_account(game, bring_in):
    alt = game.join("Ann", account=game.storyteller.character.object_id).character
    text = exported()
    Character.objects.filter(pk=alt.pk).update(account_id=99)
    game.storyteller.does("+influence/set Ann/Wits=2")
    bring_in(text)
    game.storyteller.cannot("+influence/set Ann/Wits=3")


def test_an_answer_for_an_order_since_rewritten_is_named_as_left_out(game):
    game.load(CITY)
    game["Ann"].does("+influence/add Hal=act: Burn the records.")
    game["Ann"].does("+influence/submit")
    game.staff.does("+cycle/answer Ann/Hal=They burn.")
    game["Ann"].does("+influence/edit 1=act: Steal the records.")
    assert len(export_world()[1]) == 1


FAULTY = action("Zed", "Tail Bo, gently.") + action("Owl", "Attack Bo")


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        (VAGUE + FAULTY, ["/pick 1=1", "/mend 2/Resource Name=Manny", "/edit 3=surveil Gina"]),
        (f"Hello!\n{FAULTY}", ["/mend 2/Action=Tail Gina"]),
        (BROKERING.format("2 dice to Law Enforcement"), ["/confirm"]),
    ],
)
def test_open_questions_and_faulty_actions_come_back_whole(game, bring_in, form, lines):
    mack, *_ = (game[name] for name in ("Mack", "Gina", "Bo", "Will Harker"))
    with undone():
        game.load(TOWN)
        mack.does(submit(form))
        text, shown = exported(), mack.does("+influence")
        assert (export_world()[1], bring_in(text).changes) == ([], [])
    bring_in(text)
    assert (exported(), mack.does("+influence")) == (text, shown)
    assert "Mack (+job" in game.storyteller.does("+cycle/queue")
    for line in lines:
        mack.does(f"+influence{line}")


@pytest.mark.parametrize(
    "entry",
    [
        "{form: {faulty: [{number: 2, words: x}, {number: 2, words: y}]}}",
        "{form: {faulty: [{number: 2, words: x, asset: Zed}]}}",
        "{assets: {Hal: {type: spy, level: 1}}}\n"
        "orders: {Ann: [{asset: Hal, action: counterintel, readings: [{action: counterintel}]}]}",
    ],
)
def test_a_file_that_contradicts_itself_about_a_form_is_refused(game, bring_in, entry):
    with pytest.raises(Refusal):
        bring_in(f"characters:\n  Ann: {entry}")


def test_an_export_of_fifteen_megabytes_comes_back(game, bring_in):
    people = [game["Ann"].character, game["Bob"].character]
    with transaction.atomic():
        Note.objects.bulk_create(
            Note(
                character=people[n % 2],
                number=n + 1,
                title=f"Diary {n}",
                key=f"diary {n}",
                approved_text="x" * limits.TEXT_LENGTH,
                written_at=game.now,
            )
            for n in range(500)
        )
        text = exported()
        transaction.set_rollback(True)
    assert len(text) > 15_000_000
    bring_in(text)
    assert Note.objects.filter(approved_text="x" * limits.TEXT_LENGTH).count() == 500


@pytest.mark.parametrize("name", ["city.yaml", "roster.csv"])
def test_an_export_that_import_would_refuse_says_so(game, tmp_path, monkeypatch, name):
    game.load(CITY)
    exporting.run(tmp_path / name, force=False)
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    with pytest.raises(Refusal, match="over the limit"):
        exporting.run(tmp_path / name, force=True)
