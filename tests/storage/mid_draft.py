"""Run by test_kept.py, on a game that 0.2.0 left with cycle 1 in draft.

It has 84 orders. One is void, one has an answer that a ruling made stale, and every other has the
answer "Answer <its id>." Some jobs are added, as 0.2.0's bot would have left them.
"""

import sys
from pathlib import Path

from django.db import connection

from influence.cli import database
from influence.cli.environment import load_game
from influence.cli.folder import DataFolder
from tools import sample_game

# Characters 2, 3 and 4 submitted requests 1, 2 and 3 in cycle 1. Request 2 has had a reply.
BOT_ROWS = (
    "influence_softcodeplayer VALUES (2, '#2:1', 2, '{}'), (3, '#3:1', 3, '{}'), "
    "(4, '#4:1', 4, '{}')",
    "influence_requestentry VALUES (7, 0, 'Owner', 0, 'replied', 'Noted.', 2)",
    "influence_relayedjob (objid, title, cycle_number, closed, player_id) VALUES "
    "('plain', '', 1, 0, 2), ('replied to', '', 1, 0, 3), ('closed', '', 1, 1, 4), "
    "('refused', '', 2, 0, 4)",
)


def check_the_bots_jobs():
    from influence.bot.models import RelayedJob

    assert set(RelayedJob.objects.values_list("objid", "request", "last_entry")) == {
        ("plain", 1, 0),
        ("replied to", 2, 7),
        ("closed", None, 0),
        ("refused", None, 0),
    }


def main(folder):
    load_game(DataFolder(folder))
    with connection.cursor() as cursor:
        for rows in BOT_ROWS:
            cursor.execute(f"INSERT INTO {rows}")
    database.bring_up_to_date()
    check_the_bots_jobs()
    from influence.core.actor import Actor, Role
    from influence.cycles.windows.models import Order
    from influence.cycles.windows.screens import reports as screens
    from influence.cycles.windows.services import drafts, reports
    from influence.text.layout import as_text

    def answered():
        return {order.pk for order in Order.objects.filter(cycle=1) if order.is_answered}

    def replays():
        replay = drafts.replay(Actor(1, "Owner", Role.STAFF, sample_game.now()), 1)
        return replay.seed_matches and replay.results_match and replay.reports_match

    before, void = answered(), Order.objects.get(lapsed="void")
    assert (len(before), void.lapse_reason) == (82, "Filed twice.")
    assert replays()
    # Any ruling recounts the whole draft, with today's code.
    sample_game.play("Owner", f"+cycle/rule {void.character.name}/{void.asset_name}=void")
    sample_game.play("Owner", "+cycle/publish")
    assert answered() == before and replays()
    for order in Order.objects.filter(cycle=1):
        reader = Actor(order.character_id, "Reader", Role.PLAYER, sample_game.now())
        report = as_text(screens.report(reports.own(reader, 1)))
        assert (f"Answer {order.pk}." in report) == (order.pk in before)
        assert "Held back" not in report


if __name__ == "__main__":
    main(Path(sys.argv[1]))
