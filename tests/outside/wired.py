"""A game in process whose channels and mail lead to the stand-ins."""

import re
from datetime import timedelta

import pytest

from influence.outside import sending
from tests.outside import stand_ins

DISCORD = "discord://1234/{}"


class Outside:
    def __init__(self, game, hooks, smtp):
        self.game, self.hooks, self.smtp = game, hooks, smtp

    def flush(self, **wait):
        """Lets time pass, and sends all that is due."""
        self.game.wait(**wait)
        sending.send_what_is_due()

    def posts(self, name):
        """What a channel has been sent since the last time."""
        self.flush()
        texts = self.hooks.texts(name)
        self.hooks.accepted[name].clear()
        return texts

    def mails(self):
        self.flush(minutes=5)
        return self.smtp.take()

    def subscribe(self, person, address=None):
        address = address or f"{person.character.name.lower()}@example.test"
        person.does(f"+influence/notify email={address}")
        self.flush()
        code = re.search(r"code=(\w+)", self.smtp.take()[-1][1])[1]
        person.does(f"+influence/notify code={code}")
        return person


@pytest.fixture
def outside(game, settings, monkeypatch):
    """Each send runs at once on the test's thread, where a real game starts a job."""
    from apprise.plugins.discord import NotifyDiscord
    from apprise.plugins.slack import NotifySlack

    with stand_ins.webhooks() as hooks, stand_ins.mail_server() as smtp:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{hooks.host}")
        monkeypatch.setattr(NotifyDiscord, "clock_skew", timedelta(0))
        monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{hooks.host}")
        monkeypatch.setattr(sending, "_lanes", {})
        monkeypatch.setattr("influence.core.threads.start_job", lambda job: job())
        settings.INFLUENCE_NOTIFY = {each: [DISCORD.format(each)] for each in ("city", "staff")}
        settings.INFLUENCE_MAIL_FROM = "game@example.test"
        settings.INFLUENCE_WEB_ADDRESS = "http://game.test"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
        yield Outside(game, hooks, smtp)
