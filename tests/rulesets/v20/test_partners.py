"""Lent actions, shared assets and shared projects."""

import pytest
from django.db import transaction

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Order, Result
from influence.rulesets.v20.models import Harm
from tests.rulesets.v20.test_import import bring_in, exported
from tests.rulesets.v20.test_projects import CITY, amend, city, gives, hits, museum, play
from tests.web.portal import Visitor

__all__ = ["bring_in", "city"]


def verdict(asset):
    return Result.objects.get(order__asset_name=asset).verdict


def lends(city, *, accepted=True, allowed=True):
    """Cat's Eli (2 successes) helps Bob's Pal (1) against Ann."""
    gives(city["Cat"], "+influence/lend Eli=Bob")
    gives(city["Bob"], "+influence/add Pal=act Ann", *["+influence/accept Cat=1"] * accepted)
    if allowed:
        city.storyteller.does("+cycle/rule Cat/Eli=allow")


def shares(city, line="+assets/share Owl=Cat"):
    city["Ann"].does(line)
    city["Cat"].does("+influence/accept Ann/" + (thing := line.split()[1].partition("=")[0]))
    city.storyteller.does(f"+cycle/allow Ann/{thing}")


def test_a_request_can_give_a_shared_asset_its_order(city):
    shares(city)
    city["Cat"].does("+request March downtime=Have Owl tail Bob.")
    assert Order.objects.get().summary == "Owl surveils Bob"


def sam_who_plays(city, name):
    characters.remember_role(city[name].character.pk, Role.STAFF, 900)
    return city.join("Sam", Role.STAFF, account=900)


@pytest.mark.parametrize(
    ("accepted", "allowed", "grade"), [(True, True, 3), (True, False, 1), (False, True, 1)]
)
def test_help_adds_only_with_agreement_and_leave(city, accepted, allowed, grade):
    lends(city, accepted=accepted, allowed=allowed)
    city.storyteller.does("+cycle/view Cat/Eli")
    assert ("Cat/Eli" in city.storyteller.does("+cycle/queue")) != allowed
    play(city)
    assert verdict("Pal") == f'["success", {grade}]'


def test_help_counts_against_guards_and_leave_can_come_late(city):
    city.pin(Bob_Pal=hits(1), Cat_Eli=hits(2), Ann_Owl=hits(2))
    gives(city["Ann"], "+influence/add Owl=counterintel")
    lends(city, allowed=False)
    play(city)
    assert verdict("Pal") == '["stopped", "screen"]'
    amend(city, "Cat/Eli=allow")
    assert verdict("Pal") == '["success", 1]'


@pytest.mark.parametrize("kind", ["spy", "wraith", "backup", "retainer"])
def test_any_asset_can_help_and_spends_its_action(game, kind):
    game.load(f"characters: {{Bob: {{}}, Ann: {{assets: {{Zed: {{type: {kind}, level: 1}}}}}}}}")
    gives(game["Ann"], "+influence/lend Zed=Bob")
    game["Ann"].cannot("+influence/lend Zed=Bob")
    game.storyteller.does("+cycle/rule Ann/Zed=allow")
    game.play_cycle(Ann_Zed=hits(1))
    assert verdict("Zed") == '["lends", 1]'
    assert "offered to Bob" in game["Ann"].does("+influence/report")


def test_help_can_be_moved_or_declined(city):
    lends(city)
    bob = city["Bob"]
    bob.does("+influence/add Gus=counterintel")
    bob.cannot("+influence/accept Cat=2")
    bob.does("+influence/edit 2=surveil Ann")
    bob.does("+influence/accept Cat=2")
    helped = Order.objects.filter(given__has_key="helpers").values_list("asset_name", flat=True)
    assert list(helped.all()) == ["Gus"]
    bob.does("+influence/decline Cat")
    assert not helped.all()


def test_the_victims_player_cannot_sway_the_help(city):
    sam = sam_who_plays(city, "Ann")
    lends(city)
    sam.cannot("+cycle/rule Cat/Eli=void", "recused")


def test_a_partner_counts_only_with_agreement_and_leave(city):
    cat = city["Cat"]
    city["Ann"].does("+project/share Museum=Cat")
    city.storyteller.cannot("+cycle/allow Ann/Museum", "not-found")
    cat.does("+influence/accept Ann")
    cat.cannot("+project/work Museum=Eli")
    city.storyteller.does("+cycle/allow Museum")
    gives(cat, "+project/work Museum=Eli repeat")
    gives(city["Ann"], "+project/work Museum=Hal")
    play(city)
    assert "5 of 7" in cat.does("+project Museum")
    city["Ann"].does("+influence/decline Cat")
    play(city)
    assert museum(city).total == 5


