"""The player's guide, typed in from top to bottom."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[3] / "docs" / "playing.md"


def test_every_command_in_the_guide_works(game):
    game.load("""
        characters:
          Mack: {stats: {Influence: 2, Resources: 4, Contacts: 3, Spies: 3, Retainers: 2}}
          Gina: {}
    """)
    lines = re.findall(r"^\+.*", GUIDE.read_text(), re.MULTILINE)
    for line in lines:
        game["Mack"].does(line)
        if note := re.match(r"\+note/add \w+/(\w+)=", line):
            game.storyteller.does(f"+note/approve Mack/{note[1]}")
    game.play_cycle()
    assert "9 dice (6 base + 2 Gangs + 1 Influence)" in game["Mack"].does("+influence/report")
