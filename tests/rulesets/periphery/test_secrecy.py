import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from tests.ledger.worlds import assert_alike, every_line
from tests.rulesets.periphery.conftest import STATS, approved, running, world
from tests.sample import screens

WORDS = ["A", "B", "C", "2", "A Media 1: So.", "B Media 1: So.", "2 Media 1: So.", "A with Cat"]
WORDS += [
    "Coup Media 1: So.",
    "Cuop Media 1: So.",
    "Cat Politics 1: So.",
    "Cat/Occult Media 1: So.",
]
WORDS += ["Media 1 into Occult: So.", "Occult 1: So.", "The Coup Media 1: So.", "1 1"]


@pytest.fixture(autouse=True)
def the_same_cast(game):
    for name in STATS:
        game.join(name)


def hatch_a_plot(game):
    game.staff.does("+influence/staff sphere Occult")
    game.staff.does("+influence/staff points Cat/Occult 9")
    approved(game, "Cat", "event The Coup Occult 2", "secret")
    game["Cat"].does("+influence/add share A with Bob")
    approved(game, "Cat", "attack Bob Occult 2")
    approved(game, "Cat", "utility Occult 1")


def test_a_player_cannot_tell_what_others_hold_or_plot(game):
    def play(eventful):
        game.load(world(running("Ann", "boost", "Politics", 1)))
        ann, lines = game["Ann"], [*every_line(WORDS), "+influence Cat"]
        if eventful:
            hatch_a_plot(game)
            game["Cat"].does("+influence/add attack Ann Occult 2: Never approved.")
        approved(game, "Ann", "event A Fete Media 1", "secret")
        yield screens(ann, lines)
        game.wait(days=35)
        game.tick()
        yield screens(ann, lines)

    assert "The month's upkeep" in assert_alike(game, play)["+influence/report"]


def test_an_attack_that_takes_nothing_goes_unnoticed(game):
    def play(eventful):
        game.load(world(*[running("Bob", "attack", "Media", 6, target="Ann")] * eventful))
        game.script([2] * 6, [9] * 5)
        game.wait(days=7)
        game.tick()
        yield {**screens(game["Ann"], every_line(["A"])), "notices": game["Ann"].notices()}

    assert_alike(game, play)


def test_a_victim_cannot_tell_who_attacks_or_how_hard(game):
    def play(eventful):
        name, sphere, size = ("Cat", "Labor", 2) if eventful else ("Bob", "Media", 6)
        game.load(world(running(name, "attack", sphere, size, target="Ann", aim="Media")))
        game.script([9] * size, [2] * 5)
        game.wait(days=7)
        game.tick()
        game.script(*[[2] * 3] * 20)
        yield screens(game["Ann"], every_line(WORDS))

    assert "an attack on you" in assert_alike(game, play)["+influence/report"]


@pytest.mark.parametrize(
    ("at_periphery", "at_base", "result"),
    [
        ([8, 7, 2], [10, 9, 2], "takes hold"),
        ([6, 5, 2], [8, 7, 2], "shrug it off"),
        ([6, 1, 2], [8, 1, 2], "backfires"),
    ],
)
def test_an_attacker_cannot_tell_a_base_from_a_periphery(game, at_periphery, at_base, result):
    def play(eventful):
        attack = running("Bob", "attack", "Media", 3, target="Ann")
        game.load(world(attack, points={"Ann": {"Crime": 2}} if eventful else {}))
        game.script(at_base if eventful else at_periphery, [2] * 5)
        game.wait(days=7)
        game.tick()
        yield screens(game["Bob"], every_line(WORDS))

    assert result in assert_alike(game, play)["+influence/report"]


def test_a_storyteller_cannot_tell_what_is_aimed_at_their_own_character(game):
    sam = game.join("Sam", Role.STAFF, account=900)
    characters.remember_role(game["Ann"].character.pk, Role.STAFF, 900)
    words = ["", "Bob/1", "Bob/2", "Bob/1 complex", "attack fails", "Bob's to Cat", "Ann/Media 9"]

    def play(eventful):
        game.load(world())
        if eventful:
            approved(game, "Bob", "attack Ann Media 2")
            game["Cat"].does("+influence/add attack Ann Labor 1: Still waiting.")
        approved(game, "Bob", "boost 1 Media 1")
        lines = [*every_line(words, for_staff=True), "+influence Bob", "+influence Cat"]
        yield screens(sam, lines)

    assert "Boost The Harbor Bill" in assert_alike(game, play)["+influence Bob"]


def test_a_storyteller_whose_character_joins_an_event_loses_sight_of_its_frames(game):
    game.load(world())
    sam = game.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(game["Bob"].character.pk, Role.STORYTELLER, 900)
    game["Ann"].does("+influence/add boost 1 Media 2: It means jobs.")
    assert "Ann" in sam.does("+cycle/queue")
    approved(game, "Bob", "block 1 Media 2")
    assert "Ann" not in sam.does("+cycle/queue")
