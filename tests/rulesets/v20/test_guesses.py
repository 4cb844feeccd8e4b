"""What a new player types before reading the manual."""

import pytest

TOWN = """
characters:
  Ann:
    stats: {Influence: 2}
    areas: [Underworld]
    knows: [Bob/The Bayou Club, Bob/Resources, Cat/Resources, Cat/The Flock]
    assets:
      Hal: {type: ally, level: 3, area: Underworld, expertise: [Gangs]}
      Wren: {type: spy, level: 2}
      Mob: {type: backup, level: 2}
  Bob:
    stats: {Resources: 2}
    assets: {The Bayou Club: {type: spy, level: 4}}
  Cat:
    stats: {Resources: 2}
    assets: {The Flock: {type: spy, level: 1}}
places:
  Docks: {owners: [Ann]}
  Vault: {owners: [Bob], secret: true}
"""


@pytest.fixture
def ann(game):
    return game.load(TOWN)["Ann"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Hal=cripple 1", "cripples Bob/The Bayou Club"),
        ("Hal=cripple bob/bayou", "cripples Bob/The Bayou Club"),
        ("Hal=cripple cat resources", "cripples Cat/Resources"),
        ("Wren=guard me", "counterintel for Ann"),
        ("Wren=protect Bob", "counterintel for Bob"),
        ("Wren=guard the Docks", "monitors Docks"),
    ],
)
def test_loose_wordings_that_can_mean_only_one_thing(ann, typed, read):
    assert read in ann.does(f"+influence/add {typed}")


def test_a_near_miss_in_the_dossier_names_what_is_there(ann):
    assert "Bob/Resources or Cat/Resources" in ann.cannot("+influence/add Hal=cripple resources")
    assert "Did you mean Cat/The Flock?" in ann.cannot("+influence/add Hal=cripple flok")


def test_naming_a_targets_owner_raises_no_question(ann):
    assert "not aimed" not in ann.does("+influence/add Hal=cripple #1: Make Bob pay.")
    assert "names Cat" in ann.does("+influence/edit 1=: Make Cat pay.")


def test_the_odds_of_a_strike_count_the_target_that_the_dossier_describes(ann):
    ann.does("+influence/add Mob=attack bayou")
    assert ann.does("+influence/odds 1") == ann.does("+influence/odds 1 vs spy 4")
    assert "can disable or destroy Mob" in ann.does("+influence/odds 1")
    ann.does("+influence/edit 1=attack Bob")
    assert "will roll against this" in ann.does("+influence/odds 1")


@pytest.mark.parametrize(("words", "stands"), [("Make", True), ("Do not make", False)])
def test_a_form_can_ask_in_words_for_a_guard_to_stand(ann, words, stands):
    form = f"Resource Name: Wren%rAction: Watch my back. {words} this standing."
    assert ("(standing)" in ann.does(f"+influence/submit {form}")) == stands


def test_digging_for_a_payroll_is_an_uncover(ann):
    form = "+influence/submit Resource Name: Hal%rAction: Dig into Bob"
    assert "uncovers the assets of Bob" in ann.does(f"{form} and learn who is on his payroll.")


def test_the_list_of_targets_is_only_what_is_public(ann):
    assert "Characters: Ann, Bob, Cat Places: Docks Organisations: None" in ann.does(
        "+influence/targets"
    )


def test_someone_with_no_ratings_is_told_to_ask(ann, game):
    assert "+request" in game["Dot"].does("+influence")
    assert "+request" in game["Dot"].cannot("+influence/areas Media")


def test_remove_all(ann):
    for order in ("Wren=guard me", "Mob=guard me"):
        ann.does(f"+influence/add {order}")
    assert "1. Wren" in ann.does("+influence/remove all")
    assert "None yet" in ann.does("+influence")


def test_a_storyteller_sees_how_a_waiting_note_is_read(ann, game):
    ann.does("+note/edit Wren=Level: 2%rRole: A night porter.")
    assert "Read as:" in game.storyteller.does("+note Ann/Wren")
    ann.does("+note/edit Wren=Level: 9")
    assert "cannot be approved" in game.storyteller.does("+note Ann/Wren")
