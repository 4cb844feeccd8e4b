"""A storyteller's word in place of the dice, and orders held for live play."""

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Result
from influence.cycles.windows.services import drafts
from influence.requests.models import Request
from influence.rulesets.v20.models import Harm, Wound
from tests.web.portal import Visitor


def harm():
    return list(Harm.in_force().values_list("asset__db_key", "destroyed"))


def scene_requests():
    return {each.owner_name: each for each in Request.objects.filter(kind="scene")}


def replays(game):
    replay = drafts.replay(game.staff.actor, 1)
    return replay.results_match and replay.reports_match


@pytest.fixture
def held(draft):
    draft.storyteller.does("+cycle/rule Ann/Hal=scene")
    assert not scene_requests()
    draft.staff.does("+cycle/publish")
    return draft


@pytest.mark.parametrize(
    ("ruling", "harmed"),
    [
        ("fails", []),
        ("scene", []),
        ("succeeds", [("Gus", False)]),
        ("modifier -20, succeeds by 4", [("Gus", True)]),
        ("fails, roll", [("Gus", False)]),
    ],
)
def test_the_word_decides_the_harm(draft, ruling, harmed):
    draft.storyteller.does(f"+cycle/rule Ann/Hal={ruling}")
    draft.staff.does("+cycle/publish")
    assert harm() == harmed
    assert replays(draft)
    for line in ("+influence/report", "+influence/verify")[ruling == "scene" :]:
        assert ("A storyteller decided" in draft["Ann"].does(line)) != ruling.endswith("roll")


def test_a_success_passes_guards_unseen_at_the_grade_given(feud):
    feud.storyteller.does("+cycle/rule Ann/Dee=succeeds 3")
    feud.storyteller.does("+cycle/rule Ann/Hal=fails")
    feud.play_cycle(Ann_Dee=[1], Ann_Hal=[1], Bob_Gus=[9])
    result = Result.objects.get(order__asset_name="Dee")
    assert (result.verdict, result.needs_answer) == ('["success", 3, "decided"]', True)
    assert "Gus noticed nothing" in feud["Bob"].does("+influence/report")


def test_an_attack_on_a_person_deals_its_grade_in_wounds(feud):
    feud["Ann"].does("+influence/add Mob=attack Cat lethal")
    feud.storyteller.does("+cycle/rule Ann/Mob=succeeds 2")
    feud.play_cycle(Ann_Mob=[1])
    assert list(Wound.objects.values_list("character__name", "lethal")) == [("Cat", 2)]


@pytest.mark.parametrize("line", ["Bob/Gus=succeeds", "Ann/Hal=fails 2", "Ann/Hal=succeeds 0"])
def test_a_word_that_makes_no_sense_is_refused(draft, line):
    draft.storyteller.cannot(f"+cycle/rule {line}")


def test_a_scene_calls_both_sides_and_tells_the_victim_nothing(held):
    filed = scene_requests()
    assert set(filed) == {"Ann", "Bob"}
    seen = held["Bob"].does(f"+myjob {filed['Bob'].pk}") + " ".join(held["Bob"].notices())
    assert not [secret for secret in ("Ann", "Hal", "Gus") if secret in seen]
    assert "Ann/Hal@1" in held.storyteller.does(f"+job {filed['Bob'].pk}")
    assert "Ann/Hal@1" in held.storyteller.does("+cycle/queue")


def test_a_watched_character_is_not_called(draft):
    draft.storyteller.does("+cycle/rule Ann/Dee=scene")
    draft.staff.does("+cycle/publish")
    assert set(scene_requests()) == {"Ann"}


def test_one_command_settles_it_cycles_later(held):
    held.storyteller.does("+cycle/answer Ann/Hal@1=Bring a crowbar.")
    held.wait(days=1)
    held.staff.does("+cycle/resolve/publish now anyway")
    held.storyteller.cannot("+cycle/settle Ann/Hal=scene")
    held.storyteller.does("+cycle/settle Ann/Hal=succeeds 4: He is run out of town.")
    assert harm() == [("Gus", True)]
    assert not any(request.is_open for request in scene_requests().values())
    report = held["Ann"].does("+influence/report 1")
    assert "crowbar" in report and "run out of town" in report and "Corrected" not in report
    assert replays(held)
    held.storyteller.cannot("+cycle/settle Ann/Hal=fails", "not-found")


def test_an_amendment_can_hold_a_published_order(draft):
    draft.staff.does("+cycle/publish")
    draft.staff.does("+cycle/amend Ann/Hal=scene")
    assert not scene_requests()
    draft.staff.does("+cycle/amend confirm")
    assert (harm(), set(scene_requests())) == ([], {"Ann", "Bob"})


def test_the_victims_own_player_neither_sees_nor_settles_it(held):
    sam = held.join("Sam", Role.STAFF, account=900)
    characters.remember_role(held["Bob"].character.pk, Role.STAFF, 900)
    filed = scene_requests()
    sam.cannot(f"+job {filed['Ann'].pk}")
    sam.cannot("+cycle/settle Ann/Hal=fails", "not-found")
    for line in ("+cycle/settle", "+cycle/queue", f"+job {filed['Bob'].pk}"):
        assert "Ann" not in sam.does(line)
    held.storyteller.does("+cycle/settle Ann=fails")
    sam.cannot(f"+job {filed['Ann'].pk}")


def test_a_scene_is_held_and_settled_on_the_web(draft):
    desk = Visitor(draft.storyteller)
    desk.does("desk/?order=Ann/Hal@1", "rule", outcome="scene")
    draft.staff.does("+cycle/publish")
    assert harm() == []
    desk.does("desk/scenes/", "settle", outcome="roll", text="It goes to plan.")
    assert harm() == [("Gus", False)]
