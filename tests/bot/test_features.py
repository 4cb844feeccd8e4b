"""Features that have no code in the bot, as a softcode game's players meet them."""

from datetime import timedelta

from influence.bot import wire
from influence.characters.models import Character
from influence.cycles.windows.models import Cycle, Order
from tests.bot.relay import GINA, MACK, WIZARD


def test_a_secret_npc_acts_and_is_named_only_by_those_who_know_of_it(relay):
    relay.types(WIZARD, "+influence/npc/add Sheriff=secret")
    relay.types(WIZARD, "+influence/set Sheriff=Spies 3")
    # The game's own notes are on its players, so an NPC keeps ours.
    assert "+note/add" in relay.types(WIZARD, "+influence/npc Sheriff=+influence/assets")
    relay.types(WIZARD, "+note/add Sheriff/Spies/Crow=Level: 3")
    relay.types(WIZARD, "+note/approve Sheriff/Crow")
    relay.types(WIZARD, "+influence/npc/orders Sheriff=Crow=surveil Mack")
    relay.connect()
    assert Character.objects.get(name="Sheriff").status == Character.Status.ACTIVE
    assert Order.objects.filter(character__name="Sheriff").exists()

    def tries(name):
        told = relay.types(MACK, f"+influence/add Owl=surveil {name}")
        relay.types(MACK, "+influence/remove 1")
        return told.replace(name, "X")

    assert tries("Sheriff") == tries("Shuriko")
    relay.types(WIZARD, "+influence/npc/reveal Sheriff=Gina")
    assert "Sheriff" in relay.types(GINA, "+influence/targets")
    relay.types(WIZARD, "+cycle/resolve/publish now")
    assert "Sheriff" not in relay.types(MACK, "+influence/targets") + str(relay.posts)


def test_a_new_player_with_a_secret_npcs_name_gets_nothing_of_it(relay):
    relay.types(WIZARD, "+influence/npc/add Sheriff=secret")
    relay.types(WIZARD, "+note/add Sheriff/General/Plan=Burn the docks.")
    for objid, name in (("#8:80", "Sheriff"), ("#9:90", "Shuriko")):
        relay.players[objid] = wire.Profile(objid, name, "player", "", online=True)
    relay.connect()
    assert "Plan" not in relay.types("#8:80", "+note")
    relay.types(MACK, "+note/add Hello=Welcome.")
    shown = [relay.types(MACK, f"+note/show Hello={name}") for name in ("Sheriff", "Shuriko")]
    assert shown[0].replace("Sheriff", "Shuriko") == shown[1]


def test_a_player_who_is_away_is_not_reminded_and_only_storytellers_know(relay, game):
    relay.types(MACK, "+influence/away 3 April")
    assert "Mack" in relay.types(WIZARD, "+influence/away")
    assert "Mack" not in relay.types(GINA, "+influence/away")
    game.now = Cycle.objects.get().deadline - timedelta(hours=12)
    relay.readers.clear()
    relay.beat()
    relay.beat()
    assert GINA in relay.readers
    assert MACK not in relay.readers


def test_the_city_at_a_glance_and_projects_are_for_those_who_may_see_them(relay):
    relay.types(WIZARD, "+influence/project/start Mack/Dredging=5: Deepen the channel.")
    relay.types(MACK, "+influence/project/work Dredging=Jace")
    assert "Dredging" in relay.types(MACK, "+influence/project")
    assert "Dredging" in relay.types(WIZARD, "+cycle/city")
    assert "Dredging" not in relay.types(GINA, "+influence/project")
    assert "Underworld" not in relay.types(GINA, "+cycle/city")
