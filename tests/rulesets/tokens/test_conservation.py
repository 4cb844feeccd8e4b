"""Tokens are conserved under any sequence of orders, answers and time."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from influence.cycles.ledger import questions
from influence.rulesets.tokens.rules import faults, matters, pools
from influence.rulesets.tokens.rules.state import Effect, Lead, Pool, Side, Support
from tests.effort import sampled
from tests.rulesets.tokens.conftest import now, world

HELD = {
    "Ann": "Government/overt 18, Military/covert 12",
    "Bob": "Military/overt 18, Government/covert 12",
    "Cat": "Government/overt 12, Military/covert 18",
}
# Criticals are made common, so that a short run meets them.
NUMBERS = {"sixes_to_fumble": 2, "ones_to_excel": 1, "hours_per_token": 6, "lock_days": 3}
STEPS = 200


def an_order(rng, person):
    turn, me = now(person), person.character.pk

    def one_of(*kinds):
        return rng.choice([each.number for kind in kinds for each in turn.all(kind, me)] or [1])

    pool, n, other = rng.choice(["overt", "covert"]), rng.randint(1, 3), rng.choice(list(HELD))
    return rng.choice(
        [
            f"burn {pool} {rng.choice(['check', 'info'])} {n}",
            f"lock {pool} {rng.choice(['check', 'money', 'social'])} {n}",
            f"lock overt social {n}",
            *[f"trace {other}"] * 2,
            *[f"oppose {one_of(Lead)} {pool} {n}"] * 4,
            *[f"raise {one_of(Side)} {n}"] * 3,
            f"assure {one_of(Side)}",
            f"stand {one_of(Side)}",
            f"invite {one_of(Effect, Side)} {other}",
            *[f"support {one_of(Effect, Side, Lead)} {pool} {n}"] * 2,
            f"release {one_of(Effect, Lead)}",
            f"use {one_of(Effect)}",
            f"recover {pool} {rng.choice(['ap', 'dice:3'])}",
        ]
    )


def a_ruling(rng, game):
    turn, name = now(game.staff), rng.choice(list(HELD))
    effects = [f"{turn.name(e.character)}/{e.number}" for e in turn.all(Effect)] or ["Ann/1"]
    first, second, pool = rng.choice(effects), rng.choice(effects), rng.choice(["Gov", "Mil"])
    return rng.choice(
        [
            *[f"clash {first} {second}"] * 6,
            f"reveal {first} to {name}",
            f"{rng.choice(['lost', 'lost', 'repaid', 'veto'])} {first}",
            f"rank {name}/{pool} {rng.choice(['-9', '+6'])}",
            f"downtime {name}",
            f"ap {name}/+1",
        ]
    )


def a_line(rng, game):
    person, kind = game[rng.choice(list(HELD))], rng.random()
    if kind < 0.5 and (asked := questions.asked_of(person.actor)):
        return person, f"+influence/choose 1={rng.choice(asked[0].options)}"
    if desk := [q for q in questions.on_the_desk(game.staff.actor) if q.options and kind < 0.2]:
        row = rng.choice(desk)
        return game.staff, f"+cycle/answer ?{row.tag}={rng.choice([*row.options, row.options[0]])}"
    if kind > 0.82:
        return game.staff, f"+influence/staff {a_ruling(rng, game)}: Words."
    return person, f"+influence/add {an_order(rng, person)}: Words."


def tallies(game):
    turn = now(game.staff)
    return {pool.key(): (pool, pools.tally(turn, pool)) for pool in turn.all(Pool)}


def check_the_books(game, tallied):
    """Counts from the other end: by effect and war, where a tally goes by pool."""
    turn, out, found = now(game.staff), Counter(), []
    for matter in (*turn.all(Effect), *turn.all(Side)):
        found += (helps := matters.supports(turn, matter))
        assert matter.help == sum(each.weight for each in helps)
        if getattr(matter, "how", "") != "burn":
            out[pools.of(turn, matter).key()] += matter.tokens - matter.bonus
            for each in helps:
                out[pools.of(turn, each).key()] += each.tokens
    assert set(found) == set(turn.all(Support))
    assert not list(faults.faults(turn))
    for key, (pool, tally) in tallied.items():
        assert min(*tally, pool.bonus) >= 0
        assert tally.available + pool.burned + out[key] == pool.rank + tally.owed
        assert not (tally.owed and tally.available)


def check_the_step(line, before, after):
    for key, (pool, tally) in after.items():
        was, old = before[key]
        if " rank " not in line and not line.endswith(("=rank", "=strip", "=steal", "=spare")):
            assert (pool.rank, max(tally.owed, old.owed)) == (was.rank, old.owed), line
        if line.startswith("+influence/add") and not re.search(" recover | release ", line):
            assert pool.burned >= was.burned, line
            assert pool.bonus <= was.bonus, line


@pytest.mark.parametrize("seed", sampled(range(4)))
def test_tokens_are_conserved(game, seed):
    rng, done = random.Random(seed), Counter()
    numbers = {**NUMBERS, "recovery": ("weekly", "check")[seed % 2]}
    game.load(world(numbers=numbers, **HELD), seed=str(seed))
    for name, other in pairwise([*HELD, "Ann"]):
        game[name].does("+influence/add lock overt social 2: Something to fight over.")
        lead = re.search(r"#(\d+)", game[other].does(f"+influence/add trace {name}"))[1]
        game[other].does(f"+influence/add oppose {lead} covert 2: A war to begin with.")
    after = tallies(game)
    for _ in range(STEPS):
        before, line = after, "time"
        if rng.random() < 0.06:
            game.wait(hours=rng.choice([3, 24, 72]))
        else:
            person, line = a_line(rng, game)
            if person.screen(line).refused:
                assert tallies(game) == before, line
            else:
                done.update(line.split()[:2])
        after = tallies(game)
        check_the_step(line, before, after)
        check_the_books(game, after)
    assert {"burn", "lock", "oppose", "raise", "support", "+influence/choose"} <= set(done)

    game.wait(days=30)
    turn = now(game.staff)
    for effect in turn.all(Effect):
        game.staff.does(f"+influence/staff end {turn.name(effect.character)}/{effect.number}")
    game.staff.does("+influence/staff downtime everyone")
    assert all(tally == (pool.rank, 0, 0, 0, 0, 0) for pool, tally in tallies(game).values())
