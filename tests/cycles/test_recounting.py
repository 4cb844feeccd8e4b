"""A ruling recounts only part of a cycle, and must leave what a whole recount would."""

import random

import pytest
import yaml

from influence.cycles.windows.models import Order, Report, Result
from influence.cycles.windows.services import cycles, drafts
from influence.rulesets.v20.models import DossierEntry, Harm, ResourceHit, RumourHeard, Wound
from influence.rulesets.v20.project_models import ProjectStep
from tests.cities import AREAS, city
from tests.effort import sampled
from tests.sample import undone

PLAYERS = 20
STORED = {
    Result: ("order", *drafts.ResultRow._fields),
    Report: ("reader", "facts"),
    Harm: ("character", "asset", "destroyed", "ends"),
    ResourceHit: ("character", "dots"),
    Wound: ("character", "lethal", "bashing"),
    RumourHeard: ("character", "rumour"),
    ProjectStep: ("character", "order", "project", "successes"),
}


def tangled(seed):
    """A city in which people also lend actions, share assets and work on projects."""
    rng, world = random.Random(seed), city(seed, PLAYERS, orders_each=3)
    world["rumors"] = [{"about": area, "text": f"{area} {n}."} for area in AREAS for n in range(3)]
    people, given = world["characters"], world["orders"]
    for name in people:
        partner = rng.choice([other for other in people if other != name])
        for asset in people[name]["assets"].values():
            asset["shared_with"] = [partner] * (asset["type"] == "backup" or rng.random() < 0.5)
        people[name]["projects"] = {"Works": {"needs": 20}}
        for order in given[name]:
            if order["action"] in ("act", "gather", "attack", "cripple") and "helps" not in order:
                order |= {"toward": "Works"} if order["action"] == "act" else {}
                if rng.random() < 0.5 and "Aide" not in people[partner]["assets"]:
                    people[partner]["assets"]["Aide"] = {"type": "retainer", "level": 1}
                    lent = {"asset": "Aide", "action": "act", "helps": name, "modifier": 6}
                    given[partner].append(lent | {"ruling": "allow"})
                    order["helped_by"] = [partner]
    return world


def stored():
    state = {table: sorted(table.objects.values_list(*STORED[table])) for table in STORED}
    in_turn = DossierEntry.objects.order_by("character", "pk")
    return state | {DossierEntry: list(in_turn.values_list("character", "clue"))}


def rulings(rng, world):
    """Yields one for every order, in no order. Some will be refused."""
    for order in rng.sample(list(rows := Order.objects.select_related("character")), len(rows)):
        aimed = [
            f"target {rng.choice(list(world['characters']))}",
            f"at {rng.choice(list(world['places']))}",
        ]
        typed = rng.choice(["void", "void", "modifier +9", "modifier -9", "succeeds 5", *aimed])
        yield f"{order.character.name}/{order.number}={typed}"
        if typed == "void" and rng.random() < 0.5:
            yield f"{order.character.name}/{order.number}=clear"


@pytest.mark.parametrize("seed", sampled(range(12)))
def test_a_partial_recount_equals_a_whole_one(game, monkeypatch, seed):
    rng, world = random.Random(seed), tangled(seed)
    game.load(yaml.dump(world, Dumper=yaml.CSafeDumper), seed=str(seed))
    game.staff.does("+cycle/resolve now")
    cycle, before, moved = cycles.numbered(1), stored(), set()
    recounted, store = [], drafts.store
    monkeypatch.setattr(drafts, "store", lambda *a: recounted.append(a[1].readers) or store(*a))
    for ruling in rulings(rng, world):
        if not game.staff.screen(f"+cycle/rule {ruling}").refused:
            partial = stored()
            store(cycle, drafts.again(cycle))
            assert stored() == partial, ruling
            moved |= {table for table in partial if partial[table] != before[table]}
    assert moved >= {Result, Report, Harm, DossierEntry}
    assert len(recounted) > 2 * PLAYERS
    assert sum(map(len, recounted)) < len(recounted) * PLAYERS / 2


def test_harm_follows_an_asset_that_was_handed_over(draft):
    draft.staff.does("+influence/set Cat=Spies 1")
    draft.staff.does("+assets/give Bob/Gus=Cat")
    with undone():
        draft.staff.does("+cycle/rule Ann/Hal=void")
        assert not Harm.objects.exists()
    draft.staff.does("+cycle/publish")
    draft.staff.does("+cycle/amend Ann/Hal=void")
    draft.staff.does("+cycle/amend confirm")
    assert not Harm.objects.exists()
