import pytest
import yaml

from influence.core import config
from influence.cycles.ledger import turns
from influence.cycles.ledger.rulesets import Chosen
from influence.rulesets.tokens.rules import pools
from influence.rulesets.tokens.rules.state import Pool


def world(*, numbers=None, target=None, npcs=(), **held):
    """`Ann="Criminal/covert 4, Military/overt 2"`. `target` sets every first pool's target."""
    characters, records = {}, []
    for name, text in held.items():
        parts = [each.replace("/", " ").split() for each in text.split(",") if each]
        records += [
            {"character": name, "sphere": sphere, "mode": mode, "rank": int(rank)}
            for sphere, mode, rank in parts
        ]
        trait = target - int(parts[0][2]) if target and parts else 0
        characters[name] = {"stats": {"Charm": trait, "Intuition": trait}, "npc": name in npcs}
    return yaml.dump(
        {
            "rules": {"rulesets": {"tokens": numbers or {}}},
            "characters": characters,
            "state": {"tokens": {"records": {"pool": records}}},
        }
    )


@pytest.fixture
def cast(game):
    def cast(npcs=(), **options):
        game.load(world(npcs=npcs, **options))
        return [game[name] for name in options if name[0].isupper() and name not in npcs]

    return cast


def add(person, line):
    return person.does(f"+influence/add {line}")


def refused(person, line):
    return person.cannot(f"+influence/add {line}")


def rule(game, line):
    return game.storyteller.does(f"+influence/staff {line}")


def heard(person):
    return person.does("+influence/report")


def now(person):
    """The state as it stands, to read."""
    [tokens] = config.parts(Chosen)
    turns.catch_up(tokens, person.game.now)
    return turns.reading(tokens, person.actor)


def count(person, sphere=""):
    """A pool's tally, without its zeros."""
    turn = now(person)
    [pool] = [p for p in turn.all(Pool, person.character.pk) if p.sphere.startswith(sphere)]
    whole = {**pools.tally(turn, pool)._asdict(), "bonus": pool.bonus}
    return {state: number for state, number in whole.items() if number}
