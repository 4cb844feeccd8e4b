import pytest
import yaml

from tests.rulesets.groups.table import Table, world


@pytest.fixture
def table(game):
    """Loads `world(...)`, with no dice scripted, so that an unexpected roll fails."""

    def table(**changes):
        game.load(yaml.dump(world(**changes)))
        game.script()
        return Table(game)

    return table
