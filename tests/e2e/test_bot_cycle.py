"""Whole cycles on a real TinyMUX, through crashes of the bot and of the game.

The tests are one story, in order, on one server.
"""

import signal
from datetime import UTC, datetime, timedelta

from tests.bot.texts import flat, form
from tests.e2e.harness import eventually

pytest_plugins = ["tests.bot.live"]

DEADLINE = datetime(2027, 3, 22, tzinfo=UTC)
TITLE = "Mack Influence Submission"


def test_two_players_and_a_wizard_play_a_cycle_through_crashes(shared_city):
    city = shared_city
    game, bot, jobs = city.game, city.bot, city.jobs
    job = jobs.files(city.mack, TITLE, form(asset="Nobody"))
    city.mack.until("Nobody")
    assert jobs.bucket(job) == "INFL"

    # The bot dies. What is typed meanwhile waits, and gets into the game's dump.
    game.loses(bot)
    city.gina.asks("+note/add Plan=Wait and see.", "That is queued")
    city.gina.asks("+influence/add Shade=scout Port Houston", "That is queued")
    city.gina.asks("+influence/submit", "That is queued")
    jobs.adds(city.mack, job, form())
    city.mack.until("That is queued")
    game.dump()
    bot.start()
    assert "About your +note/add of" in city.gina.until("Submitted 1 order")
    city.mack.until("Submitted 1 order")
    game.wizard.asks(f"+influence/job/reply {job}=Thank you.", "Mack")
    eventually(lambda: "new reply" in jobs.comments(job)[-1], "the comment")
    (ginas_job,) = eventually(lambda: jobs.numbers() - jobs.own - {job}, "Gina's job")
    comments = len(jobs.comments(job))

    # The game dies, and comes back with those four in its queue again, and without the comment
    # or Gina's job.
    game.kill()
    game.start()
    bot.until("with 4 commands waiting", times=2)
    city.settle()
    gina = game.login("Gina")
    assert "already" not in gina.arrival + gina.asks("+note", "Plan")
    assert gina.asks("+influence", "Shade scouts").count("Shade scouts") == 1
    eventually(lambda: "new reply" in jobs.comments(job)[-1], "the comment again")
    gina.asks(f"+myjob {ginas_job}", "Shade scouts")
    assert len(jobs.comments(job)) == comments

    bot.set_time(DEADLINE + timedelta(minutes=1))
    gina.until("The window for cycle 1 has closed")
    game.wizard.asks("+cycle/resolve", "ycle 1")
    game.wizard.asks("+cycle/answer Mack/1=She meets the harbour master.", "answered Mack/")
    game.wizard.asks("+cycle/publish", "published")
    gina.until("Your report for cycle 1 is ready")
    assert "harbour master" not in gina.asks("+influence/report", "Shade")

    # Mack has been offline since the crash.
    mack = game.login("Mack")
    if "is ready" not in flat(mack.arrival):
        mack.until("Your report for cycle 1 is ready")
    mack.asks("+influence/report 1", "She meets the harbour master.")
    eventually(lambda: jobs.is_closed(job), "the job to close")
    assert "+influence/report 1" in jobs.comments(job)[-1]
    assert "harbour master" not in "".join(jobs.comments(job))

    mack.asks("+influence/query 1=Is that all?", "gone to the storytellers")
    game.wizard.asks("+cycle/retract Mack/1@1", "It has been read")
    game.wizard.asks("+cycle/amend Mack/1@1=void", "already read")
    game.wizard.asks("+cycle/amend confirm", "is amended")
    mack.until("corrected your report")
    assert "harbour master" not in mack.asks("+influence/report 1", "Corrected on")
    assert bot.stop(signal.SIGTERM) == 0


def test_lines_typed_on_time_count_though_the_bot_returns_late(shared_city):
    game, bot = shared_city.game, shared_city.bot
    game.loses(bot)
    game.wizard.does("@boot *Mack", "@boot *Gina")
    gina, mack = game.login("Gina"), game.login("Mack")
    gina.asks("+influence/add Shade=scout Port Houston", "That is queued")
    gina.asks("+influence/submit", "That is queued")
    mack.asks(f"+influence/submit {form(asset='Nobody')}", "That is queued")
    mack.close()
    # The bot's clock stands just past the deadline, so lines a second old were typed before it.
    game.awaits_the_next_second()
    bot.set_time(DEADLINE + timedelta(days=21, milliseconds=500))
    bot.start()

    assert "Submitted 1 order for cycle 2" in flat(gina.until("cycle 2 has closed"))
    game.wizard.until("Mack's form was on time but faulty, so cycle 2 is held")
    mack = game.login("Mack")
    held = flat(mack.arrival + mack.asks("+influence/mend 1/Resource Name=Jace", "Submitted 1"))
    assert "Faulty, so it does not count yet" in held
    assert "gone to the storytellers" in held
    game.wizard.asks("+cycle/admit Mack", "now count in cycle 2")
    game.wizard.asks("+cycle/resolve/publish", "ycle 2 is published")
    mack.asks("+influence/report 2", "Jace")
    gina.asks("+influence/report 2", "Shade")
