import pytest
import yaml

from influence.choice import read_world
from influence.cycles.windows.models import Order
from influence.rulesets.v20.services import loading
from influence.worldfile.services import export_world
from tests.sample import undone
from tests.web.portal import Visitor

CITY = """
characters:
  Ann:
    assets:
      Dee: {type: contact, level: 1, area: Media}
      Hal: {type: ally, level: 3, area: Media}
      Gus: {type: spy, level: 1}
  Bob: {stats: {Wits: 1}}
  Zarkov:
    npc: true
    secret: true
    assets: {Wisp: {type: spy, level: 1}, Pack: {type: backup, level: 1}}
  Yana:
    npc: true
    assets: {Wisp: {type: spy, level: 1}, Snitch: {type: contact, level: 1, area: Media}}
organisations:
  Black Hand: {members: [Zarkov, Yana], secret: true}
"""


@pytest.fixture
def teller(game):
    return game.load(CITY).storyteller


def can_name(game, name, who="Ann"):
    return name in game[who].does("+influence/targets")


def aim(game, name):
    with undone():
        game["Ann"].does(f"+influence/add Dee=gather {name}")
        return Order.objects.get(asset_name="Dee").given["target"]["kind"]


@pytest.mark.parametrize("name, kind", [("Zarkov", "character"), ("Black Hand", "organisation")])
def test_a_name_is_known_while_a_dossier_has_it(game, teller, name, kind):
    assert aim(game, name) == "unplaced"
    teller.does(f"+npc/reveal {name}=Ann")
    assert name in game["Ann"].notices()[0]
    assert (aim(game, name), can_name(game, name, "Bob")) == (kind, False)
    game["Ann"].does(f"+influence/give {name}=Bob")
    assert "Ann and Bob" in teller.does("+npc/reveal")
    teller.does(f"+influence/revoke Ann={name}")
    assert (aim(game, name), can_name(game, name, "Bob")) == ("unplaced", True)


@pytest.mark.parametrize("name", ["Zarkov", "Black Hand"])
def test_a_full_name_is_found_without_loading_the_city(teller, monkeypatch, name):
    monkeypatch.delattr(loading, "city")
    teller.does(f"+npc/reveal {name}=Ann")
    teller.does(f"+npc/orders {name}=Pack=defend Yana")


def test_making_a_name_public_takes_the_whole_name_and_can_be_reversed(game, teller):
    teller.cannot("+npc/reveal Zar", "confirm")
    teller.cannot("+npc/reveal Zarkov=", "usage")
    game["Ann"].cannot("+roll 3=Zarkov", "not-found")
    teller.does("+npc/reveal Zarkov")
    game["Ann"].does("+roll 3=Zarkov")
    teller.does("+npc/hide Zarkov")
    assert not can_name(game, "Zarkov")
    teller.cannot("+npc/hide Bob")


def test_uncovering_a_member_finds_the_organisation_last(game, teller):
    for faces, is_found in (([9, 2, 2, 2, 2, 2, 2, 2, 2], False), ([9], True)):
        game["Ann"].does("+influence/add Hal=uncover Yana")
        game["Ann"].does("+influence/submit")
        game.play_cycle(Ann_Hal=faces)
        assert can_name(game, "Black Hand") == is_found
    assert "Zarkov" not in game["Ann"].does("+domain/orgs") + game["Ann"].does("+influence/report")


@pytest.mark.parametrize("reveals", [False, True])
def test_a_guard_names_the_asset_and_by_house_rule_its_owner(game, reveals):
    teller = game.load(f"{CITY}rules: {{naming_reveals_owner: {reveals}}}").storyteller
    game["Ann"].does("+influence/add Gus=counterintel")
    game["Ann"].does("+influence/submit")
    teller.does("+npc/orders Zarkov=Wisp=surveil Ann")
    game.play_cycle(Ann_Gus=[9], Zarkov_Wisp=[2])
    report = game["Ann"].does("+influence/report")
    assert "Wisp" in report
    assert ("Zarkov" in report) == can_name(game, "Zarkov") == reveals


