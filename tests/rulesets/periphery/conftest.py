"""Ann has a Base of 7 and a Periphery of 3, five dice for upkeep, and five to resist with."""

from datetime import UTC, datetime

import pytest
import yaml

from influence.core import config
from influence.cycles.ledger import state
from influence.cycles.ledger.rulesets import Chosen
from tests.ledger import settle

STATS = {
    "Ann": {"Influence": 2, "Fame": 1, "Arcane": 1, "Charisma": 3, "Leadership": 2, "Etiquette": 2}
    | {"Subterfuge": 1, "Perception": 2, "Investigation": 1},
    "Bob": {"Influence": 1, "Charisma": 3, "Leadership": 3},
    "Cat": {"Influence": 1, "Charisma": 1, "Leadership": 1},
    "Dee": {"Influence": 1, "Fame": 1},
}
POINTS = {"Ann": {"Politics": 6, "Media": 4}, "Bob": {"Media": 6}, "Cat": {"Labor": 3}}
LAST_WEEK_OF_MARCH = datetime(2027, 3, 30, tzinfo=UTC)
BILL = {"number": 1, "title": "The Harbor Bill", "progress": 4}


def world(*actions, rules=None, points=None, event=None):
    standings = [{"character": n, "points": held} for n, held in (POINTS | (points or {})).items()]
    records = {"standing": standings, "event": [BILL | (event or {})], "action": list(actions)}
    return yaml.safe_dump(
        {
            "rules": {"rulesets": {"periphery": rules or {}}},
            "characters": {name: {"stats": stats} for name, stats in STATS.items()},
            "state": {"periphery": {"records": records}},
        }
    )


def running(character, verb, sphere, points, number=1, **more):
    """An action with all its points mobilised."""
    action = {"character": character, "number": number, "verb": verb, "sphere": sphere}
    action |= {"wanted": points, "mobilised": points, "complex": verb in ("attack", "cultivate")}
    aim = {"event": "public 1"} if verb in ("boost", "block") else {"aim": sphere}
    return action | aim | more


def week(game, *rolls):
    """Ends the week, in which exactly these rolls must be made."""
    left = game.script(*rolls)
    game.wait(days=7)
    game.tick()
    assert left == []
    assert faults(game) == []


def faults(game):
    """Whatever play leads to must pass as a world file, or an export could not be brought back."""
    return state.faults(config.parts(Chosen)[0], game.now)


def approved(game, name, order, answer="approve"):
    game[name].does(f"+influence/add {order}: For the good of the city.")
    return settle(game.staff, f"{name} would", answer)


def report(person):
    return person.does("+influence/report")


@pytest.fixture
def month_end(game):
    game.now = LAST_WEEK_OF_MARCH
    return game
