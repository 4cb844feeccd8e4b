import pytest

from influence.audit.models import AuditEntry
from influence.requests.services import workflow


@pytest.mark.parametrize(
    "switch", ["+myjob/add", "+job/comment", "+request/respond", "+request/followup", "+job/reply"]
)
def test_a_players_reply_reaches_storytellers(game, mack, switch):
    mack.does(f"{switch} 1=Top floor.")
    assert "Mack replied: > Top floor." in game.storyteller.does("+job 1")
    assert "Mack replied to request 1" in game.storyteller.notices()[0]


@pytest.mark.parametrize("switch", ["reply", "respond", "mail"])
def test_a_staff_reply_reaches_the_player(game, mack, switch):
    assert "Mack and storytellers can see" in game.staff.does(f"+job/{switch} 1=Which?")
    assert mack.notices() == ['Staff replied to request 1, "Haven". Read it with +myjob 1.']
    assert "1* Haven Mack REQ Open" in mack.does("+myjobs")
    assert "Which?" in mack.does("+request 1")
    assert "1*" not in mack.does("+myjobs")


@pytest.mark.parametrize(
    ("switch", "status"),
    [
        ("approve", "Approved"),
        ("deny", "Denied"),
        ("reject", "Denied"),
        ("close", "Closed"),
        ("complete", "Closed"),
    ],
)
def test_a_closed_request_stays_listed_until_read_and_readable_after(game, mack, switch, status):
    game.storyteller.does(f"+job/{switch} 1=My last word.")
    assert "Haven" not in game.storyteller.does("+jobs")
    assert f"1* Haven Mack REQ {status}" in mack.does("+myjobs")
    assert "My last word." in mack.does("+myjob 1")
    assert "Haven" not in mack.does("+myjobs")
    assert "Haven" in mack.does("+myjobs/all")
    assert "My last word." in mack.does("+myjobs/archive 1")
    assert "closed already" in game.storyteller.cannot(f"+job/{switch} 1")


def test_a_verdict_is_logged(game, mack):
    game.staff.does("+job/approve 1")
    assert AuditEntry.objects.get().text == 'approved request 1, "Haven"'


def test_withdrawing_and_reopening(game, mack):
    assert "Withdrew request 1" in mack.does("+myjob/cancel 1=Never mind.")
    assert "Haven" not in mack.does("+myjobs")
    assert "+myjob/reopen 1=" in mack.cannot("+myjob/add 1=Wait.")
    game.wait(days=30)
    mack.does("+myjob/reopen 1=On second thoughts.")
    assert "Haven Mack REQ Open 7 Apr" in mack.does("+myjobs")
    assert "1* Haven" in game.staff.does("+jobs")
    assert "open already" in mack.cannot("+myjob/reopen 1")


def test_a_late_reply_brings_a_closed_request_back_to_the_list(game, mack):
    mack.does("+myjob/close 1")
    game.staff.does("+job/reply 1=For the record, yes.")
    assert "1* Haven" in mack.does("+myjobs")


def test_only_the_assignee_hears_of_replies(game, mack):
    game.staff.does("+job/assign 1=story")
    assert "Staff gave you request 1" in game.storyteller.notices()[0]
    mack.does("+myjob/add 1=Any news?")
    assert (len(game.storyteller.notices()), game.staff.notices()) == (1, [])
    assert "Haven" in game.storyteller.does("+jobs/mine")
    assert "Haven" not in game.staff.does("+jobs/mine")
    assert "now with Staff" in game.staff.does("+job/handle 1")
    assert "now with no one" in game.staff.does("+job/unclaim 1")
    assert "not a storyteller" in game.staff.cannot("+job/assign 1=Mack")


def test_status_bucket_and_title(game, mack):
    game.staff.does("+job/set 1=hold")
    game.staff.does("+job/trans 1=pl")
    game.staff.does("+job/name 1=The flat")
    assert "1 The flat Mack PLOT On hold" in mack.does("+myjobs")
    assert "Choose from REQ" in game.staff.cannot("+job/cat 1=zzz")
    assert "There is no status" in game.staff.cannot("+job/status 1=purple")
    assert "is now closed" in game.staff.does("+job/status 1=done")


def test_due_dates_end_with_the_day_in_the_games_zone(game, mack):
    game.house_rules("timezone: America/Chicago")
    assert "end of Mon 15 Mar 2027 CDT" in game.staff.does("+job/due 1=March 15")
    assert "end of Wed 3 Mar 2027 CST" in game.staff.does("+job/due 1=2d")
    game.wait(days=2, hours=11, minutes=59, seconds=59)
    assert "Haven" not in game.staff.does("+jobs/overdue")
    game.wait(seconds=1)
    assert "Haven Mack REQ New Late" in game.staff.does("+jobs/overdue")
    assert "no due date" in game.staff.does("+job/due 1=none")
    assert "not a date" in game.staff.cannot("+job/due 1=soon")
    assert "past or too far off" in game.staff.cannot("+job/due 1=9999-12-31")
    assert "past or too far off" in game.staff.cannot("+job/due 1=2020-01-01")


def test_a_participant_reads_replies_and_leaves_but_does_not_decide(game, mack):
    gina, _ = game["Gina"], game["Bo"]
    assert "Mack, Gina and Bo" in mack.does("+myjob/cc 1=Gina Bo")
    assert gina.notices() == ['Mack added you to request 1, "Haven". Read it with +myjob 1.']
    gina.does("+myjob/add 1=I will share it.")
    assert "I will share it." in mack.does("+myjob 1")
    for line in ("+myjob/close 1", "+myjob/addplayer 1=Staff", "+myjob/removeplayer 1=Bo"):
        assert "Only Mack or a storyteller" in gina.cannot(line)
    assert "stays on it" in mack.cannot("+myjob/uncc 1=Mack")
    gina.does("+myjob/uncc 1=me")
    assert "You have no request 1" in gina.cannot("+myjob 1")
    game.staff.does("+job/reply 1=Done.")
    assert gina.notices() == []


def test_participants_are_limited(game, mack, monkeypatch):
    monkeypatch.setattr(workflow, "MOST_PARTICIPANTS", 1)
    mack.does(f"+myjob/cc 1={game['Gina'].character.name}")
    assert "Remove some first" in mack.cannot("+myjob/cc 1=Staff")


def test_a_storyteller_handles_their_own_staff_job(game):
    teller = game.storyteller
    assert "staff job" in teller.does("+job/create PLOT/Barge=Plan the sinking.")
    assert "private remark" in teller.does("+job/add 1=On Friday.")
    assert "Closed request 1" in teller.does("+job/complete 1")


@pytest.mark.parametrize("line", ["Mack/Friday=Are you free?", "Mack=Friday/Are you free?"])
def test_a_query_asks_a_player(game, line):
    mack = game["Mack"]
    game.staff.does(f"+job/query {line}")
    assert "Are you free?" in mack.does("+myjob 1")
    mack.does("+myjob/add 1=Yes.")
    assert "Mack replied" in game.staff.notices()[0]
