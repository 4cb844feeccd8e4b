import pytest


@pytest.fixture
def talk(game):
    game["Ann"].does("+request Rent=Is it due?")
    game.storyteller.does("+job/discuss 1=She is broke.")
    game.storyteller.does("+job/reply 1=Bob is your landlord.")
    game["Ann"].notices()
    return game


@pytest.mark.parametrize("had_read", [False, True])
def test_a_reply_is_withdrawn_once_and_storytellers_keep_the_words(talk, had_read):
    if had_read:
        talk["Ann"].does("+myjob 1")
    assert ("read by Ann" in talk.storyteller.does("+job/retract 1")) == had_read
    talk.storyteller.cannot("+job/retract 1", "not-found")
    assert len(talk["Ann"].notices()) == had_read
    assert "landlord" not in talk["Ann"].does("+myjob 1")
    assert "Rent" not in talk["Ann"].does("+myjobs/search landlord")
    assert "landlord" in talk.staff.does("+job 1") and "broke" in talk.staff.does("+job 1")


def test_an_earlier_entry_was_read_though_a_later_one_was_not(talk):
    talk["Ann"].does("+myjob 1")
    talk.staff.does("+job/reply 1=Pay up.")
    assert "read by Ann" in talk.staff.does("+job/retract 1=#1=It is Cat.")
    assert "No one had read" in talk.staff.does("+job/retract 1=Pay soon.")
    shown = talk["Ann"].does("+myjob 1")
    assert "#1 Storyteller replied (since reworded): > It is Cat." in shown


def test_a_player_takes_back_only_their_own_words_and_never_a_roll(talk):
    ann = talk["Ann"]
    ann.cannot("+myjob/retract 1=1", "forbidden")
    assert ann.cannot("+myjob/retract 1=p1") == ann.cannot("+myjob/retract 1=p7")
    ann.does("+roll 3=job 1")
    for person in (ann, talk.staff):
        person.cannot("+myjob/retract 1=2", "not-found")
    ann.does("+myjob/add 1=Oops.")
    ann.does("+myjob/retract 1")
    assert "Oops" not in ann.does("+myjob 1")


def test_a_remark_is_shown_to_the_player_once(talk):
    talk.storyteller.does("+job/discuss 1=It is due Friday.")
    talk.storyteller.does("+job/share 1")
    talk.storyteller.cannot("+job/share 1", "not-found")
    shown = talk["Ann"].does("+myjob 1")
    assert "Friday" in shown and "broke" not in shown
    talk.staff.does("+job/share 1=p1")
    assert "remark by Storyteller" in talk["Ann"].does("+myjob 1")


@pytest.mark.parametrize("owner", ["Ann", "Bob"])
def test_merging_shows_no_one_anything_new(talk, owner):
    talk[owner].does("+request Flat=What of the flat?")
    talk.staff.cannot("+job/merge 1=1")
    talk.staff.does("+job/merge 1=2")
    talk.staff.cannot("+job/merge 1=2")
    shown = talk[owner].does("+myjob 2")
    assert ("Is it due?" in shown) == ("landlord" in shown) == (owner == "Ann")
    assert "broke" not in shown
    assert "landlord" in talk.staff.does("+job 2")
    assert "Closed" in talk["Ann"].does("+myjob 1")
