"""Two worlds that differ only in what someone has not earned must look the same to them.

Each test plays both, typing every switch with many arguments, and compares the bytes.
"""

import random

import pytest
import yaml

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles import retracting
from influence.cycles.windows.models import Report
from influence.requests.models import Request
from tests import ids
from tests.cities import city
from tests.effort import sampled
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
    "Zarkov_Wisp": [9],
}
FIGHT_DICE = {"Bob_Thugs": [2], "Cat_Thugs": [2], "Ann_Mob": [9]}
NAMES = ["Bob", "Bob/Shade", "Shade", "Sh", "Shadr", "Bob/Resources", "Vault", "Va", "Site P0000"]
NAMES += ["Lodge 0", "P0001/1", "Bob/Plan", "Dossier", "#1", "1", "2", "here"]
SECRET_NAMES = ["Zarkov", "Zar", "Zarkow", "Zarkov/Wisp", "Black Hand", "Hand"]
# Every way in which a player can type a name, other than as an order's target.
NAMING = [
    "+influence/add Dee=I want her to find out what {} is up to",
    "+influence/add Finn=counterintel {}",
    "+influence/submit Dee looks into {}, 3 dice.",
    "+influence/give Gus={}",
    "+influence/give {}=Bob",
    "+domain/guest Flat={}",
    "+domain {}",
    "+note/show Diary={}",
    "+note {}/Plan",
    "+myjob/addplayer 1={}",
    "+roll 5={}",
    "+roll/log {}",
]
ORDERS = [
    "Jo=cripple {}",
    "Jo=uncover {}",
    "Mob=attack {}",
    "Mob=secure {}",
    "Finn=counterintel {}",
]
ORDERS += ["Finn=surveil {}", "Jo=act: About {}."]
AFTERWARDS = [f"+influence/{switch}" for switch in ("report", "verify", "dossier", "news", "")]
AFTERWARDS += ["+myjobs/all", "+myjobs/new", "+myjob 1", "+assets"]


