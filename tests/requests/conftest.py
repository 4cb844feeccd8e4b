import pytest


@pytest.fixture
def mack(game):
    """Has filed request 1."""
    mack = game["Mack"]
    mack.does("+request Haven=May I rent the flat?")
    game.storyteller.notices()
    game.staff.notices()
    return mack
