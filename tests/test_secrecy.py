"""Two worlds that differ only in what someone has not earned must look the same to them.

Each test plays both, typing every switch with many arguments, and compares the bytes.
"""

import random

import pytest
import yaml

from influence.actor import Role
from influence.characters import services as characters
from influence.requests.models import Request
from tests.cities import city
from tests.game import START
from tests.sample import every_switch, label, screens, undone

ANN = {
    "stats": {"Influence": 2, "Resources": 4, "Perception": 1, "Power Brokering": 1},
    "areas": ["Media"],
    "assets": {
        "Dee": {"type": "contact", "level": 1, "area": "Media"},
        "Hal": {"type": "ally", "level": 1, "area": "Media"},
        "Jo": {"type": "ally", "level": 2, "area": "Media"},
        "Gus": {"type": "spy", "level": 1},
        "Finn": {"type": "spy", "level": 2},
        "Mob": {"type": "backup", "level": 1},
    },
}
ANNS_ORDERS = ["Dee=gather Bob", "Hal=act: Buy a newspaper.", "Gus=counterintel"]
# Dee fails, whether or not she meets a spy. Hal succeeds. Gus notices no one.
DICE = {
    "Ann_Dee": [2],
    "Ann_Hal": [9],
    "Ann_Gus": [2],
    "Ann": [2],
    "Bob_Shade": [9],
    "Bob_Tail": [9],
}
FIGHT_DICE = {"Bob_Thugs": [2], "Cat_Thugs": [2], "Ann_Mob": [9]}
NAMES = ["Bob", "Bob/Shade", "Shade", "Sh", "Shadr", "Bob/Resources", "Vault", "Va", "Site P0000"]
NAMES += ["Lodge 0", "P0001/1", "Bob/Plan", "Dossier", "#1", "1", "2", "here"]
ORDERS = [
    "Jo=cripple {}",
    "Jo=uncover {}",
    "Mob=attack {}",
    "Mob=secure {}",
    "Finn=counterintel {}",
]
ORDERS += ["Finn=surveil {}", "Jo=act: About {}."]


def world_with_ann(seed, *, eventful):
    """The same public names in both, and nothing else of anyone's but Ann's."""
    world = city(seed, players=4)
    world["characters"] |= {"Ann": ANN, "Bob": {}}
    if eventful:
        spies = {"Shade": {"type": "spy", "level": 4}, "Tail": {"type": "spy", "level": 5}}
        world["characters"]["Bob"] = {
            "stats": {"Resources": 5},
            "assets": spies,
            "knows": ["Ann/Hal"],
        }
        world["places"]["Vault"] = {"owners": ["Bob"], "size": 2, "secret": True}
        world["places"]["Site P0000"] = {
            **world["places"]["Site P0000"],
            "owners": ["P0000", "Bob"],
        }
        world["organisations"]["Lodge 0"]["members"].append("Bob")
        world["orders"]["Bob"] = [
            {"asset": "Shade", "action": "counterintel"},
            {"asset": "Tail", "action": "surveil", "target": "Ann"},
        ]
    return yaml.dump(world, Dumper=yaml.CSafeDumper)


def lines_for(role, seed):
    """Every switch with its examples and a sample of names; and every name in every order."""
    rng = random.Random(seed)
    lines = [f"+influence/add {order.format(name)}" for order in ORDERS for name in NAMES[:10]]
    lines += [f"+influence/submit Resource Name: Jo%rAction: Cripple {name}" for name in NAMES[:6]]
    for command, switch in every_switch():
        name = label(command, switch)
        lines += [name, *switch.help.examples]
        if switch.role <= role:
            lines += [f"{name} {each}" for each in rng.sample(NAMES, 4)]
            lines += [f"{name} {'='.join(rng.sample(NAMES, 2))}" for _ in range(2)]
    return lines


def in_both_worlds(play):
    """`play(eventful)` returns, for each stage of a cycle, what was seen. Here it must match."""
    played = []
    for eventful in (False, True):
        with undone():
            played.append(play(eventful))
    for one, other in zip(*played, strict=True):
        assert {key: (one[key], other[key]) for key in one if one[key] != other[key]} == {}
    return played[1]


def ann_among_others(game):
    """They join before either world is loaded, and so are the same people in both."""
    for name in ("Ann", "Bob", "P0000", "P0001", "P0002", "P0003"):
        game[name]
    game["Ann"].does("+request Rent=Is it due?")
    return game["Ann"]


