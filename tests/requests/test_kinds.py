import pytest

from influence.core import limits
from influence.errors import Refusal
from influence.requests.models import Request
from influence.requests.services import filing, kinds
from influence.text.screens import Text, reply
from tests.game import only_part


class Orders(kinds.RequestKind):
    key = "orders"

    def claims(self, actor, title, text):
        return title.endswith("Orders")

    def near_miss(self, actor, request):
        return ""

    def file(self, actor, title, text):
        request = filing.file_for(self.key, actor.id, actor.name, title, text, "?", actor.now)
        return reply(f"Orders filed in {request.bucket}.")

    def add(self, actor, request, text):
        return None

    def hidden_from(self, actor, numbers):
        return []

    def details(self, actor, request):
        return [Text(f"Details for {actor.name}.")]


@pytest.fixture
def mack(game, monkeypatch):
    only_part(monkeypatch, kinds.RequestKind, Orders())
    assert game["Mack"].does("+request Mack Orders=Attack.") == "Orders filed in REQ."
    return game["Mack"]


def test_it_shows_its_details_and_can_be_discussed(game, mack):
    assert game.staff.notices() == []
    game.staff.does("+job/reply 1=Whom?")
    mack.does("+myjob/add 1=Gina.")
    assert "> Attack. Details for Mack." in mack.does("+myjob 1")


def test_it_does_not_count_as_an_open_request(mack, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS_PER_CHARACTER", 1)
    assert "Filed request 2" in mack.does("+request Rent=x")


def test_its_state_cannot_be_changed_by_hand(game, mack):
    assert "+influence/withdraw" in mack.cannot("+myjob/cancel 1")
    assert "no one can be added" in mack.cannot("+myjob/cc 1=Staff")
    for line in ("close 1", "approve 1", "deny 1", "status 1=done"):
        assert "+cycle" in game.staff.cannot(f"+job/{line}")
    filing.close_many([1], "See your report.", game.now)
    assert "+cycle" in mack.cannot("+myjob/reopen 1")
    assert "+cycle" in game.staff.cannot("+job/reopen 1")


def test_closing_twice_adds_one_message_and_no_notice(game, mack):
    for _ in range(2):
        filing.close_many([1], "See your report.", game.now)
    assert mack.does("+myjob 1").count("See your report.") == 1
    assert mack.notices() == []


def test_refiling_replaces_the_text_and_reopens(game, mack):
    game.staff.does("+job 1")
    filing.refile(1, "Defend.", game.now)
    assert "1*" in game.staff.does("+jobs")
    filing.close_many([1], "Withdrawn.", game.now)
    mack.does("+myjob 1")
    filing.refile(1, "Hide.", game.now)
    assert "1 Mack Orders Mack REQ New" in mack.does("+myjobs")
    assert Request.objects.get().text == "Hide."


def test_hundreds_are_filed_and_closed_in_a_few_queries(game, mack, django_assert_max_num_queries):
    entries = [(mack.character.pk, "Mack", "Orders", "x")] * 300
    with django_assert_max_num_queries(15):
        filed = filing.file_many("orders", entries, "influence", game.now)
        filing.close_many([request.pk for request in filed], "Done.", game.now)
    assert Request.objects.filter(bucket="INFLUENCE", status="closed").count() == 300


def test_a_roll_is_told_apart_from_a_reply_and_needs_a_place_on_the_request(game, mack):
    filing.add_visible_entry(mack.actor, 1, "3 successes")
    assert "Mack rolled dice: > 3 successes" in game.staff.does("+job 1")
    with pytest.raises(Refusal, match="You have no request 1"):
        filing.add_visible_entry(game["Gina"].actor, 1, "5 successes")
