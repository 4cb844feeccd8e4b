"""Words are output, never state: a release may reword anything in the middle of a cycle."""

from django.db.models import Value

from influence.cycles.results import Lapsed, Row
from influence.cycles.windows.models import Order
from influence.cycles.windows.services import drafts, reminders, tallies
from influence.notices.models import Notice
from influence.rulesets.v20.rules import accounts, reports
from influence.rulesets.v20.services import intrigue, outages
from influence.rulesets.v20.web import graphs


def reword_everything(monkeypatch):
    def backwards(words):
        return lambda *values: words(*values)[::-1]

    for code, words in accounts.PHRASES.items():
        monkeypatch.setitem(accounts.PHRASES, code, backwards(words))
    monkeypatch.setattr(Lapsed, "__str__", backwards(Lapsed.__str__))
    for module in (accounts, reports):
        monkeypatch.setattr(module, "Row", lambda label, *_: Row(label[::-1], "Other words."))
    Notice.objects.update(text=Value("Other words."))


def state(game):
    actor = game.staff.actor
    replay, graph = drafts.replay(actor, 1), graphs.draw(intrigue.of_cycle(actor, 1), None)
    return {
        "answered": {order.asset_name for order in Order.objects.all() if order.is_answered},
        "replays": replay.results_match and replay.reports_match,
        "moves": [(line.ending, len(line.move.opposed_by)) for line in graph.lines],
        "edges": graph.edges,
        "outages": outages.current(actor),
        "to do": tallies.of(actor).to_do,
    }


def test_rewording_changes_no_answer_replay_graph_or_reminder(feud, monkeypatch):
    for line in ("add Eli=gather Bob", "submit"):
        feud["Cat"].does(f"+influence/{line}")
    feud["Ann"].does("+influence/add Mob=attack Cat")
    feud.staff.does("+note/unapprove Ann/Mob")
    feud.pin(Ann_Dee=[9], Ann_Hal=[9], Cat_Eli=[2], Bob_Gus=[9, 2, 2, 2, 2, 2])
    feud.staff.does("+cycle/resolve now")
    feud.staff.does("+cycle/answer Ann/Dee, Ann/Hal=A banker.")
    Order.objects.filter(asset_name="Mob").update(seen=False)  # answering moved on to it
    reminders.at_login(feud["Bob"].actor)
    before, words = state(feud), feud.staff.does("+cycle/view")
    assert before["answered"] == {"Dee", "Hal"} and before["replays"] and before["to do"] == 1
    assert before["moves"] == [("won", 1), ("won", 2), ("stopped", 1)]

    reword_everything(monkeypatch)
    assert feud.staff.does("+cycle/view") != words
    assert state(feud) == before
    feud.staff.does("+cycle/rule Cat/Eli=difficulty 7")
    assert state(feud) == before
    reminders.at_login(feud["Bob"].actor)
    assert len(feud["Bob"].notices("reminder")) == 1
    feud.staff.does("+cycle/publish anyway")
    assert "A banker." in feud["Ann"].does("+influence/report")
    assert state(feud)["replays"]


def test_a_replay_finds_an_altered_roll_or_report(draft):
    for table, column, check in (
        (drafts.Result, "details", "results_match"),
        (drafts.Report, "facts", "reports_match"),
    ):
        row = table.objects.filter(**{f"{column}__contains": '"score": 3'}).first()
        setattr(row, column, getattr(row, column).replace('"score": 3', '"score": 4'))
        row.save()
        assert not getattr(drafts.replay(draft.staff.actor, 1), check)
