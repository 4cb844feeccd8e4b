import pytest

from tests.web.portal import WORLD, Visitor, sample


@pytest.fixture
def city(game):
    return sample(game)


@pytest.fixture
def staff(game):
    game.load(WORLD)
    for line in ("add Jace=gather Gina", "add Captain Reyes=act: A warrant.", "submit"):
        game["Mack"].does(f"+influence/{line}")
    game.pin(Mack_Jace=[6], **{"Mack_Captain Reyes": [9]}, Gina_Shade=[10])
    return Visitor(game.staff)
