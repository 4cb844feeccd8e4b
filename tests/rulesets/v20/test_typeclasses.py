"""Assets and domains as Evennia typeclasses."""

from datetime import timedelta

import pytest
from django.db import transaction

from influence.errors import Refusal
from tests.host.conftest import create_character, play  # noqa: F401

WORLD = """
    characters:
      Ann:
        stats: {Spies: 2}
        assets:
          Cat: {type: contact, level: 1, area: Media}
          Hal: {type: ally, level: 1, area: Media}
          Owl: {type: spy, level: 1}
          Wisp: {type: wraith, level: 1}
          Crew: {type: backup, level: 1}
          Max: {type: retainer, level: 1}
      Bob:
        knows: [Ann/Owl]
        assets: {Mob: {type: backup, level: 1}}
    places:
      Keep: {owners: [Ann], size: 1}
"""


@pytest.fixture
def calls(game, settings):
    from tests.rulesets.v20 import sample_typeclasses as own

    settings.INFLUENCE_TYPECLASSES = {
        "spy": f"{own.__name__}.RecordingSpy",
        "domain": f"{own.__name__}.RecordingDomain",
    }
    game.load(WORLD)
    own.calls.clear()
    return own.calls


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def asset(name):
    from influence.rulesets.v20.models import AssetDB

    return AssetDB.objects.get(db_key=name)


def test_each_row_is_its_own_kind_of_object(game):
    from influence.rulesets.v20.typeclasses import Spy

    game.load(WORLD)
    kinds = [type(asset(name)).__name__ for name in ("Cat", "Hal", "Owl", "Wisp", "Crew", "Max")]
    assert kinds == ["Contact", "Ally", "Spy", "Wraith", "Backup", "Retainer"]
    assert [spy.key for spy in Spy.objects.all()] == ["Owl"]
    assert {spy.key for spy in Spy.objects.all_family()} == {"Owl", "Wisp"}
    assert (asset("Cat").owner.name, asset("Cat").areas) == ("Ann", ["Media"])


def test_attributes_and_tags_last(game):
    game.load(WORLD)
    asset("Owl").db.mood = "wary"
    asset("Owl").tags.add("nocturnal")
    assert asset("Owl").db.mood == "wary"
    assert asset("Owl").tags.has("nocturnal")


def test_a_games_subclass_hears_of_approval_and_intrusion(game, calls, committed):
    with committed():
        game["Ann"].does("+note/add Spies/Rook=Level: 2")
    assert calls == []
    with committed():
        game.storyteller.does("+note/approve Ann/Rook")
        game.storyteller.does("+domain/scene Keep=Bob")
    assert calls == [("approved", "Rook", 2), ("intrusion", "Keep", True)]


def test_harm_is_heard_of_on_publishing_and_not_before(game, calls, committed):
    game["Bob"].does("+influence/add Mob=attack Owl")
    game["Bob"].does("+influence/submit")
    game.pin(Bob_Mob=[9, 2, 2, 2, 2], Ann_Owl=[2])
    with committed():
        game.staff.does("+cycle/resolve now")
    assert (calls, asset("Owl").record.state) == ([], "ready")
    with committed():
        game.staff.does("+cycle/publish")
    assert calls == [("disabled", "Owl", game.now + timedelta(days=30), "disabled")]


def test_a_hooks_error_is_logged_and_undoes_nothing(game, calls, committed, caplog):
    with committed():
        game.staff.does("+assets/state Ann/Owl=destroyed")
    assert "a game's own bug" in caplog.text
    assert asset("Owl").record.state == "destroyed"


def test_a_rollback_leaves_no_trace_in_an_object_or_a_hook(game, calls, committed):
    game["Ann"].does("+note/edit Owl=Level: 2")
    with committed(), transaction.atomic():
        game.storyteller.does("+note/approve Ann/Owl")
        assert asset("Owl").level == 2
        transaction.set_rollback(True)
    assert (asset("Owl").level, calls) == (1, [])


def test_a_rooms_domain_tells_only_storytellers_of_its_guards(game, play):  # noqa: F811
    from influence.characters.models import Character
    from influence.rulesets.v20.models import PlaceDB, PlaceRoom
    from influence.rulesets.v20.typeclasses import Domain

    game.load(WORLD)
    game["Ann"].does("+influence/add Crew=secure Keep standing")
    game["Ann"].does("+influence/submit")
    Character.objects.update(object_id=None, account_id=None)  # the fixture's ids are made up
    player, teller = play("Pat").puppet, play("Sam", "Storyteller").puppet
    assert Domain.of_room(player.location) is None
    PlaceRoom.objects.create(room_id=player.location.pk, place=PlaceDB.objects.get())
    keep = Domain.of_room(player.location)
    assert "Ann/Crew" in keep.guards(teller)[0]
    with pytest.raises(Refusal, match="Only storytellers"):
        keep.guards(player)
