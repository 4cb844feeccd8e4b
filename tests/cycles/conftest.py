import pytest

FEUD = """
rules: {timezone: America/Chicago}
characters:
  Ann:
    stats: {Influence: 2, Wits: 2}
    areas: [Underworld]
    knows: [Bob/Gus]
    assets:
      Dee: {type: contact, level: 3, area: Underworld, expertise: [Gangs]}
      Hal: {type: ally, level: 1, area: Underworld}
      Mob: {type: backup, level: 2}
  Bob:
    stats: {Influence: 1, Resources: 3}
    assets:
      Gus: {type: spy, level: 1}
      Ida: {type: spy, level: 2}
  Cat:
    assets:
      Eli: {type: contact, level: 1, area: Media}
places:
  Docks: {owners: [Bob]}
  Vault: {owners: [Bob], secret: true}
organisations:
  Chantry: {members: [Bob]}
orders:
  Ann:
  - {asset: Dee, action: gather, target: Bob, text: Whom does he meet}
  - {asset: Hal, action: cripple, target: Bob/Gus}
  Bob:
  - {asset: Gus, action: counterintel, target: Bob}
"""


@pytest.fixture
def feud(game):
    """Ann's two orders get past Bob's spy: the first by 2, and the second disables it."""
    game.load(FEUD)
    game.pin(Ann_Dee=[6, 7, 9, 2, 2, 2], Ann_Hal=[9, 9, 9, 2, 2, 2], Bob_Gus=[9, 2, 2, 2, 2, 2])
    return game


@pytest.fixture
def draft(feud):
    feud.staff.does("+cycle/resolve now")
    for name in ("Ann", "Bob", "Cat", "Storyteller", "Staff"):
        feud[name].notices()
    return feud