def begin_anns_cycle(game, seed, *, eventful):
    ann, bob = game["Ann"], game["Bob"]
    game.now = START
    game.load(world_with_ann(seed + 100 * eventful, eventful=eventful))
    game.pin(**DICE)
    if eventful:
        bob.does("+note/add Plan=Burn it all.")
        game["P0000"].does("+request Ann=She is up to something.")
        game.staff.does("+note/staffnote Ann/Dossier=Watch this one.")
        game.staff.does("+job/add 1=A private remark.")
        game.staff.does("+cycle/plot Ann=Doomed.")
    # Request numbers are game-wide, by custom. This brings both worlds to the same one.
    Request.objects.create(pk=100, owner=bob.character, created=game.now)
    for line in (*(f"+influence/add {order}" for order in ANNS_ORDERS), "+influence/submit"):
        ann.does(line)


def sam_who_plays_ann(game):
    sam = game.join("Sam", Role.STAFF, account=900)
    characters.remember_role(game["Ann"].character.pk, Role.STAFF, 900)
    game["Bob"], game["Cat"]
    return sam


def begin_the_plot_on_ann(game, *, plotting, violent=False):
    """Bob's last order is innocent. Any before it, and all of Cat's, are aimed at Ann."""
    contact = {"type": "contact", "area": "Media"}
    assets = {"Dee": {**contact, "level": 1}, "Eli": {**contact, "level": 2}}
    assets["Thugs"] = {"type": "backup", "level": 1}
    plot = [{"asset": "Dee", "action": "gather", "target": "Ann"}]
    plot += [{"asset": "Thugs", "action": "attack", "target": "Ann"}] * violent
    guard = ("Mob", "defend") if violent else ("Gus", "counterintel")
    orders = {
        "Ann": [{"asset": guard[0], "action": guard[1]}],
        "Bob": [*plot * plotting, {"asset": "Eli", "action": "gather", "target": "Cat"}],
        **({"Cat": plot} if plotting else {}),
    }
    people = {"Ann": ANN, "Bob": {"assets": assets}, "Cat": {"assets": assets}}
    game.load(yaml.dump({"characters": people, "orders": orders}))
    game.pin(Bob_Eli=[9, 2], Bob_Dee=[9], Cat_Dee=[9], Ann_Gus=[2], **FIGHT_DICE)


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_player_cannot_tell_two_worlds_apart(game, seed):
    ann, lines = ann_among_others(game), lines_for(Role.PLAYER, seed)

    def play(eventful):
        begin_anns_cycle(game, seed, eventful=eventful)
        stages = [screens(ann, lines)]
        game.staff.does("+cycle/resolve now")
        if eventful:
            game.staff.does("+cycle/rule Bob/1=modifier +2")
            game.staff.does("+cycle/tell Bob=For your eyes.")
        stages.append(screens(ann, lines))
        game.staff.does("+cycle/publish")
        return [*stages, screens(ann, lines)]

    assert "Failure" in in_both_worlds(play)[-1]["+influence/report"]


def test_a_storyteller_cannot_tell_what_is_aimed_at_their_own_character(game):
    sam = sam_who_plays_ann(game)
    names = [
        "Bob",
        "Bob/1",
        "Bob/2",
        "Bob/3",
        "Cat",
        "Cat/1",
        "Ann",
        "Bob/1=difficulty 7",
        "Bob/1=Words.",
    ]
    desk = [(c, s) for c, s in every_switch() if c.name == "+cycle" and s.names[0] != "alt"]
    lines = [f"{label(*pair)} {name}" for pair in desk for name in ("", *names)]
    lines += [
        "+jobs",
        "+jobs/all",
        "+jobs/search Influence",
        "+influence/report Bob",
        "+influence/report Cat",
    ]

    def play(plotting):
        begin_the_plot_on_ann(game, plotting=plotting)
        stages = [screens(sam, lines)]
        game.staff.does("+cycle/resolve now")
        if plotting:
            game.staff.does("+cycle/rule Bob/1=difficulty 4")
            game.staff.does("+cycle/answer Cat/1=She sleeps in the bank vault.")
        stages.append(screens(sam, lines))
        game.staff.does("+cycle/publish")
        return [*stages, screens(sam, lines)]

    assert "Eli gathers information on Cat" in in_both_worlds(play)[1]["+cycle/view Bob/1"]