def world_with_ann(seed, *, eventful):
    """The same public names in both, and nothing else of anyone's but Ann's."""
    world = city(seed, players=4)
    world["characters"] |= {"Ann": ANN, "Bob": {}}
    world["places"]["Flat"] = {"owners": ["Ann"]}
    world["organisations"]["Choir"] = {"members": ["Ann"]}
    if eventful:
        wisp = {"Wisp": {"type": "spy", "level": 5}}
        world["characters"]["Zarkov"] = {"npc": True, "secret": True, "assets": wisp}
        world["organisations"]["Black Hand"] = {"members": ["Zarkov", "Bob"], "secret": True}
        world["organisations"]["Choir"]["members"].append("Zarkov")
        world["places"]["Flat"]["guests"] = ["Zarkov"]
        world["orders"]["Zarkov"] = [{"asset": "Wisp", "action": "surveil", "target": "Ann"}]
        spies = {"Shade": {"type": "spy", "level": 4}, "Tail": {"type": "spy", "level": 5}}
        world["characters"]["Bob"] = {
            "stats": {"Resources": 5},
            "assets": spies,
            "knows": ["Ann/Hal", "Zarkov"],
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
    lines += [line.format(name) for line in NAMING for name in SECRET_NAMES[seed % 2 :: 2]]
    lines += [f"+influence/add {order.format(rng.choice(SECRET_NAMES))}" for order in ORDERS]
    lines += ["+domain Flat"]
    for command, switch in every_switch():
        name = label(command, switch)
        lines += [name, *switch.help.examples]
        if switch.role <= role:
            lines += [
                f"{name} {each}" for each in (*rng.sample(NAMES, 3), rng.choice(SECRET_NAMES))
            ]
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
    game["Ann"].does("+note/add Diary=Nothing happened.")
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
    ids.go_on_from_the_highest(Request)
    for line in (*(f"+influence/add {order}" for order in ANNS_ORDERS), "+influence/submit"):
        ann.does(line)


def told_and_taken_back(game, name):
    game.staff.does(f"+cycle/tell {name}@1=Shade is Bob's.")
    said = retracting.listed(game.staff.actor, name, 1)[1][0]
    game.staff.does(f"+cycle/retract {name} #{said.tag}")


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


@pytest.mark.parametrize("seed", sampled([1, 2]))
def test_a_player_cannot_tell_two_worlds_apart(game, seed):
    ann, lines = ann_among_others(game), lines_for(Role.PLAYER, seed)

    def play(eventful):
        begin_anns_cycle(game, seed, eventful=eventful)
        stages = [screens(ann, lines)]
        game.staff.does("+cycle/resolve now")
        if eventful:
            game.staff.does("+cycle/rule Bob/1=modifier +2")
            game.staff.does("+cycle/tell Bob=For your eyes.")
            told_and_taken_back(game, "Ann")
        stages.append(screens(ann, lines))
        game.staff.does("+cycle/publish")
        stages.append(screens(ann, lines))
        if eventful:  # each changes rolls that were made against her, and that she never saw
            for ruling in ("Bob/Shade=void", "Bob/Tail=modifier +3", "Ann/Dee=target Bob"):
                game.staff.does(f"+cycle/amend {ruling}")
                game.staff.does("+cycle/amend confirm")
            told_and_taken_back(game, "Bob")
        return [*stages, screens(ann, AFTERWARDS)]

    assert "Failure" in in_both_worlds(play)[-1]["+influence/report"]


def test_a_storyteller_cannot_tell_what_is_aimed_at_their_own_character(game):
    sam = sam_who_plays_ann(game)
    names = [
        "Bob",
        "Bob/2",
        "Bob/Eli",
        "Bob/Dee",
        "Cat",
        "Cat/Dee",
        "Ann",
        "Bob/Eli=difficulty 7",
        "Bob/Eli=Words.",
    ]
    desk = [(c, s) for c, s in every_switch() if c.name == "+cycle" and s.names[0] != "alt"]
    lines = [f"{label(*pair)} {name}" for pair in desk for name in ("", *names)]
    lines += [
        "+cycle/amend Bob/Eli=modifier +3",
        "+cycle/log corrections",
        "+cycle/city Media",
        "+cycle/search sleeps",
        "+cycle/search e",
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
        if plotting:
            game.staff.does("+cycle/retract Cat/Dee@1=She sleeps by day.")
            game.staff.does("+cycle/amend Bob/Dee=void")
            game.staff.does("+cycle/amend confirm")
        return [*stages, screens(sam, lines)]

    assert "Eli gathers information on Cat" in in_both_worlds(play)[1]["+cycle/view Bob/Eli"]


CROSSFIRE = """
characters:
  Ann: {stats: {Wits: 2}, knows: [Bob/Pal], assets: {Hal: {type: ally, level: 3, area: Media}}}
  Bob: {assets: {Pal: {type: ally, level: 1, area: Media}, Owl: {type: spy, level: 1}}}
  Cat: {assets: {Thugs: {type: backup, level: 2}, Eli: {type: contact, level: 1, area: Media}}}
  Dan:
    assets: {Pip: {type: spy, level: 1}, Rex: {type: spy, level: 2}, Sly: {type: spy, level: 3}}
places: {Cafe: {owners: [Dan]}}
orders:
  Ann: [{asset: Hal, action: cripple, target: Bob/Pal}]
  Bob: [{asset: Owl, action: unread, text: The usual.}, {asset: Pal, action: act}]
  Dan:
  - {asset: Pip, action: monitor, at: Cafe}
  - {asset: Rex, action: counterintel, target: Bob}
  - {asset: Sly, action: surveil, target: Cat}
  Cat:
  - {asset: Eli, action: gather, target: Dan}
"""


def test_no_ruling_that_a_storyteller_may_make_changes_their_own_results(game):
    """Ann strikes at Bob. In one world Cat also jumps her, at the cafe that Dan's Pip watches."""
    sam = sam_who_plays_ann(game)
    rulings = ["void", "modifier +20", "counterintel Bob", "monitor Cafe", "target Bob", "at Cafe"]
    addresses = ["Bob/Owl", "Bob/Pal", "Cat/Thugs", "Cat/Eli", "Dan/Pip", "Dan/Rex", "Dan/Sly"]
    game["Dan"]

    def try_every(switch):
        own = Report.objects.filter(reader=game["Ann"].character)
        before, replies = own.get().facts, {}
        for line in (f"+cycle/{switch} {a}={r}" for a in addresses for r in rulings):
            with undone():
                replies[line] = sam.sees(line)
                sam.screen("+cycle/amend confirm")
                assert own.get().facts == before, line
        return replies

    def play(plotting):
        game.load(
            CROSSFIRE + "  - {asset: Thugs, action: attack, target: Ann, at: Cafe}" * plotting
        )
        game.pin(Ann_Hal=[9], Cat_Thugs=[9], Dan_Pip=[9, 2], Dan_Rex=[9, 2], Ann=[2])
        game.staff.does("+cycle/resolve now")
        stages = [try_every("rule")]
        game.staff.does("+cycle/publish anyway")
        return [*stages, try_every("amend")]

    assert "Recounted" in in_both_worlds(play)[0]["+cycle/rule Cat/Eli=modifier +20"]
