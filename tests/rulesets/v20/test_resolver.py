"""What must hold of any cycle, and the rulings that the casebook leaves untried."""

import random

import pytest
import yaml

from influence.choice import read_world
from influence.dice.streams import SeededDice
from influence.rulesets.v20.rules.adjudication import Adjudication
from influence.rulesets.v20.rules.resolver import resolve
from tests.cities import city

SEEDS = range(12)


@pytest.fixture
def read(tmp_path):
    def read(world):
        path = tmp_path / "world.yaml"
        text = world if isinstance(world, str) else yaml.dump(world, Dumper=yaml.CSafeDumper)
        path.write_text(text)
        return read_world(path, pinned_dice=True)

    return read


@pytest.mark.parametrize("seed", SEEDS)
def test_shuffling_the_orders_changes_nothing(read, seed):
    file, dice = read(city(seed, 5, 8)), SeededDice.from_one(str(seed))
    shuffled = random.Random(seed).sample(file.orders, len(file.orders))
    assert resolve(file.world, shuffled, dice) == resolve(file.world, file.orders, dice)


@pytest.mark.parametrize("seed", SEEDS)
def test_moving_orders_about_in_a_file_changes_only_their_numbers(read, seed):
    def by_asset(world):
        file = read(world)
        resolution = Adjudication(file, "seed").resolution
        results = {
            o.order.asset: (o.shown, o.success, o.grade) for o in resolution.outcomes.values()
        }
        return results, resolution.harm, resolution.wounds, resolution.learned

    world = city(seed, 5, 8)
    before = by_asset(world)
    for orders in world["orders"].values():
        random.Random(seed).shuffle(orders)
    assert by_asset(world) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_no_character_dies_or_goes_into_debt(read, seed):
    world = city(seed, 8, 4)
    for name, character in list(world["characters"].items())[1:]:
        character["assets"] = {
            "Mob": {"type": "backup", "level": 5},
            "Hal": {"type": "ally", "level": 1, "area": "Media"},
        }
        character["knows"] = ["P0000/Resources"]
        world["orders"][name] = [
            {"asset": "Mob", "action": "attack", "target": "P0000", "lethal": seed % 2 == 0},
            {"asset": "Hal", "action": "cripple", "target": "P0000/Resources", "influence": 3},
        ]
    world["characters"]["P0000"]["knows"], world["orders"]["P0000"] = [], []
    summary = Adjudication(read(world), str(seed)).summary()
    assert summary["wounds"] == {"P0000": 7}
    owned = world["characters"]["P0000"]["stats"]["Resources"]
    assert summary["resources_lost"].get("P0000", 0) <= owned


@pytest.mark.parametrize("seed", SEEDS)
def test_every_die_can_be_traced_to_a_rule(read, seed):
    """Each part of each pool is checked against the world by the rule that it names."""
    file = read(city(seed, 5, 8))
    world, tables = file.world, file.world.rules.tables

    def due(side, order, why):
        owner, asset = world.characters[side.employer], side.asset
        if why in tables.traits.attribute_names + tables.traits.ability_names:
            return (asset or owner).stats.get(why, 0)
        return {
            "base": tables.kinds[asset.kind].dice[asset.level - 1],
            "Supernatural Asset": 2 * (why in asset.merits),
            "Armory": min(3, owner.stats["Armory"]) * (asset.kind in ("backup", "retainer")),
            "Influence": order and order.influence,
            "storyteller": order and order.modifier,
            order and order.expertise: 2,
        }[why]

    rolls = []
    for outcome in resolve(world, file.orders, SeededDice.from_one(str(seed))).outcomes.values():
        for contest in outcome.contests:
            rolls.append((contest.actor, outcome.order, contest.roll))
            rolls += [(each.side, each.side.post, each.roll) for each in contest.defences]
    assert len(rolls) > 30
    for side, order, roll in rolls:
        assert [dice for dice, _ in side.hand.parts] == [
            due(side, order, w) for _, w in side.hand.parts
        ]
        assert len(roll.faces) == max(1, sum(dice for dice, _ in side.hand.parts))


def summary_of(read, characters, orders, dice, **more):
    dice = {roller: (faces + [2] * 30) for roller, faces in dice.items()}
    world = {"characters": characters, "orders": orders, "dice": dice, **more}
    return Adjudication(read(world), "seed").summary()


def has(**assets):
    kinds = {name: spec.split() for name, spec in assets.items()}
    area = {"area": "Media"}
    return {
        "assets": {
            name: {
                "type": kind,
                "level": int(level),
                **(area if kind in ("contact", "ally") else {}),
            }
            for name, (kind, level) in kinds.items()
        }
    }


