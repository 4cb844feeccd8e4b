"""Django's own dump and load, which a host may use to change databases."""

from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from tests.storage.tables import every_row

ROOT = Path(__file__).parents[2]


def our_columns():
    """Django cuts Evennia's own time column to the millisecond."""
    return {
        table: [{**row, "db_date_created": None} for row in rows]
        for table, rows in every_row().items()
    }


@pytest.mark.parametrize(
    "world", ["tests/storage/campaign.yaml", "world/tokens.yaml", "world/houston.yaml"]
)
def test_a_played_game_is_dumped_and_loaded_whole(game, tmp_path, world):
    dump = tmp_path / "game.json"
    game.wait(microseconds=123_456)
    with transaction.atomic():
        game.load(ROOT / world)
        game["Ann"].does("+note/add Plan=Wait.%rThen strike.")
        game["Ann"].does("+request Rent=Is it due?")
        if "campaign" in world:
            game.play_cycle()
        game.wait(days=8)
        game.tick()
        played = our_columns()
        call_command("dumpdata", "influence", output=str(dump), verbosity=0)
        transaction.set_rollback(True)
    assert our_columns() != played
    call_command("loaddata", str(dump), verbosity=0)
    assert our_columns() == played
