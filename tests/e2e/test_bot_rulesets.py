"""The rulesets without windows, through the bot."""

import pytest
import yaml

from influence.choice import LEDGER
from tests.bot import live, mush
from tests.e2e.harness import eventually
from tests.outside import stand_ins


@pytest.fixture
def hooks(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_ins.webhooks() as server:
        yield server


@pytest.fixture
def town(tmp_path, hooks):
    game = live.started_game(tmp_path)
    bot = mush.LiveBot(tmp_path / "bot", game.port, f"{live.QUICK}board: Announcements\n")
    (bot.folder / "house-rules.yaml").write_text(yaml.dump({"rulesets": list(LEDGER)}))
    with (bot.folder / "settings.py").open("a") as settings:
        settings.write(f"\nINFLUENCE_NOTIFY = {{'city': ['json://{hooks.host}/city']}}\n")
    try:
        systems = live.Systems(game)
        game.install()
        yield game, systems, bot
        assert "Traceback" not in bot.output
    finally:
        bot.stop()
        game.kill()


def test_orders_questions_and_reports(town, hooks):
    game, systems, bot = town
    tamsin, wizard = game.join("Tamsin"), game.wizard
    bot.start()
    verbs = tamsin.asks("+influence/verbs", "disband")
    assert all(verb in verbs for verb in ("requisition", "cultivate", "burn", "task"))

    tamsin.asks("+influence/mail on", "will be mailed")
    wizard.asks("+influence/staff rate Tamsin/Legions 3", "Tamsin")
    tamsin.asks("+influence/add requisition Legions/Manse 1: A roof.", "storyteller")
    asked = wizard.asks("+cycle/next", "+cycle/answer ?")
    tag = asked.partition("Question ")[2].split()[0]
    wizard.asks(f"+cycle/answer {tag}=common", "Answered")
    tamsin.until("+influence/report backing")
    assert "Manse 1" in tamsin.asks("+influence/report", "Result")

    wizard.asks("+cycle/news The bridge is down.", "news")
    assert "bridge" in eventually(lambda: hooks.texts("city"), "the post")[0]
    eventually(lambda: "bridge" in systems.board(tamsin, "Announcements"), "the board's post")
    wizard.asks("+cycle/tell Tamsin=A courier waits.", "Added")
    mailbox = [game.read_mail.format(number) for number in range(1, 5)]
    eventually(lambda: "A courier waits." in tamsin.reads(*mailbox), "the mail")
