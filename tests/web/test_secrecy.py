"""Two worlds that differ only in what someone has not earned must give them the same pages."""

from urllib.parse import quote

import pytest
import yaml

from influence.actor import Role
from influence.characters import services as characters
from influence.requests.models import Request
from tests.game import START
from tests.sample import undone
from tests.test_secrecy import ANN, ANNS_ORDERS, DICE, NAMES, differences, world_with_ann
from tests.web.portal import EVERY_ADDRESS, Visitor, whole, with_backing

PICKS = [("Jo", "cripple"), ("Jo", "uncover"), ("Mob", "attack"), ("Mob", "secure")]
PICKS += [("Finn", "counterintel"), ("Finn", "scout")]
AIMS = ["character:Bob", "asset:Bob/Shade", "resources:Bob/Resources", "organisation:Lodge 0"]
PLACES = ["place:Vault", "place:Site P0000"]


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed")


def pages(visitor, addresses, posts=()):
    seen = {}
    for address in addresses:
        with undone():
            seen[address] = whole(visitor.get(address))
    for address, action, fields in posts:
        with undone():
            seen[address, action, str(fields)] = whole(visitor.post(address, action, **fields))
    return seen


def both(play):
    played = []
    for eventful in (False, True):
        with undone():
            played.append(play(eventful))
    return played


@pytest.mark.parametrize("seed", [1, 2])
def test_a_player_cannot_tell_two_worlds_apart(game, seed):
    ann, bob = game["Ann"], game["Bob"]
    others = [game[f"P000{number}"] for number in range(4)]
    ann.does("+request Rent=Is it due?")
    visitor = Visitor(ann)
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
        game.now = START
        game.load(world_with_ann(seed + 100 * eventful, eventful=eventful))
        with_backing(game)
        game.pin(**DICE)
        if eventful:
            bob.does("+note/add Plan=Burn it all.")
            others[0].does("+request Ann=She is up to something.")
            game.staff.does("+note/staffnote Ann/Dossier=Watch this one.")
            game.staff.does("+job/add 1=A private remark.")
            game.staff.does("+cycle/plot Ann=Doomed.")
        # Request numbers are game-wide, by custom. This brings both worlds to the same one.
        Request.objects.create(pk=100, owner=bob.character, created=game.now)
        for line in (*(f"+influence/add {order}" for order in ANNS_ORDERS), "+influence/submit"):
            ann.does(line)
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

    quiet, eventful = both(play)
    assert "Failure" in quiet[-1]["reports/"][2]
    for one, other in zip(quiet, eventful, strict=True):
        assert differences(one, other) == {}


def test_a_storyteller_cannot_tell_what_is_aimed_at_their_own_character(game):
    sam = Visitor(game.join("Sam", Role.STAFF, account=900))
    characters.remember_role(game["Ann"].character.pk, Role.STAFF, 900)
    game["Bob"], game["Cat"]
    orders = [f"{name}/{number}@1" for name in ("Ann", "Bob", "Cat") for number in (1, 2, 3)]
    addresses = [each for each in EVERY_ADDRESS if each.startswith("desk/")]
    addresses += [f"desk/?order={order}" for order in orders]
    addresses += [f"desk/preview/?cycle=1&reader={name}" for name in ("Ann", "Bob", "Cat")]
    addresses += [f"desk/intrigue/?cycle=1&about=character:{name}" for name in ("Ann", "Cat")]
    posts = [("desk/", "answer", {"order": order, "text": "Words."}) for order in orders[3:7]]
    posts += [("desk/", "next", {})]

    def play(plotting):
        contact = {"type": "contact", "area": "Media"}
        assets = {"Dee": {**contact, "level": 1}, "Eli": {**contact, "level": 2}}
        assets["Thugs"] = {"type": "backup", "level": 1}
        innocent = {"asset": "Eli", "action": "gather", "target": "Cat"}
        plot = [
            {"asset": "Dee", "action": "gather", "target": "Ann"},
            {"asset": "Thugs", "action": "attack", "target": "Ann"},
        ] * plotting
        world = {
            "characters": {"Ann": ANN, "Bob": {"assets": assets}, "Cat": {"assets": assets}},
            "orders": {
                "Ann": [{"asset": "Mob", "action": "defend"}],
                "Bob": [*plot, innocent],
                **({"Cat": plot} if plotting else {}),
            },
        }
        game.load(yaml.dump(world))
        game.pin(Bob_Eli=[9, 2], Bob_Dee=[9], Bob_Thugs=[2], Cat_Thugs=[2], Ann_Mob=[9])
        stages = [pages(sam, addresses, posts)]
        game.staff.does("+cycle/resolve now")
        assert ("Thugs" in Visitor(game.staff).sees("desk/out-of-action/")) == plotting
        stages.append(pages(sam, addresses, posts))
        game.staff.does("+cycle/publish")
        return [*stages, pages(sam, addresses)]

    quiet, plotting = both(play)
    assert "Eli gathers information on Cat" in plotting[1]["desk/intrigue/"][2]
    for one, other in zip(quiet, plotting, strict=True):
        assert differences(one, other) == {}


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
    assert "<dt>Starting points</dt><dd>3</dd>" in plain[2] and "<dt>Media</dt>" in plain[2]
