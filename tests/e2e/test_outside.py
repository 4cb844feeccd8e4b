"""A real game, with its threads, sending to a mail server and to a chat service that hangs."""

import re

from tests.e2e.harness import eventually, run_influence
from tests.outside import stand_ins
from tests.web.portal import WORLD


def test_a_hang_holds_up_nothing_and_a_crash_repeats_one_message(games, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_ins.webhooks() as hooks, stand_ins.mail_server() as smtp:
        channels = {each: [f"json://{hooks.host}/{each}?rto=300"] for each in ("city", "staff")}
        game = games.start(
            world=WORLD,
            settings=f"INFLUENCE_NOTIFY = {channels}\nINFLUENCE_MAIL_FROM = 'game@example.test'\n"
            f"EMAIL_HOST, EMAIL_PORT = '127.0.0.1', {smtp.port}\n",
        )
        staff, mack = game.login("Staff"), game.login("Mack")
        hooks.script["city"].append(stand_ins.HANG)
        staff.send("+cycle/news The bridge is down.")
        staff.send("+cycle/tell Mack=A word in your ear.")
        staff.send("+cycle/close")
        eventually(lambda: hooks.texts("city"), "the first post")

        # The city's channel now hangs, while the game, the other channel and the mail go on.
        mack.send("+influence/notify mack@example.test")
        code = re.search(r"code=(\w+)", eventually(smtp.take, "the code")[0][1])[1]
        assert "confirmed" in mack.send(f"+influence/notify {code}")
        mack.send("+influence/notify whole=on")
        staff.send("+cycle/resolve/publish anyway")
        eventually(lambda: hooks.texts("staff"), "word of the draft")
        assert len(hooks.texts("city")) == 1

        game.crash_server()
        game.wait(minutes=5)
        eventually(lambda: any("bridge" in each for each in hooks.texts("city")), "the news")
        first, again, published, *news = hooks.texts("city")
        assert first == again and "opened" in first and "are out" in published
        assert len(news) == len(set(news))
        assert "A word in your ear." in eventually(smtp.take, "the report")[0][1]
        draft, *repeats = hooks.texts("staff")  # the crash may come before it is marked as sent
        assert repeats in ([], [draft])

        asked = ("--send-test", "--mail-to", "me@example.test")
        doctor = run_influence("doctor", "--dir", game.folder, *asked)
        assert doctor.stdout.count("the test was accepted") == 3, doctor.stdout + doctor.stderr
        assert "Traceback" not in game.logs