def test_a_secret_npc_does_not_give_its_own_name_away(game, teller):
    teller.does("+npc Zarkov=+note/add Letter=Leave town.")
    lines = ["+influence/give Pack=Ann", "+roll 3=Ann", "+note/show Letter=Ann"]
    for line in lines:
        teller.cannot(f"+npc Zarkov={line}", "secret")
    assert game["Ann"].notices() == []
    teller.does("+npc/reveal Zarkov=Ann")
    for line in lines:
        teller.does(f"+npc Zarkov={line}")


def test_a_faction_is_given_all_of_its_orders_or_none_and_repeats_them(game, teller):
    orders = "Pack=attack Ann: Hard; then run.; Yana/Wisp=surveil Zarkov%rSnitch=rumors"
    teller.cannot(f"+npc/orders Black Hand={orders}; Wisp=surveil Bob", "not-found")
    assert "Zarkov/Wisp" in teller.cannot(f"+npc/orders Black={orders}; Zarkov/Wisp=attack Bob")
    assert not Order.objects.exists()
    teller.does(f"+npc/orders Black Hand={orders}")
    game.play_cycle(Zarkov_Pack=[2], Ann=[9])
    teller.does("+npc/orders Black Hand=repeat")
    given = Order.objects.filter(cycle=2).values_list("character__name", "asset_name", "text")
    assert sorted(given) == [
        ("Yana", "Snitch", ""),
        ("Yana", "Wisp", ""),
        ("Zarkov", "Pack", "Hard; then run."),
    ]
    teller.cannot("+npc/orders Ann=repeat")


def test_a_storyteller_who_plays_neither_tells_nor_strikes_their_own_character(game, teller):
    teller.does("+cycle/alt Ann")
    teller.cannot("+npc/reveal Zarkov=Bob, Ann")
    teller.cannot("+npc/orders Black Hand=Snitch=rumors; Pack=attack Ann")
    assert not can_name(game, "Zarkov", "Bob")
    assert not Order.objects.exists()


def test_secrets_and_who_knows_them_go_into_a_world_file(game, teller, tmp_path):
    teller.does("+npc/reveal Zarkov=Bob")
    game["Ann"].does("+influence/add Hal=uncover Yana")
    game["Ann"].does("+influence/submit")
    game.play_cycle(Ann_Hal=[9])
    path = tmp_path / "out.yaml"
    for is_secret in (True, False):
        path.write_text(yaml.dump(export_world()[0]))
        world = read_world(path).world
        assert world.characters["Zarkov"].secret == is_secret
        assert world.organisations["Black Hand"].secret == is_secret
        assert world.dossier("Bob")[0].key == "character:Zarkov:"
        assert "organisation:Black Hand:Yana" in [clue.key for clue in world.dossier("Ann")]
        teller.screen("+npc/reveal Zarkov")
        teller.screen("+npc/reveal Black Hand")


def test_factions_on_the_web(game, teller):
    desk, page = Visitor(teller), "desk/factions/"
    desk.does(page, "npc", name="The Count")
    game["Ann"].does("+influence/give Gus=Bob")
    assert "The Count" not in Visitor(game["Bob"]).sees("dossier/")
    desk.does(page, "tell", name="The Count", to="Bob")
    assert can_name(game, "The Count", "Bob")
    teller.does("+npc Zarkov=+influence/add Wisp=surveil Bob")
    game.play_cycle()
    desk.does(page, "repeat", faction="Black Hand")
    assert list(Order.objects.order_by("pk").values_list("cycle_id", "asset_name")) == [
        (1, "Wisp"),
        (2, "Wisp"),
    ]


def test_a_member_s_order_shows_its_faction_s_plan(game, teller):
    teller.does("+cycle/plot Black Hand=Strike at the solstice.")
    teller.does("+npc Zarkov=+influence/add Wisp=surveil Bob")
    assert "solstice" in teller.does("+cycle/view Zarkov/Wisp")


def test_an_answer_that_names_a_secret_is_pointed_out(game, teller):
    game["Ann"].does("+influence/add Dee=gather Bob: Who does he meet?")
    game["Ann"].does("+influence/submit")
    line = "+cycle/answer Ann/Dee=He is the black hand's man, says Yana."
    assert "names Black Hand, whom Ann" in teller.does(line)
    teller.does("+npc/reveal Black Hand=Ann")
    assert "not learned" not in teller.does(line)
