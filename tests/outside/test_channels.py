import re

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from influence.choice import LEDGER
from influence.cycles import failures
from influence.cycles.windows.services import cycles
from influence.health import upkeep
from influence.outside import chat, checkup
from influence.outside.models import Message, Outage, Subscriber
from influence.outside.posts import Post
from influence.storage import backups
from tests.outside.stand_ins import HANG, free_port
from tests.outside.town import ANN_ID, BOB_ID, WORLD
from tests.outside.wired import DISCORD

RUDE = "@everyone <@123456789012345678> <@&5> <!channel> !here> @U1>%r# Big%r[a](http://b) ||x||"


@pytest.fixture
def town(game, outside):
    game.load(WORLD)
    outside.flush()
    outside.hooks.accepted.clear()
    return game


def test_the_city_and_the_staff_hear_a_whole_cycle(town, outside):
    town["Ann"].does(f"+influence/notify discord={ANN_ID}")
    town["Bob"].does(f"+influence/notify <@{BOB_ID}>")
    town["Cat"].does(f"+influence/notify {ANN_ID}")  # Ann's alt
    town["Bob"].does("+influence/notify reminders off")
    both = f"<@{BOB_ID}> <@{ANN_ID}>"

    town.staff.does("+cycle/extend 1")
    deadline = cycles.the_open_one().deadline
    (moved,) = outside.posts("city")
    assert f"<t:{int(deadline.timestamp())}:F>" in moved and moved.endswith(f"\n{both}")

    town.now = deadline
    town.wait(hours=-1)
    town.tick()
    (near,) = outside.posts("city")
    assert "near" in near and near.endswith(f"\n<@{ANN_ID}>")

    outside.hooks.accepted.clear()
    town.wait(hours=1)
    town.tick()
    town.staff.does("+cycle/news The bridge is down.")
    (opened,), (drafted,) = outside.posts("city"), outside.posts("staff")
    assert "cycle 2 are due" in opened and "draft of cycle 1 is ready" in drafted

    town["Bob"].does("+request Rent=A secret.")
    town.wait(days=1)
    assert re.search(r"has waited 1 day.*\n1 open request\. .* 1 day", outside.posts("staff")[-1])

    town.staff.does("+cycle/publish anyway")
    published, news = outside.posts("city")
    assert published.endswith(f"http://game.test/influence/reports/\n{both}")
    assert "> The bridge is down." in news and "<@" not in news


@pytest.mark.parametrize("ruleset", LEDGER)
def test_every_ledger_ruleset_posts_its_news(game, outside, ruleset):
    game.house_rules(f"rulesets: [{ruleset}]")
    game["Ann"].does(f"+influence/notify {ANN_ID}")
    game.staff.does("+cycle/news The bridge is down.")
    (news,) = outside.posts("city")
    assert "> The bridge is down." in news and news.endswith(f"<@{ANN_ID}>")


def test_a_clock_that_several_rulesets_share_is_posted_once(game, outside):
    game.house_rules(f"rulesets: [{', '.join(LEDGER)}]")
    game.tick()
    game.wait(days=7)
    game.tick()
    assert [each.split("\n")[0] for each in outside.posts("city")] == [
        "A new week has begun in the city."
    ]


def test_news_pings_no_one_and_has_no_markup(town, outside, settings):
    town.play_cycle()
    outside.posts("city")
    settings.INFLUENCE_NOTIFY = {
        "city": [
            DISCORD.format("city"),
            DISCORD.format("embeds?format=markdown"),
            "slack://T1/B2/slack",
        ]
    }
    town.staff.does(f"+cycle/news @1={RUDE}")
    outside.flush()
    ((plain,), (embeds,), (slack,)) = map(outside.hooks.accepted.get, ("city", "embeds", "slack"))
    assert "content" not in embeds and "allow_mentions" not in embeds
    for text in (plain["content"], slack["attachments"][0]["text"]):
        assert "everyone" in text and not re.search(r"@\w|<[@!]|(?<!\\)# ", text)
    assert r"> \# Big" in plain["content"] and r"\[a\](http://b) \|\|x\|\|" in plain["content"]


@given(st.text("a @*#\n<>\U0001f987", max_size=600), st.integers(60, 300), st.booleans())
def test_parts_fit_and_lose_nothing(text, limit, is_discord):
    parts = chat.parts(Post("News:", quote=text), limit, is_discord=is_discord)
    assert all(len(part.encode("utf-16-le")) <= 2 * limit for part in parts)
    lines = "\n".join(parts).split("\n")
    assert all(line.startswith(">") for line in lines[1:])
    kept = re.compile("[a@*#\U0001f987]").findall
    assert kept("".join(lines)) == kept(text)


