"""The bot against a relay played by hand, for what depends on exact times and orders of events."""

from dataclasses import replace
from datetime import timedelta

import pytest

from influence import catalog
from influence.bot import post, roster
from influence.bot.models import Letter, SoftcodePlayer
from influence.characters import players
from influence.characters.models import Character
from influence.core.actor import Role
from influence.cycles import engines, failures
from influence.cycles.windows.models import Cycle, Order, Snapshot
from influence.cycles.windows.services import cycles
from influence.notes.models import Note
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.web import links
from tests.bot.relay import GINA, MACK, WIZARD
from tests.bot.texts import form


def first_cycle():
    return Cycle.objects.get(pk=1)


def test_the_window_stays_open_until_the_queue_is_read(relay, game):
    relay.bot.ended("down")
    game.now = first_cycle().deadline - timedelta(hours=1)
    for _ in range(25):
        relay.queues(GINA, "+cycle")
    relay.queues(MACK, f"+influence/submit {form()}")
    game.wait(hours=2)
    relay.queues(GINA, "+influence/add Shade=scout Port Houston")
    game.wait(days=2)
    game.tick()
    assert first_cycle().state == Cycle.State.OPEN

    assert "Submitted 1 order for cycle 1" in relay.connect(handled=0)
    by_cycle = Order.objects.order_by("cycle").values_list("cycle", "character__name")
    assert list(by_cycle) == [(1, "Mack"), (2, "Gina")]


@pytest.mark.parametrize("by_hand", [False, True])
def test_sheets_are_read_again_before_a_roll(relay, game, by_hand):
    relay.types(MACK, f"+influence/submit {form()}")
    relay.stats[MACK] = {"Willpower": 7}
    if by_hand:
        relay.types(WIZARD, "+cycle/resolve now")
    else:
        game.now = first_cycle().resolve_at
        relay.beat()
    assert first_cycle().is_rolled
    assert '"Willpower":7' in Snapshot.objects.get().content.replace(" ", "")


@pytest.mark.parametrize("ruleset", ["v20", "backing"])
def test_quiet_time_and_ordinary_lines_cost_no_scan(relay, game, ruleset):
    game.house_rules(f"rulesets: [{ruleset}]")
    relay.beat()
    scans = relay.scans
    for _ in range(3):
        relay.beat()
        assert relay.types(MACK, "+influence")
        assert relay.types(WIZARD, "+cycle/queue")
    assert relay.scans == scans


@pytest.mark.parametrize(("who", "read"), [("Wizard", [7, 7]), ("Mack", [7, None])])
def test_catching_up_reads_the_sheets_that_someone_may_roll(relay, game, who, read):
    relay.stats = {MACK: {"Willpower": 7}, GINA: {"Willpower": 7}}
    relay.queues(GINA, "+note/add Early=x")
    game.wait(seconds=3)
    player = SoftcodePlayer.objects.get(character__name=who)
    done = relay.bot.catch_up(roster.reader(player, game.now))
    assert not done.is_set()
    assert "Early" in relay.serve()
    assert done.is_set()
    assert [roster.find(each).sheet.get("Willpower") for each in (MACK, GINA)] == read


def test_notices_that_no_one_online_may_read_cost_one_query(relay, game, django_assert_num_queries):
    everyone = Character.objects.exclude(name="Wizard").values_list("pk", flat=True)
    notices.send(
        NoticeKind.DESK, [(pk, "For the desk.") for pk in everyone], game.now, Role.STORYTELLER
    )
    with django_assert_num_queries(1):
        assert not post.with_notices(relay.online)


def test_a_number_used_again_after_a_rollback_is_a_new_line(relay):
    relay.types(MACK, "+note/add One=x")
    relay.types(MACK, "+note/add Two=x")
    relay.bot.ended("crash")
    relay.number, relay.queue = 1, relay.queue[:1]
    relay.queues(MACK, "+note/add Three=x")
    told = relay.connect(handled=0)
    assert ("One" in told, "Three" in told) == (False, True)
    assert Note.objects.filter(title__in=["One", "Two", "Three"]).count() == 3


def test_a_reply_that_was_written_but_not_sent_goes_out_once(relay):
    relay.queues(MACK, "+note/add One=x")
    relay.session.hear(relay.queue[-1][0])
    relay.sent.clear()
    relay.bot.ended("crash")
    assert relay.connect(handled=0).count("Saved") == 1
    relay.bot.ended("again")
    assert "Saved" not in relay.connect()
    assert set(Letter.objects.values_list("text", flat=True)) == {""}


