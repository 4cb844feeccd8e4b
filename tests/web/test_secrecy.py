"""Two worlds that differ only in what someone has not earned must give them the same pages."""

from urllib.parse import quote

import pytest
import yaml

from tests.effort import sampled
from tests.sample import undone
from tests.test_secrecy import (
    NAMES,
    ann_among_others,
    begin_anns_cycle,
    begin_the_plot_on_ann,
    in_both_worlds,
    sam_who_plays_ann,
    the_same_luck,  # noqa: F401
)
from tests.web.portal import EVERY_ADDRESS, Visitor, whole, with_backing

PICKS = [("Jo", "cripple"), ("Jo", "uncover"), ("Mob", "attack"), ("Mob", "secure")]
PICKS += [("Finn", "counterintel"), ("Finn", "scout")]
AIMS = ["character:Bob", "asset:Bob/Shade", "resources:Bob/Resources", "organisation:Lodge 0"]
PLACES = ["place:Vault", "place:Site P0000"]


def pages(visitor, addresses, posts=()):
    seen, drawn = {}, {}
    for address in addresses:
        with undone():
            seen[address] = whole(visitor.get(address))
    for address, action, fields in posts:
        with undone():
            form = drawn[address] = drawn.get(address) or visitor.form(address, action)
            sent = visitor.send(form, action, **fields) if form else visitor.post(address, action)
            seen[address, action, str(fields)] = whole(sent)
    return seen


@pytest.mark.parametrize("seed", sampled([1, 2]))
def test_a_player_cannot_tell_two_worlds_apart(game, seed):
    visitor = Visitor(ann_among_others(game))
    addresses = [
        *EVERY_ADDRESS,
        *(f"{each}/{n}/" for each in ("notes", "requests") for n in (2, 7)),
    ]
    addresses += [
        f"{page}={quote(name)}" for page in ("assets/?name", "notes/?shown") for name in NAMES[:7]
    ]
    addresses += ["requests/?search=private", "desk/?order=Bob/1"]
    aims = [{}, *({"target": each} for each in AIMS), *({"at": each} for each in PLACES)]
    posts = [
        ("orders/new/", "save" if aim else "update", {"asset": asset, "action": action, **aim})
        for asset, action in PICKS[seed - 1 :: 2]
        for aim in aims
    ]
    posts += [("orders/form/", "submit", {"text": "Resource Name: Jo\nAction: Cripple Bob/Shade"})]

    def play(eventful):
        begin_anns_cycle(game, seed, eventful=eventful)
        with_backing(game)
        stages = [pages(visitor, addresses, posts)]
        game.staff.does("+cycle/resolve now")
        if eventful:
            game.staff.does("+cycle/tell Bob=For your eyes.")
            game.staff.does("+cycle/news Not out yet.")
        stages.append(pages(visitor, addresses))
        if eventful:
            game.staff.does("+cycle/unnews")
        game.staff.does("+cycle/publish")
        return [*stages, pages(visitor, addresses, posts)]

    assert "Failure" in in_both_worlds(play)[-1]["reports/"][2]


def test_a_storyteller_cannot_tell_what_is_aimed_at_their_own_character(game):
    sam = Visitor(sam_who_plays_ann(game))
    orders = [f"{name}/{number}@1" for name in ("Ann", "Bob", "Cat") for number in (1, 2, 3)]
    addresses = [each for each in EVERY_ADDRESS if each.startswith("desk/")]
    addresses += [f"desk/?order={order}" for order in orders]
    addresses += [f"desk/preview/?cycle=1&reader={name}" for name in ("Ann", "Bob", "Cat")]
    addresses += [f"desk/intrigue/?cycle=1&about=character:{name}" for name in ("Ann", "Cat")]
    posts = [(f"desk/?order={order}", "answer", {"text": "Words."}) for order in orders[3:7]]
    posts += [("desk/", "next", {})]

    def play(plotting):
        begin_the_plot_on_ann(game, plotting=plotting, violent=True)
        stages = [pages(sam, addresses, posts)]
        game.staff.does("+cycle/resolve now")
        assert ("Thugs" in Visitor(game.staff).sees("desk/out-of-action/")) == plotting
        stages.append(pages(sam, addresses, posts))
        game.staff.does("+cycle/publish")
        return [*stages, pages(sam, addresses)]

    assert "Eli gathers information on Cat" in in_both_worlds(play)[1]["desk/intrigue/"][2]


def test_the_public_rules_name_no_secret_sphere_or_organisation(game):
    def rules(spheres, organisations):
        chosen = {
            "periphery": {"spheres": spheres, "starting_points": 3},
            "backing": {"organisations": organisations},
        }
        game.house_rules(yaml.dump({"rulesets": chosen}))
        return whole(Visitor().get("rules/"))

    plain = rules({"Labor": None}, {})
    assert rules({"Labor": "secret", "Occult": "secret"}, {"Cabal": {}}) == plain
    assert "Media" in plain[2] and "net_negative" not in plain[2]
