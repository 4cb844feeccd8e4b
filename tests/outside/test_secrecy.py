"""Two worlds that differ only in secrets send the same messages outside, at the same times."""

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.services import cycles
from influence.notices.events import Event
from influence.outside import sending
from influence.outside.models import Message
from tests import test_secrecy as worlds
from tests.game import START
from tests.outside.town import ANN_ID, BOB_ID
from tests.test_secrecy import in_both_worlds
from tests.web.portal import Visitor


def heard(outside, address, channels=("city", "staff")):
    """All that has reached the channels, the feed and one address since the last time."""
    mails = [text for to, text in outside.mails() if to == address]
    feed = Visitor().get("calendar.ics").content
    return {"mail": mails, "feed": feed, **{name: outside.posts(name) for name in channels}}


def through_a_cycle(game, listen, meddle=lambda: None):
    """Each day is a stage, so a message at another time shows."""
    stages = [listen()]
    game.now = cycles.the_open_one().deadline
    game.wait(days=-3)
    for day in range(6):
        game.wait(days=1)
        game.tick()
        if day == 3:
            game.staff.does("+cycle/news The bridge is down.")
            meddle()
        if day == 4:
            game.staff.does("+cycle/publish anyway")
        stages.append(listen())
    return stages


@pytest.mark.parametrize("whole", ["on", "off"])
def test_a_player_and_the_city_cannot_tell_two_worlds_apart(game, outside, whole):
    ann, bob = worlds.ann_among_others(game), outside.subscribe(game["Bob"])
    outside.subscribe(ann).does(f"+influence/notify whole={whole}")
    ann.does(f"+influence/notify {ANN_ID}")
    bob.does(f"+influence/notify {BOB_ID}")

    def play(eventful):
        def meddle():
            if eventful:
                game.staff.does("+cycle/tell Bob=For your eyes.")
                worlds.told_and_taken_back(game, "Ann")

        def listen():
            return heard(outside, "ann@example.test", ["city"])

        worlds.begin_anns_cycle(game, 1, eventful=eventful)
        if eventful:  # an alt of Bob's
            game["P0001"].does(f"+influence/notify {BOB_ID}")
        stages = through_a_cycle(game, listen, meddle)
        if eventful:
            game.staff.does("+cycle/amend Bob/Shade=void")
            game.staff.does("+cycle/amend confirm")
        return [*stages, listen()]

    stages = str(in_both_worlds(play))
    assert all(each in stages for each in ("near", "opened", "are out", "bridge", BOB_ID))
    assert "a report is ready" in stages and ("Failure" in stages) == (whole == "on")


def test_a_storyteller_who_plays_learns_nothing_from_the_staffs_channel(game, outside):
    outside.subscribe(worlds.sam_who_plays_ann(game))
    outside.subscribe(game["Bob"])

    def play(plotting):
        game.now = START
        sending._lanes.clear()
        worlds.begin_the_plot_on_ann(game, plotting=plotting, violent=True)
        # Only the world with a plot has mail for Bob that fails.
        outside.smtp.unknown = {"bob@example.test"} if plotting else set()
        return through_a_cycle(game, lambda: heard(outside, "sam@example.test"))

    stages = str(in_both_worlds(play))
    assert "is ready" in stages and "has waited" in stages and "work waits" in stages


def test_the_summary_counts_no_question_that_a_storyteller_stands_aside_from(game, outside):
    game.house_rules("rulesets: [backing]")
    game.join("Sam", Role.STORYTELLER, account=900)
    game.join("Bob")
    characters.remember_role(game["Ann"].character.pk, Role.STORYTELLER, 900)
    outside.flush()
    for name, guild, expected in (("Ann", "Legions", []), ("Bob", "Guild", ["1 open question"])):
        game.staff.does(f"+influence/staff rate {name}/{guild} 3")
        game[name].does(f"+influence/add requisition {guild}/Manse 1: A roof.")
        assert [each.event for each in Message.objects.all()] == [Event.SUMMARY]
        game.wait(days=1)
        assert [each.partition(".")[0] for each in outside.posts("staff")] == expected