def test_a_failing_command_apologises_and_the_queue_moves_on(relay, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(catalog, "run_line", lambda actor, line: 1 / 0)
        assert "Sorry" in relay.types(MACK, "+note/add Secret=plan")
    assert "ZeroDivisionError" in caplog.text
    assert "Secret=plan" not in caplog.text
    assert "damaged" in relay.types(MACK, "", kind="damaged")
    assert "Cycle 1" in relay.types(MACK, "+cycle")


def test_storytellers_hear_once_of_a_scheduled_step_that_fails(relay, monkeypatch):
    monkeypatch.setattr(failures, "_last_told", [])
    monkeypatch.setattr(engines, "tick", lambda now: 1 / 0)
    assert " ".join(relay.beat() for _ in range(4)).count("Something that was due") == 1


def test_a_paste_that_lost_a_line_saves_nothing(relay):
    relay.types(MACK, "+note/paste Plan")
    relay.types(MACK, "+influence/more one")
    relay.types(MACK, "+influence/more three", after_loss=True)
    assert "Nothing was saved" in relay.types(MACK, "+influence/more .")
    assert "No paste is under way" in relay.types(MACK, "+influence/more four")


def test_a_faulty_form_that_was_put_right_on_time_holds_nothing(relay, game):
    relay.bot.ended("down")
    relay.queues(MACK, f"+influence/submit {form(asset='Nobody')}")
    relay.queues(MACK, f"+influence/submit {form()}")
    game.now = first_cycle().deadline + timedelta(hours=1)
    relay.connect(handled=0)
    assert cycles.the_open_one().number == 2
    assert not first_cycle().held


def test_a_faulty_form_that_holds_a_cycle_is_kept_from_a_storyteller_who_plays(relay, game):
    relay.session.hear(replace(relay.players[GINA], role="storyteller"))
    relay.players[GINA] = replace(relay.players[GINA], role="storyteller")
    relay.bot.ended("down")
    relay.queues(MACK, f"+influence/submit {form(asset='Nobody')}")
    game.now = first_cycle().deadline + timedelta(hours=1)
    relay.connect(handled=0)
    assert first_cycle().held
    assert "Nobody" in relay.types(WIZARD, "+cycle/log Mack")
    seen = relay.types(GINA, "+cycle/log Mack")
    seen += relay.types(GINA, "+influence/job 1") + relay.types(GINA, "+influence/job 2")
    assert "typed on time" in seen
    assert "Nobody" not in seen


def test_what_was_held_for_a_storyteller_is_dropped_with_the_role(relay):
    relay.players[GINA] = replace(relay.players[GINA], role="storyteller", online=False)
    assert relay.types(GINA, "+assets Mack") == ""
    relay.players[GINA] = replace(relay.players[GINA], role="player", online=True)
    assert "Reyes" not in relay.beat()
    assert not Letter.objects.filter(state=Letter.State.HELD).exists()


@pytest.mark.parametrize(("account", "together"), [("kim", True), ("", False), ("#-1 NO", False)])
def test_characters_of_one_account_are_one_players(relay, account, together):
    for objid in (MACK, GINA):
        relay.session.hear(replace(relay.players[objid], account=account))
    mack, gina = (Character.objects.get(name=name) for name in ("Mack", "Gina"))
    actor = replace(relay.game.staff.actor, id=gina.pk)
    assert (mack.pk in players.own_ids(actor)) == together


def test_a_player_whom_the_game_shuts_out_is_signed_out_of_the_web(relay, game):
    held = links.redeem(links.issue(roster.reader(roster.find(MACK), game.now)), game.now)
    assert links.bearer(held, game.now).name == "Mack"
    relay.session.hear(replace(relay.players[MACK], role="none"))
    assert links.bearer(held, game.now) is None


def test_a_destroyed_player_retires_and_returns_with_an_old_dump(relay):
    mack = relay.players.pop(MACK)
    relay.connect()
    assert Character.objects.get(name="Mack").status == Character.Status.RETIRED
    relay.players[MACK] = mack
    relay.connect()
    assert "Reyes" in relay.types(MACK, "+assets")


def test_a_line_that_lay_unread_in_the_socket_keeps_its_time(relay, game):
    game.now = first_cycle().deadline - timedelta(seconds=30)
    relay.beat()
    relay.queues(MACK, f"+influence/submit {form()}")
    game.wait(seconds=40)
    relay.seconds += 40
    relay.session.hear(relay.queue[-1][0])
    assert "Submitted 1 order for cycle 1" in relay.serve()


def test_a_line_holds_its_place_in_the_queue_until_its_reply_has_gone(relay):
    relay.bot.options = replace(relay.bot.options, quota_burst=10)
    relay.connect()
    for _ in range(20):
        relay.queues(MACK, "+cycle")
        relay.session.hear(relay.queue[-1][0])
    relay.seconds += 3
    relay.session.poll()
    acknowledged = [int(command.split()[1]) for command in relay.sent]
    assert len(acknowledged) < 10
    assert acknowledged == list(range(1, len(acknowledged) + 1))
