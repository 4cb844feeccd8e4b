from datetime import timedelta

import pytest
import yaml

from influence.characters.models import Character
from influence.cycles.windows.models import Order
from influence.cycles.windows.services import cycles, desk, reminders
from influence.worldfile.services import export_world
from tests.sample import undone
from tests.web.portal import Visitor

CITY = """
characters:
  Ann: {assets: {Gus: {type: spy, level: 1}, Dee: {type: contact, level: 1, area: Media}}}
  Bob:
    knows: [Ann/Dee]
    assets:
      Thugs: {type: backup, level: 1}
      Hal: {type: ally, level: 1, area: Media}
      Owl: {type: spy, level: 1}
      Idler: {type: spy, level: 2}
orders:
  Ann: [{asset: Gus, action: counterintel, standing: true}]
  Bob:
  - {asset: Thugs, action: attack, target: Ann}
  - {asset: Hal, action: cripple, target: Ann/Dee}
  - {asset: Owl, action: surveil, target: Ann}
"""


@pytest.fixture
def ann(game):
    return game.load(CITY)["Ann"]


def marked(game):
    items = desk.overview(game.staff.actor).items
    return {item.asset_name for item in items if "Ann is away" in item.desk_summary}


def test_no_reminders_go_to_someone_away_and_their_standing_orders_go_on(game, ann):
    reminders.at_login(ann.actor)
    ann.does("+influence/away until 1 June")
    reminders.remind_players(cycles.the_open_one(), game.now)
    reminders.at_login(ann.actor)
    assert ann.notices("reminder") == []
    assert game["Bob"].notices("reminder")
    game.play_cycle(Bob_Thugs=[2], Bob_Hal=[2])
    assert Order.objects.filter(cycle=2, asset_name="Gus").exists()
    ann.does("+influence/away back")
    reminders.at_login(ann.actor)
    assert ann.notices("reminder")


def test_only_storytellers_see_it_beside_each_strike_until_the_day_ends(game, ann):
    lines = ["+influence", "+influence/away", "+influence/away Ann=back", "+influence/targets"]
    before = list(map(game["Bob"].sees, lines))
    ann.does("+influence/away tomorrow")
    assert list(map(game["Bob"].sees, lines)) == before
    assert "Ann is away until 2 Mar 2027" in game.staff.does("+cycle/view Bob/Hal")
    game.now = Character.objects.get(name="Ann").away_until - timedelta(seconds=1)
    assert marked(game) == {"Thugs", "Hal"}
    game.wait(seconds=1)
    assert marked(game) == set()


@pytest.mark.parametrize("typed", ["20 Feb 2027", "2031-01-01", "a while", "Ann="])
def test_a_day_that_is_past_far_off_or_unclear_is_refused(ann, typed):
    ann.cannot(f"+influence/away {typed}")


def test_it_is_set_on_the_web_and_kept_in_a_world_file(game, ann):
    Visitor(ann).does("away/", "away", until="2027-03-10")
    document = export_world()[0]
    assert document["characters"]["Ann"]["away_until"] == "2027-03-10"
    with undone():
        Visitor(ann).does("away/", "back")
        assert marked(game) == set()
    game.staff.does("+influence/away Ann=back")
    game.load(yaml.dump(document))
    assert marked(game) == {"Thugs", "Hal"}
