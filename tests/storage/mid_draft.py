"""Run by test_kept.py, on a game that 0.2.0 left with cycle 1 in draft.

It has 84 orders. One is void, one has an answer that a ruling made stale, and every other has the
answer "Answer <its id>."
"""

import sys
from pathlib import Path

from influence.cli import database
from influence.cli.environment import load_game
from influence.cli.folder import DataFolder
from tools import sample_game


def main(folder):
    load_game(DataFolder(folder))
    database.bring_up_to_date()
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
