import re

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import ReportRead
from influence.outside.models import Message, Subscriber
from tests.outside.stand_ins import free_port
from tests.outside.town import ANN_ID, WORLD
from tests.web.portal import ROOT, Visitor


@pytest.fixture
def ann(game, outside):
    game.load(WORLD)
    return outside.subscribe(game["Ann"])


def test_an_address_gets_only_codes_until_it_is_confirmed(game, outside):
    game.load(WORLD)
    ann = game["Ann"]
    ann.does("+influence/notify <ann@example.test>")
    game.staff.does("+cycle/extend 1")
    ((to, text),) = outside.mails()
    code = re.search(r"code=(\w+)", text)[1]
    assert to == "ann@example.test" and "Ann" not in text
    ann.cannot("+influence/notify whole=on")
    ann.cannot("+influence/notify code=0000000000")
    game["Bob"].cannot(f"+influence/notify code={code}", "not-found")
    for _ in range(2):
        ann.does("+influence/notify email ann@example.test")
    ann.cannot("+influence/notify email=other@example.test", "limit")
    game.wait(days=1)
    ann.cannot(f"+influence/notify {code}", "not-found")
    assert outside.mails() == []
    assert "ann@example.test" in outside.subscribe(ann).does("+influence/notify")


@pytest.mark.parametrize(
    "typed",
    [
        "email=a@example.test%rBcc: b@example.test",
        "email=a@example.test, b@example.test",
        "email=json://127.0.0.1/",
        "discord=@everyone",
        "discord=<@&200000000000000002>",
        "discord=discord://1/2",
        "email",
    ],
)
def test_a_player_supplies_one_address_or_id_and_nothing_else(game, outside, typed):
    game["Ann"].cannot(f"+influence/notify {typed}", "usage")
    assert not Message.objects.exists() and not Subscriber.objects.exists()


def test_one_mail_says_that_something_waits_and_how_to_stop(game, outside, ann):
    ann.does("+influence/timezone Tokyo")
    game.play_cycle(Ann_Dee=[9])
    outside.flush(minutes=4)
    assert outside.smtp.mails == []
    outside.flush(minutes=1)
    link = outside.smtp.mails[0]["List-Unsubscribe"].strip("<> ")
    ((_, text),) = outside.smtp.take()
    assert "a report is ready" in text and "JST" in text and link in text
    assert "Dee" not in text and "Bob" not in text and not ReportRead.objects.exists()

    page, stranger = link.partition(ROOT)[2], Visitor()
    stranger.sees(page)
    assert Subscriber.objects.get().email
    stranger.does(page, "stop")
    game.play_cycle()
    assert outside.mails() == [] and Subscriber.objects.get().email == ""


def test_no_mail_for_what_was_read_in_the_game_or_turned_off(game, outside, ann):
    game.staff.does("+cycle/extend 1")
    ann.notices()
    assert outside.mails() == []
    ann.does("+influence/notify calendar=off")
    game.staff.does("+cycle/extend 1")
    assert outside.mails() == []
    ann.does("+influence/notify calendar on")
    game.staff.does("+cycle/extend 1")
    assert len(outside.mails()) == 1


def test_a_whole_report_goes_to_one_who_asked_and_counts_as_read(game, outside, ann):
    ann.does("+influence/notify whole=on")
    game.staff.does("+cycle/tell Ann=Bcc: x@example.test%r.%rSubject: caf\u00e9")
    game.play_cycle(Ann_Dee=[9])
    ann.notices()
    ((_, text),) = outside.mails()
    assert "Dee gathers information on Bob" in text and "Subject: caf\u00e9" in text
    assert ReportRead.objects.get().reader_id == ann.character.pk


def test_a_ledgers_journal_is_mailed_whole(game, outside):
    game.house_rules("rulesets: [tokens]")
    ann = outside.subscribe(game["Ann"])
    game.staff.does("+cycle/tell Ann=The first secret.")
    assert "secret" not in outside.mails()[0][1]
    ann.does("+influence/notify whole on")
    game.staff.does("+cycle/tell Ann=The second secret.")
    ((_, text),) = outside.mails()
    assert "second secret" in text and "first" not in text


def test_a_character_who_changes_hands_is_not_mailed_to_the_old_player(game, outside, ann):
    ann.does("+influence/notify whole=on")
    game.play_cycle()
    characters.remember_role(ann.character.pk, Role.PLAYER, 999)
    assert outside.mails() == [] and "ann@" not in ann.does("+influence/notify")


def test_leaving_forgets_the_address_and_an_npc_has_none(game, outside, ann):
    game.staff.does("+npc/add Prince")
    game.staff.cannot("+npc Prince=+influence/notify me@example.test", "forbidden")
    characters.retire(ann.character.object_id)
    assert not Subscriber.objects.exists()


def test_a_refused_address_holds_up_no_one_else(game, outside, ann):
    outside.subscribe(game["Bob"])
    outside.smtp.unknown.add("ann@example.test")
    game.staff.does("+cycle/extend 1")
    assert [to for to, _ in outside.mails()] == ["bob@example.test"]
    assert "refused" in ann.does("+influence/notify")
    outside.smtp.unknown.clear()
    assert [to for to, _ in outside.mails()] == ["ann@example.test"]


@pytest.mark.parametrize("how", ["busy", "down"])
def test_a_dead_mail_server_is_reported_once_and_only_in_the_game(
    game, outside, ann, settings, how
):
    outside.smtp.is_busy = True
    settings.EMAIL_PORT = free_port() if how == "down" else outside.smtp.port
    game.staff.does("+cycle/extend 1")
    for _ in range(6):
        outside.flush(hours=1)
    assert len(game.staff.notices("failure")) == 1 and outside.posts("staff") == []
    outside.smtp.is_busy, settings.EMAIL_PORT = False, outside.smtp.port
    game.wait(hours=1)
    assert len(outside.mails()) == 1


def test_the_settings_on_the_web(game, outside):
    ann, page = Visitor(game["Ann"]), "notifications/"
    assert "nonsense" in ann.cannot(page, "email", to="nonsense")
    ann.does(page, "email", to="ann@example.test")
    ann.does(page, "code", code=re.search(r"code=(\w+)", outside.mails()[0][1])[1])
    ann.does(page, "discord", user=ANN_ID)
    ann.does(page, "kinds", kinds=["report", "news"], whole="on")
    saved = Subscriber.objects.get()
    assert (saved.email, saved.discord_id) == ("ann@example.test", ANN_ID)
    assert saved.whole_reports and "reminder" in saved.muted and "news" not in saved.muted
    ann.does(page, "unmail")
    assert Subscriber.objects.get().email == ""
