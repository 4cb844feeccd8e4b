"""The graph and the timeline. Both read the wording of stored results, which these tests pin."""

import re
from pathlib import Path

import pytest
import yaml

from tests.cities import city
from tests.test_secrecy import sam_who_plays_ann
from tests.web.portal import Visitor

HOUSTON = Path(__file__).parents[2] / "world" / "houston.yaml"
GRAPH, TIMELINE = "desk/intrigue/", "desk/out-of-action/"
SPY, SQUAD = {"type": "spy", "level": 3}, {"type": "backup", "level": 3}
# Bob's order and Cat's guard against it, by what stops it.
MEETINGS = {
    "counterintel": (SPY, {"action": "surveil", "target": "Cat"}, {"action": "counterintel"}),
    "the watch": (SPY, {"action": "scout", "at": "Mill"}, {"action": "monitor", "at": "Mill"}),
    "a bodyguard": (SQUAD, {"action": "attack", "target": "Cat"}, {"action": "defend"}),
}


def meet(game, stop, **faces):
    asset, move, guard = MEETINGS[stop]
    world = {
        "characters": {"Bob": {"assets": {"Rook": asset}}, "Cat": {"assets": {"Wall": asset}}},
        "places": {"Mill": {"owners": ["Cat"], "size": 1}},
        "orders": {"Bob": [{"asset": "Rook", **move}], "Cat": [{"asset": "Wall", **guard}]},
    }
    game.load(yaml.dump(world))
    game.pin(**faces)
    game.staff.does("+cycle/resolve now")


@pytest.mark.parametrize("stop", MEETINGS)
@pytest.mark.parametrize(
    ("bobs", "cats", "ending", "fate"), [(2, 9, "stopped", "wins"), (9, 2, "won", "loses")]
)
def test_the_graph_names_each_kind_of_guard_and_how_it_fared(game, stop, bobs, cats, ending, fate):
    meet(game, stop, Bob_Rook=[bobs], Cat_Wall=[cats], Cat=[2])
    page = Visitor(game.staff).get(GRAPH).content.decode()
    assert re.findall(r'class="edge (\w+)', page) == [ending]
    assert re.search(rf" \w+: met Cat/Wall, who {fate} by \d+\.[ <]", page)
    assert (f"stopped by {stop}" in page) == (ending == "stopped")


@pytest.mark.parametrize(("cats", "harm"), [([9], "Destroyed"), ([9] + [2] * 39, "Disabled")])
def test_the_timeline_shows_one_who_plays_the_harm_that_is_not_their_affair(game, cats, harm):
    sam = Visitor(sam_who_plays_ann(game))
    people = {"Bob": {"assets": {"Rook": SQUAD, "Eye": SPY}}, "Cat": {"assets": {"Wall": SQUAD}}}
    orders = {
        "Bob": [
            {"asset": "Rook", "action": "attack", "target": "Cat"},
            {"asset": "Eye", "action": "surveil", "target": "Ann"},  # so that one is hidden
        ],
        "Cat": [{"asset": "Wall", "action": "defend"}],
    }
    game.load(yaml.dump({"characters": {"Ann": {}, **people}, "orders": orders}))
    game.pin(Bob_Rook=[2], Cat_Wall=cats)
    game.staff.does("+cycle/resolve now")
    assert f"Rook Bob {harm}" in sam.sees(TIMELINE)


def test_the_graph_shows_who_moved_what_stood_in_the_way_and_the_end(game, staff):
    game["Gina"].does("+influence/add Shade=counterintel")
    game["Gina"].does("+influence/submit")
    assert 'class="edge unrolled"' in staff.get(GRAPH).content.decode()
    game.staff.does("+cycle/resolve now")
    html, text = staff.get(GRAPH).content.decode(), staff.sees(GRAPH)
    assert re.findall(r'class="edge (\w+)', html) == ["stopped"]
    assert "<title>Gina, guarded</title>" in html
    assert "Mack: Jace gathers information on Gina Failure, stopped by counterintel." in text
    assert re.search(r"\w+: met Gina/Shade, who wins by \d+\. On guard Gina: Shade runs", text)


def test_a_large_graph_is_read_one_name_at_a_time(game):
    game.load(yaml.dump(city(1, players=40)))
    staff = Visitor(game.staff)
    page = staff.get(GRAPH).content.decode()
    assert "graph crowded" in page and "The most beset" in page
    for about in re.findall(r'<li><a href="\?cycle=1&amp;about=([^"]+)', page)[:3]:
        narrowed = staff.get(f"desk/intrigue/?about={about}").content.decode()
        assert "crowded" not in narrowed and 'class="badge' in narrowed


def test_the_timeline_has_published_and_drafted_harm_until_it_ends(game):
    game.load(HOUSTON)
    staff = Visitor(game.staff)
    assert "No asset" in staff.sees(TIMELINE)
    game.staff.does("+assets/state Odessa/Juno=disabled until 3 March")
    game.pin(Odessa_Dash=[10], **{"Ezekiel_Dr. Amin": [2], "Ezekiel_Mrs. Pike": [2]})
    game.staff.does("+cycle/resolve now")
    shown = staff.sees(TIMELINE)
    assert "Juno Odessa Disabled until 3 Mar 2027 (2 days)" in shown
    assert re.search(r"Dr. Amin Ezekiel Destroyed[^,]*, once cycle 1 is published", shown)
    game.wait(days=3)
    assert "Juno" not in staff.sees(TIMELINE)
