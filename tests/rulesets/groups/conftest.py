import pytest
import yaml

from influence.core import config
from influence.cycles.ledger import state
from influence.cycles.ledger.rulesets import Chosen
from tests.rulesets.groups.table import Table, world


@pytest.fixture
def table(game):
    """Loads `world(...)`, with no dice scripted, so that an unexpected roll fails."""

    def table(**changes):
        game.load(yaml.dump(world(**changes)))
        game.script()
        return Table(game)

    yield table
    # Wherever play has led, an export of it must load again.
    for chosen in config.parts(Chosen):
        assert state.faults(chosen, game.now) == []
