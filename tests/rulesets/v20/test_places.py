"""Domains, organisations and live scenes."""

import pytest

from influence.core.actor import Role
from tests.rulesets.v20.pins import pin_scene

WORLD = """
    characters:
      Ann:
        stats: {Domain: 6}
        assets:
          Crew: {type: backup, level: 1}
          Owl: {type: spy, level: 1}
      Bob:
        stats: {Territory: 2, Wits: 2, Stealth: 2, Dexterity: 3, Firearms: 2}
        assets: {Mob: {type: backup, level: 1}, Gus: {type: spy, level: 1}}
      Cy: {stats: {Wits: 1, Dexterity: 1}}
    places:
      Keep: {owners: [Ann], size: 1, countermeasures: 2, vigilance: 3}
"""


@pytest.fixture
def ann(game):
    return game.load(WORLD)["Ann"]


@pytest.fixture
def teller(game, ann):
    return game.storyteller


def post(game, name, *orders):
    for order in orders:
        game[name].does(f"+influence/add {order}")
    game[name].does("+influence/submit")
    game.play_cycle()
    for each in ("Ann", "Bob", "Cy"):
        game[each].notices()


def test_dots_pool_and_cannot_be_overspent(game, teller):
    assert "gives 6" in teller.cannot("+domain/set Keep=size 3")
    assert "has 2 dots" in teller.cannot("+domain/owner Keep/Bob=3")
    assert "Unspent: 2 dots Next dot: 10 XP" in teller.does("+domain/owner Keep/Bob=2")
    assert "0 to 3, not 4" in teller.cannot("+domain/set Keep=security 4")
    assert "about 10 to 15 blocks" in teller.does("+domain/set Keep=size 6, monitoring 0")
    assert "gives 6" in teller.cannot("+domain/owner Keep/Bob=none")
    assert "Ann (6 dots) and Bob (2 dots)" in game["Bob"].does("+domain Keep")
    teller.does("+domain/add Annex")
    assert "has 0 dots" in teller.cannot("+domain/owner Annex/Bob=1")


def test_only_storytellers_learn_who_guards_a_place(game, ann, teller):
    teller.does("+domain/add Park")
    post(game, "Ann", "Crew=secure Keep")
    assert "Ann/Crew" in teller.does("+domain Keep")
    assert "Crew" not in ann.does("+domain Keep")
    assert "without a watcher" in ann.does("+domain Keep")
    for line in ("+domain {}", "+domain/guest {}=Bob", "+influence/add Mob=secure {}"):
        owned, empty = (game["Bob"].sees(line.format(name)) for name in ("Keep", "Park"))
        assert owned.replace("Keep", "Park") == empty


def test_a_secret_place_is_missing_until_its_owner_tells_of_it(game, ann, teller):
    bob = game["Bob"]
    teller.does("+domain/set Keep=secret yes")
    assert bob.cannot("+domain Keep").replace("Keep", "Keel") == bob.cannot("+domain Keel")
    assert "Keep" not in bob.does("+domain")
    ann.does("+influence/give Keep=Bob")
    assert "You know its name, and" in bob.does("+domain Keep")


def test_a_guest_guards_only_while_welcome(game, ann, teller):
    ann.does("+domain/guest Keep=Bob")
    assert "Countermeasures" not in game["Bob"].does("+domain Keep")
    assert "no roll" in teller.cannot("+domain/scene Keep=Bob, Ann")
    post(game, "Bob", "Mob=secure Keep")
    assert "Bob/Mob" in teller.does("+domain Keep")
    ann.does("+domain/unguest Keep=Bob")
    assert "Bob/Mob" not in teller.does("+domain Keep")


def test_guests_cannot_change_between_the_deadline_and_the_roll(game, ann):
    ann.does("+domain/guest Keep=Bob")
    game.staff.does("+cycle/close")
    assert "until it is rolled" in ann.cannot("+domain/unguest Keep=Bob")


def test_only_members_know_and_screen_an_organisation(game, ann, teller):
    teller.does("+domain/found The Guild=Ann, Cy")
    assert "already called" in teller.cannot("+domain/add the guild")
    assert "The Guild Ann and Cy" in ann.does("+domain/orgs")
    assert "Cy" not in game["Bob"].does("+domain/orgs")
    assert "Only members" in game["Bob"].cannot("+influence/add Gus=counterintel The Guild")
    ann.does("+influence/add Owl=counterintel The Guild")
    teller.does("+domain/leave Guild=Ann")
    assert "Only members" in ann.cannot("+influence/submit")


@pytest.mark.parametrize(("face", "told"), [(7, True), (8, False)])
def test_an_unwatched_domain_warns_but_does_not_stop(ann, teller, monkeypatch, face, told):
    pin_scene(monkeypatch, {"Bob": [face]})
    assert "They get through" in teller.does("+domain/scene Keep=Cy, Bob")
    assert ann.notices() == ["Word reaches you that someone was prowling in Keep."] * told


