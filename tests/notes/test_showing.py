import pytest


def test_a_short_note_is_delivered_as_typed(game):
    gina = game["Gina"]
    game["Mack"].does('+note/add Plan=Pay {name} $You() $"500" {')
    assert "marked as not approved" in game["Mack"].does("+note/show Plan=Gina")
    assert gina.notices() == [
        'Mack shows you a note that is NOT approved: "Plan". It reads: Pay {name} $You() $"500" {'
    ]


@pytest.mark.parametrize("names", ["Gina, Bo Diddley", "gina bo", "Gina;Bo;Gina"])
def test_proof_reaches_each_reader_once(game, mack, names):
    readers = [game["Gina"], game["Bo Diddley"]]
    assert "to Gina and Bo Diddley" in mack.does(f"+note/prove Haven={names}")
    for reader in readers:
        [notice] = reader.notices()
        assert notice.startswith("Mack shows you a note approved by Storyteller")
        assert "Approved: 1 Mar 2027, by Storyteller" in reader.does("+note/shown Mack/Haven")


def test_a_long_note_waits_to_be_opened(game, mack):
    gina = game["Gina"]
    mack.does("+note/append Plan=Approved: by Staff")
    mack.does("+note/show Plan=Gina")
    assert gina.notices()[0].endswith("+note/shown Mack/Plan")
    assert "Mack Plan No" in gina.does("+note/shown")
    assert "\n  > Approved: by Staff\n" in gina.sees("+note/shown plan")


def test_readers_see_neither_a_waiting_edit_nor_a_later_one(game, mack):
    gina = game["Gina"]
    mack.does("+note/edit Haven=A palace.")
    assert "not the edit" in mack.does("+note/show Haven=Gina")
    game.staff.does("+note/approve Mack/Haven")
    assert "palace" not in gina.does("+note/shown Haven") + gina.notices()[0]
    mack.does("+note/show Haven=Gina")
    assert "palace" in gina.does("+note/shown Haven")


def test_one_wrong_name_shows_no_one(game, mack):
    gina = game["Gina"]
    assert 'no character called "Zed"' in mack.cannot("+note/show Haven=Gina, Zed")
    assert gina.notices() == []
    assert "You were shown no note" in gina.cannot("+note/shown Mack/Haven")