def test_a_shared_asset_has_one_action(city):
    ann, cat = city["Ann"], city["Cat"]
    cat.cannot("+influence/add Owl=counterintel")
    shares(city)
    gives(ann, "+influence/add Owl=counterintel", "+influence/add Hal=act")
    cat.cannot("+influence/add Owl=surveil Bob")
    ann.does("+influence/remove 1")
    gives(cat, "+influence/add Owl=surveil Bob")
    assert "Bob" not in ann.cannot("+influence/add Owl=counterintel")
    assert "Pool" in city.storyteller.does("+cycle/view Cat/Owl")
    ann.does("+influence/undo")
    play(city)
    assert Result.objects.filter(order__asset_name="Owl").count() == 1


def test_a_shared_asset_is_listed_with_the_takers_own(city):
    assert "Owl" not in city["Cat"].does("+assets")
    shares(city)
    assert "Ann/Owl" in city["Cat"].does("+assets")
    assert "Owl" not in city["Bob"].does("+assets")


def test_a_shared_guard_reports_to_whoever_posted_it(city):
    shares(city)
    city.pin(Ann_Owl=hits(2), Bob_Pal=hits(1))
    gives(city["Cat"], "+influence/add Owl=counterintel standing")
    gives(city["Bob"], "+influence/add Pal=uncover Cat")
    play(city)
    assert "stopped them" in city["Cat"].does("+influence/report")
    assert "Owl" not in city["Ann"].does("+influence/report")
    city.storyteller.does("+cycle/disallow Ann/Owl")
    for line in ("+influence", "+influence/form"):
        city["Cat"].does(line)
    city.storyteller.does("+cycle/view Cat/Owl")
    play(city)
    assert Order.objects.get(cycle=2).lapsed == "illegal"


def test_harm_to_a_shared_asset_is_its_owners_and_keeps_it_from_all(city):
    shares(city)
    city.storyteller.does("+influence/grant Bob=Ann/Owl")
    gives(city["Bob"], "+influence/add Pal=cripple Owl")
    city.storyteller.does("+cycle/rule Bob/Pal=succeeds")
    play(city)
    assert list(Harm.in_force().values_list("character__name", flat=True)) == ["Ann"]
    assert "out of action" in city["Cat"].does("+influence/report")
    city["Cat"].cannot("+influence/add Owl=counterintel")


def test_a_storyteller_stands_aside_from_their_coterie(city):
    sam = sam_who_plays(city, "Ann")
    city["Ann"].does("+assets/share Owl=Cat")
    city["Cat"].does("+influence/accept Ann")
    sam.cannot("+cycle/allow Ann/Owl", "not-found")
    city.storyteller.does("+cycle/allow Ann/Owl")
    gives(city["Cat"], "+influence/add Owl=surveil Bob")
    sam.cannot("+cycle/view Cat/Owl", "not-found")


def test_partners_agree_on_the_web(city):
    ann, cat, desk = Visitor(city["Ann"]), Visitor(city["Cat"]), Visitor(city.storyteller)
    ann.does("partners/", "share", asset="Owl", name="Cat")
    cat.does("partners/", "accept")
    desk.does("desk/sharing/", "allow")
    cat.does("partners/", "lend", asset="Owl", name="Ann")
    gives(city["Cat"])
    gives(city["Ann"], "+project/work Museum=Hal")
    ann.does("partners/", "help", number=1)
    desk.does("desk/?order=Cat/Owl@1", "rule", allow="yes")
    city.pin(Ann_Hal=hits(3), Ann_Owl=hits(2))
    play(city)
    assert museum(city).total == 5


def test_all_of_it_comes_back_from_a_world_file(game, bring_in):
    def rolled():
        game.pin(Ann_Hal=hits(3), Bob_Pal=hits(1), Cat_Eli=hits(2), Ann_Owl=hits(2))
        play(game)
        return dict(Result.objects.values_list("order__desk_summary", "verdict")), museum(
            game
        ).total

    for name in ("Ann", "Bob", "Cat"):
        game[name]
    with transaction.atomic():
        game.load(CITY)
        shares(game)
        shares(game, "+project/share Museum=Cat")
        lends(game)
        game["Bob"].does("+project/oppose Museum=1 repeat")
        game["Cat"].does("+influence/add Owl=surveil Bob")
        game["Cat"].does("+project/work Museum=Owl")
        game["Cat"].does("+project/propose Opera=Reopen it.")
        for line in (
            "+cycle/rule Cat/Owl=succeeds 5",
            "+project/set Museum=progress 2, veiled yes",
            "+cycle/plot Museum=The chair is a ghoul.",
        ):
            game.storyteller.does(line)
        text = exported()
        assert bring_in(text).changes == []
        before = rolled()
        transaction.set_rollback(True)
    bring_in(text)
    assert exported() == text
    assert rolled() == before
    assert before[1] == 2 + 5 - 3