def test_a_lone_spy_stops_intruders_without_a_fight(game, ann, teller, monkeypatch):
    post(game, "Ann", "Owl=monitor Keep")
    pin_scene(monkeypatch, {"Bob": [7], "Ann/Owl": [3, 2, 2, 2, 2, 2]})
    scene = teller.does("+domain/scene Keep=Bob")
    assert "at difficulty 8: 0 successes" in scene
    assert "at difficulty 3: 1 success" in scene
    assert ann.notices() == ["Owl spotted an intruder at Keep, and turned them back."]
    assert game["Bob"].notices() == []


def test_a_beaten_bodyguard_is_out_for_a_month_from_that_moment(game, ann, teller, monkeypatch):
    post(game, "Ann", "Crew=defend Ann")
    game.wait(hours=5)
    pin_scene(monkeypatch, {"Bob": [9, 9, 2, 2, 2], "Ann/Crew": [2]})
    scene = teller.does("+domain/scene Ann=Bob, Cy")
    assert "They get through" in scene
    assert "Ann/Crew is disabled" in scene
    told = " ".join(ann.notices())
    assert "Crew is out of action" in told
    assert "Bob" not in told
    assert "Ann/Crew was disabled" in game.staff.does("+cycle/log")
    assert "None stood in the way" in teller.does("+domain/scene Ann=Bob")
    game.wait(days=30, seconds=-1)
    assert "disabled" in ann.does("+assets Crew")
    game.wait(seconds=1)
    assert "State: ready" in ann.does("+assets Crew")


def test_a_squad_sent_in_is_harmed_and_named_and_its_employer_is_not(
    game, ann, teller, monkeypatch
):
    post(game, "Ann", "Crew=secure Keep")
    pin_scene(monkeypatch, {"Bob/Mob": [2], "Ann/Crew": [9]})
    scene = teller.does("+domain/scene Keep=Bob/Mob")
    assert "Bob/Mob is destroyed" in scene
    assert "Wounds" not in scene
    told = " ".join(ann.notices())
    assert "It was Mob, a squad" in told
    assert "Bob" not in told
    assert "Mob is gone for good" in " ".join(game["Bob"].notices())
    for who in ("Bob/Mob", "Bob/Gus"):
        assert "cannot go in" in teller.cannot(f"+domain/scene Keep={who}")
    assert "alone" in teller.cannot("+domain/scene Keep=Cy, Bob/Mob")


def test_several_squads_add_their_wounds_short_of_death(game, ann, teller, monkeypatch):
    ann.does("+domain/guest Keep=Bob")
    ann.does("+influence/add Crew=secure Keep lethal")
    ann.does("+influence/submit")
    post(game, "Bob", "Mob=secure Keep")
    pin_scene(monkeypatch, {"Cy": [2], "Ann/Crew": [9], "Bob/Mob": [9]})
    teller.does("+domain/scene Keep=Cy, Bob")
    assert "5 lethal wounds and 2 bashing" in game["Cy"].notices()[0]


def test_a_hired_guard_serves_in_scenes_as_long_as_any_other(game, ann, teller):
    teller.does("+influence/set Ann/Resources=3")
    ann.does("+influence/hire Vic=backup 1")
    post(game, "Ann", "Vic=secure Keep")
    assert "Vic" in teller.does("+domain Keep")
    game.play_cycle()
    assert "Vic" not in teller.does("+domain Keep")


def test_unpublished_guards_are_not_in_scenes(game, ann, teller):
    ann.does("+influence/add Crew=secure Keep")
    ann.does("+influence/submit")
    assert "Crew" not in teller.does("+domain Keep")
    game.play_cycle()
    ann.does("+influence/add Owl=monitor Keep standing")
    ann.does("+influence/submit")
    assert "Owl" not in teller.does("+domain Keep")


def test_a_storyteller_does_not_run_their_own_characters_scene(game, ann, monkeypatch):
    post(game, "Ann", "Crew=secure Keep")
    pin_scene(monkeypatch, {"Bob": [2], "Ann/Crew": [9]})
    sam = game.join("Sam", Role.STORYTELLER, account=ann.character.object_id)
    assert "another storyteller" in sam.cannot("+domain/scene Keep=Bob")
    assert "another storyteller" in sam.cannot("+domain/set Keep=vigilance 0")
    assert game["Bob"].notices() == []


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Ann=Ann, Bob", "both sides"),
        ("Keep=,", "Say who goes in"),
        ("Keep=fight +2", "Say who goes in"),
        ("Kepp=Bob", "Did you mean Keep?"),
        ("here=Bob", "part of no place"),
        ("Ann/Resources=Bob", "A scene is at a place"),
    ],
)
def test_faulty_scenes(teller, typed, why):
    assert why in teller.cannot(f"+domain/scene {typed}")
