"""The rulesets without windows, through a bot that has no code for them."""

import pytest
import yaml

from influence.choice import LEDGER
from tests.bot import mush
from tests.bot.live import QUICK, started_game
from tests.e2e.harness import eventually
from tests.outside import stand_ins


@pytest.fixture
def hooks(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_ins.webhooks() as server:
        yield server


@pytest.fixture
def town(tmp_path, hooks):
    game = started_game(tmp_path)
    bot = mush.LiveBot(tmp_path / "bot", game.port, QUICK)
    (bot.folder / "house-rules.yaml").write_text(yaml.dump({"rulesets": list(LEDGER)}))
    with (bot.folder / "settings.py").open("a") as settings:
        settings.write(f"\nINFLUENCE_NOTIFY = {{'city': ['json://{hooks.host}/city']}}\n")
    try:
        game.install()
        yield game, bot
        assert "Traceback" not in bot.output
    finally:
        bot.stop()
        game.kill()


def test_orders_questions_and_reports(town, hooks):
    game, bot = town
    tamsin, wizard = game.join("Tamsin"), game.wizard
    bot.start()
    verbs = tamsin.asks("+influence/verbs", "disband")
    assert all(verb in verbs for verb in ("requisition", "cultivate", "burn", "task"))

    wizard.asks("+influence/staff rate Tamsin/Legions 3", "Tamsin")
    tamsin.asks("+influence/add requisition Legions/Manse 1: A roof.", "storyteller")
    asked = wizard.asks("+cycle/next", "+cycle/answer ?")
    tag = asked.partition("Question ")[2].split()[0]
    wizard.asks(f"+cycle/answer {tag}=common", "Answered")
    tamsin.until("+influence/report backing")
    assert "Manse 1" in tamsin.asks("+influence/report", "Result")

    wizard.asks("+cycle/news The bridge is down.", "news")
    assert "bridge" in eventually(lambda: hooks.texts("city"), "the post")[0]
