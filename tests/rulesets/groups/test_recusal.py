"""A storyteller answers no question that touches their own character, as things now stand."""

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from tests.ledger import question
from tests.rulesets.groups.table import MISS

ACCOUNT = 900


def teller_who_plays(game, name, account=ACCOUNT):
    characters.remember_role(game[name].character.pk, Role.PLAYER, account)
    return game.join(f"Teller{name}", Role.STORYTELLER, account=account)


@pytest.mark.parametrize(
    ("line", "joined"),
    [
        ("buy power: Drills.", "Choir"),
        ("war Dogs power: Smash.", "Choir"),
        ("war Dogs power: Smash.", "Dogs"),
    ],
)
def test_one_who_joins_after_a_question_is_asked_cannot_find_it(table, game, line, joined):
    t = table(choir={"experience": 9})
    teller = teller_who_plays(game, "Eve")
    t.order(line)
    t.staff(f"rank {joined}/Eve 1")
    assert "No question" in teller.cannot(f"+cycle/answer {question(game.staff)}=approve")
    t.answer("Choir", "approve")


def test_an_enemy_s_questions_are_closed_whether_asked_before_the_war_or_in_it(table, game):
    t = table()
    teller = teller_who_plays(game, "Bob")
    t.staff("complication Dogs")
    t.order("war Dogs power: Smash.")
    t.answer("begin?", "approve")
    assert "No question" in teller.cannot(f"+cycle/answer {question(game.staff)}=strain")
    t.answer("choose complication", "none")
    t.staff("damage Dogs/7 lethal")
    assert t.desk("in schism")
    assert "No questions" in teller.does("+cycle/queue")


def test_the_owner_is_still_the_last_resort_when_every_storyteller_is_a_member(table, game):
    t = table()
    t.order("claim creed: We did.")
    for person, name, account in ((game.staff, "Ann", 1), (game.storyteller, "Bob", 2)):
        characters.remember_role(person.character.pk, person.role, ACCOUNT + account)
        characters.remember_role(game[name].character.pk, Role.PLAYER, ACCOUNT + account)
    game.staff.is_owner = True
    t.answer("live up", "grant")
    assert "Regain 1" in t.report()


def test_a_leader_who_is_a_storyteller_still_makes_their_own_group_s_choice(table, game):
    t = table(choir={"bonds": ["dogs"]}, dogs={"bonds": ["choir"]})
    t.order(f"submit {t.draft(1, 'power', ally='Dogs')}")
    t.order("assist 1", "Cy")
    t.answer("begin?", "approve")
    t.days(2, MISS, MISS)
    game["Ann"].role = Role.STORYTELLER
    assert "Choir takes 2 complications" in game["Ann"].does("+influence/choose 2")


def test_no_one_approves_a_plan_that_has_changed_since_they_read_it(table, game):
    t = table()
    t.order(f"submit {t.draft(1, 'power')}")
    read = question(game.staff)
    t.order("task 1.1 finesse own 20: Another step.")
    t.order("submit 1")
    assert "It may have changed" in game.staff.cannot(f"+cycle/answer {read}=approve")
    assert "has begun" in t.answer("Another step.", "approve")
