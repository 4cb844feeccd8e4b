import pytest
from icalendar import Calendar

from influence import signals
from influence.audit.models import AuditEntry
from influence.characters import zones
from influence.cycles.windows.services import cycles
from tests.outside.town import WORLD
from tests.web.portal import Visitor


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("europe/london", "Europe/London"),
        ("New York", "America/New_York"),
        ("EST", "America/New_York"),
        ("pacific time", "America/Los_Angeles"),
        ("S\u00e3o Paulo", "America/Sao_Paulo"),
        ("Sydney, Australia", "Australia/Sydney"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_as_people_name_it(game, typed, meant):
    game["Ann"].does(f"+influence/timezone {typed}")
    assert zones.chosen(game["Ann"].character.pk) == meant


@pytest.mark.parametrize("typed", ["IST", "GMT+5", "../../etc/passwd", "America"])
def test_a_zone_is_never_guessed(game, typed):
    game["Ann"].cannot(f"+influence/timezone {typed}", "not-found")


def test_each_reader_sees_deadlines_in_their_own_zone(game):
    game.load(WORLD)
    ann, bob, web = game["Ann"], game["Bob"], Visitor(game["Bob"])
    ann.does("+influence/timezone Tokyo")
    game.staff.does("+influence/timezone Nairobi")
    web.does("notifications/", "zone", zone="Asia/Kolkata")
    ann.notices(), bob.notices()

    assert "03:00 EAT" in game.staff.does("+cycle/extend 1")
    assert "EAT" not in str(list(AuditEntry.objects.values()))
    for text in (*ann.notices(), ann.does("+cycle"), ann.does("+influence")):
        assert "09:00 JST on Tue 23 Mar 2027" in text
    game.now = cycles.the_open_one().deadline
    game.wait(hours=-1)
    game.tick()
    moved, reminder = bob.notices()
    for text in (moved, reminder, web.sees(""), web.sees("city/")):
        assert "05:30 IST on Tue 23 Mar 2027" in text
    ann.does("+influence/timezone off")
    for text in (ann.does("+cycle"), Visitor().sees("city/")):
        assert "the end of Mon 22 Mar 2027 UTC" in text


def dates():
    feed = Calendar.from_ical(Visitor().get("calendar.ics").content)
    return {
        str(each["uid"]).partition("#")[2]: each.decoded("dtstart") for each in feed.walk("VEVENT")
    }


def test_the_feed_follows_the_calendar(game):
    game.load(WORLD)
    game.staff.does("+cycle/extend 2")
    first = cycles.the_open_one()
    assert dates() == {"deadline-1": first.deadline}
    game.now = first.deadline
    game.tick()
    assert dates()["reports-1"] == cycles.numbered(1).publish_at
    game.staff.does("+cycle/hold")
    assert dates().keys() == {"deadline-1", "deadline-2"}


def test_the_feed_has_a_ledgers_clocks_once(game):
    game.house_rules("rulesets: [backing, periphery, tokens, groups]")
    game.tick()
    assert list(dates()) == ["week-20270308", "month-20270401"]


def test_the_api_has_a_signal_for_every_notice(game, django_capture_on_commit_callbacks):
    def listen(character_id, kind, text, **_):
        heard.append((character_id, kind, text))

    heard = []
    game.load(WORLD)
    ann = game["Ann"]
    ann.notices()
    signals.noticed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        game.play_cycle()
        assert heard == []
    signals.noticed.disconnect(listen)
    hers = [each for each in heard if each[0] == ann.character.pk]
    assert [kind for _, kind, _ in hers] == ["calendar", "report"]
    assert [text for *_, text in hers] == ann.notices()