def test_a_long_post_resumes_at_the_part_that_failed(town, outside):
    town.play_cycle()
    outside.posts("city")
    users = [str(10**17 + n) for n in range(150)]
    for user in users:
        Subscriber.objects.create(character=town[f"P{user}"].character, discord_id=user)
    words = [f"w{n}" for n in range(700)]
    town.staff.does(f"+cycle/news @1={' '.join(words)}")
    outside.hooks.script["city"].extend([200, 500])
    outside.flush()
    outside.flush(minutes=1)
    posts = outside.posts("city")
    assert re.findall(r"w\d+", " ".join(posts)) == words
    assert re.findall(r"<@(\d+)>", " ".join(posts)) == users
    assert max(each.count("<@") for each in posts) <= 100


def test_a_dead_service_loses_nothing_and_is_reported_once(town, outside):
    town.staff.notices()
    outside.hooks.script["city"].extend([500, 404, 403, 502, 500, 500])
    outside.hooks.tries.clear()
    town.play_cycle()
    outside.posts("staff")
    outside.flush(seconds=29)
    assert len(outside.hooks.tries["city"]) == 1
    for _ in range(5):
        outside.flush(hours=1)
    (told,) = town.staff.notices("failure")
    assert "city 1" in told and "1234" not in told
    assert sum("failing" in each for each in outside.posts("staff")) == 1
    assert [level for level, _ in checkup.CHECK.run()].count("fault") == 1

    outside.flush(hours=1)
    opened, published = outside.posts("city")
    assert "opened" in opened and "are out" in published
    assert not Outage.objects.exists() and not town.staff.notices("failure")


def test_a_replaced_url_gets_what_waited(town, outside, settings):
    settings.INFLUENCE_NOTIFY = {"city": f"json://127.0.0.1:{free_port()}/"}
    town.staff.does("+cycle/extend 1")
    outside.flush()
    settings.INFLUENCE_NOTIFY = {"city": f"json://{outside.hooks.host}/new"}
    assert len(outside.posts("new")) == 1


def test_a_rate_limit_is_waited_out(town, outside):
    outside.hooks.tries.clear()
    outside.hooks.script["city"].append(429)
    town.staff.does("+cycle/extend 1")
    assert len(outside.posts("city")) == 1
    (refused, _), (accepted, _) = outside.hooks.tries["city"]
    assert accepted >= refused + 1  # not before the moment that the service named


def test_a_service_that_hangs_is_given_up_on_and_tried_again(town, outside, settings):
    settings.INFLUENCE_NOTIFY = {"city": DISCORD.format("slow?rto=0.2")}
    outside.hooks.script["slow"].append(HANG)
    town.staff.does("+cycle/extend 1")
    outside.flush()
    assert Message.objects.filter(route="city 1").count() == 1
    outside.flush(minutes=1)
    assert not Message.objects.filter(route="city 1").exists()


def test_what_is_undone_or_taken_back_is_not_sent(game, outside):
    game.house_rules("rulesets: [tokens]")
    with transaction.atomic():
        game.staff.does("+cycle/news Never committed.")
        transaction.set_rollback(True)
    game.staff.does("+cycle/news A slip.")
    tag = re.search(r"#\w+", game.staff.does("+cycle/retract news"))[0]
    game.staff.does(f"+cycle/retract news {tag}")
    assert outside.posts("city") == []


def test_failures_reach_staff_with_no_details_even_with_faulty_house_rules(
    town, outside, monkeypatch
):
    monkeypatch.setattr(failures, "_last_told", [])
    backups.outcomes.append("No room in /secret.")
    with upkeep.around_a_tick():
        town.house_rules("window_days: soon")
        failures.report(ValueError("Ann/Dee"), town.now)
    backup, step = outside.posts("staff")
    assert "backup failed" in backup and "has failed" in step
    assert "secret" not in backup and "Ann" not in step


def test_the_doctor_connects_only_when_asked(town, outside, settings):
    settings.INFLUENCE_NOTIFY = {"city": [DISCORD.format("city"), "nonsense://hunter2"]}
    remarks = list(checkup.CHECK.run())
    assert [text[:6] for level, text in remarks if level == "fault"] == ["city 2"]
    assert "hunter2" not in str(remarks) and outside.posts("city") == []
    found = checkup.tests(to_channels=True, mail_to="me@example.test")
    assert [each.level for each in found] == ["ok", "fault", "ok"]
    assert len(outside.posts("city")) == len(outside.smtp.take()) == 1


@pytest.mark.parametrize("setting", [{}, ["x"], {"town": ["x"]}, {"city": [1]}])
def test_with_nothing_usable_set_the_game_goes_on_and_nothing_connects(
    game, outside, settings, setting
):
    settings.INFLUENCE_NOTIFY, settings.INFLUENCE_MAIL_FROM = setting, ""
    game.load(WORLD)
    game["Ann"].cannot("+influence/notify ann@example.test", "off")
    game["Ann"].cannot(f"+influence/notify {ANN_ID}", "off")
    game.play_cycle()
    assert not Message.objects.exists()
    assert outside.mails() == [] and not outside.hooks.tries


def test_moves_of_the_deadline_that_are_still_unsent_make_one_post(town, outside):
    for _ in range(3):
        town.staff.does("+cycle/extend 1")
    (moved,) = outside.posts("city")
    assert f"<t:{int(cycles.the_open_one().deadline.timestamp())}:F>" in moved