def order(asset, action, target=None, **more):
    return {"asset": asset, "action": action, **({"target": target} if target else {}), **more}


def test_a_guard_never_opposes_its_own_employer(read):
    summary = summary_of(
        read,
        {"Ann": has(Dee="contact 1", Gus="spy 5"), "Bob": {}},
        {"Ann": [order("Dee", "gather", "Bob"), order("Gus", "counterintel", "Bob")]},
        {"Ann/Dee": [6], "Ann/Gus": [9] * 10},
    )
    assert summary["orders"]["Ann/1"] == {"outcome": "success", "pool": 6, "grade": 1}


def test_a_tie_at_the_watch_stops_the_order_with_no_fight(read):
    summary = summary_of(
        read,
        {"Ann": has(Finn="spy 1"), "Bob": has(Mob="backup 1")},
        {"Ann": [order("Finn", "scout", at="Docks")], "Bob": [order("Mob", "secure", at="Docks")]},
        {"Ann/Finn": [9], "Bob/Mob": [9], "Bob/Mob fight": [9] * 5},
        places={"Docks": {"owners": ["Bob"]}},
    )
    assert (summary["orders"]["Ann/1"]["outcome"], summary["harm"], summary["alerted"]) == (
        "failure",
        {},
        {},
    )


def test_one_bodyguard_can_fall_while_another_stops_the_attack(read):
    summary = summary_of(
        read,
        {"Ann": has(Mob="backup 3"), "Bob": has(Weak="backup 1"), "Cat": has(Firm="backup 1")},
        {
            "Ann": [order("Mob", "attack", "Bob")],
            "Bob": [order("Weak", "defend", "Bob")],
            "Cat": [order("Firm", "defend", "Bob")],
        },
        {"Ann/Mob": [9, 9], "Bob/Weak": [], "Cat/Firm": [9, 9, 9]},
    )
    assert summary["harm"] == {"Bob/Weak": "disabled", "Ann/Mob": "disabled"}
    assert summary["wounds"] == {}
    assert summary["alerted"] == {"Bob": ["Ann/1"], "Cat": ["Ann/1"]}


def test_a_spy_s_edge_counts_against_a_tail_but_not_a_cripple(read):
    ann = has(Hal="ally 1", Finn="spy 1") | {"knows": ["Bob/Gus"]}
    summary = summary_of(
        read,
        {"Ann": ann, "Bob": has(Gus="spy 5")},
        {"Ann": [order("Hal", "cripple", "Bob/Gus"), order("Finn", "surveil", "Bob/Gus")]},
        {"Ann/Hal": [7], "Ann/Finn": [7], "Bob/Gus": []},
    )
    assert [each["outcome"] for each in summary["orders"].values()] == ["success", "failure"]


def test_a_wraith_slips_past_a_domain_and_botches_unseen(read):
    summary = summary_of(
        read,
        {"Ann": has(Grey="wraith 1"), "Bob": has(Mob="backup 5")},
        {"Ann": [order("Grey", "scout", at="Manor")], "Bob": [order("Mob", "secure", at="Manor")]},
        {"Ann/Grey": [1]},
        places={"Manor": {"owners": ["Bob"], "size": 3}},
    )
    assert (summary["orders"]["Ann/1"]["outcome"], summary["alerted"]) == ("failure", {})


def test_an_npc_with_no_stats_rolls_six_dice(read):
    summary = summary_of(
        read,
        {"Ann": has(Finn="spy 3"), "Bob": {"npc": True}},
        {"Ann": [order("Finn", "surveil", "Bob")]},
        {"Ann/Finn": [9] * 8, "Bob": [9] * 9},
    )
    assert summary["orders"]["Ann/1"]["grade"] == 2


def test_two_uncovers_go_on_down_one_list_past_what_is_known(read):
    bob = has(Gus="spy 1", Hal="ally 1", Eli="contact 2", Dee="contact 1") | {
        "stats": {"Resources": 2}
    }
    summary = summary_of(
        read,
        {"Ann": has(Jo="ally 1", Kit="ally 2") | {"knows": ["Bob/Dee"]}, "Bob": bob},
        {"Ann": [order("Jo", "uncover", "Bob"), order("Kit", "uncover", "Bob")]},
        {"Ann/Jo": [9, 9], "Ann/Kit": [9] * 6},
    )
    assert summary["uncovered"] == {
        "Ann/1": ["Bob/Resources", "Bob/Eli"],
        "Ann/2": ["Bob/Hal", "Bob/Gus"],
    }
