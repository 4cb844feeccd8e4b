import pytest
import yaml
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.characters import services as characters
from influence.cycles.windows.models import Order, Result
from tests.cities import city


def everything():
    """Every row but the log of who looked."""
    tables = apps.get_app_config("influence").get_models()
    kept = (t for t in tables if not t._meta.proxy and t.__name__ not in ("AuditEntry", "Peek"))
    # The ORM would take several times as long, and the sweeps call this hundreds of times.
    rows = {}
    with connection.cursor() as cursor:
        for table in kept:
            cursor.execute(
                f'SELECT * FROM "{table._meta.db_table}" ORDER BY "{table._meta.pk.column}"'
            )
            rows[table.__name__] = cursor.fetchall()
    return rows


def test_before_the_deadline_it_says_who_is_missing_and_asks(feud):
    refusal = feud.staff.cannot("+cycle/resolve")
    assert "Not yet submitted: Cat." in refusal
    assert "+cycle/resolve now" in refusal


def test_a_draft_counts_for_nothing(feud):
    before = feud["Bob"].sees("+assets")
    summary = feud.staff.does("+cycle/resolve now")
    assert "Bob/Gus is disabled" in summary
    assert "Players have seen nothing yet" in summary
    assert feud["Bob"].sees("+assets") == before
    assert "published yet" in feud["Ann"].cannot("+influence/report 1")
    feud["Bob"].does("+influence/add Gus=scout Docks")


def test_publishing_applies_effects_and_lapses_what_they_break(draft):
    draft["Bob"].does("+influence/add Gus=monitor Docks")
    draft["Bob"].does("+influence/add Ida=counterintel")
    draft.staff.does("+cycle/publish")
    assert "Gus is out of action until 31 Mar" in draft["Bob"].does("+influence/report")
    assert "Order 1 for cycle 2 (Gus monitors Docks) has lapsed" in draft["Bob"].notices()[1]
    assert "Submitted 1 order" in draft["Bob"].does("+influence/submit")
    assert draft["Cat"].notices() == []
    assert "Your report for cycle 1 is ready" in draft["Ann"].does("+myjob 1")


@pytest.mark.parametrize(
    "lines",
    [
        ["+cycle/resolve now"],
        ["+cycle/resolve now", "+cycle/publish"],
        ["+cycle/resolve/publish now"],
        ["+cycle/close"],
    ],
)
def test_a_second_run_changes_nothing(feud, lines):
    for line in lines:
        feud.staff.does(line)
    once = everything()
    feud.wait(seconds=5)
    feud.staff.sees(lines[-1])
    feud.tick()
    assert everything() == once


def test_a_stop_reads_just_like_a_failure_and_the_defender_is_told(feud):
    feud.play_cycle(Ann_Dee=[9, 2], Ann_Hal=[2], Bob_Gus=[9])
    report = feud["Ann"].does("+influence/report")
    assert "2 2 2 9 9 9 at difficulty 6: 3 successes Result: Failure. Nothing came of it." in report
    assert "2 2 2 2 2 2 at difficulty 6: 0 successes Result: Failure. Nothing came of it." in report
    assert "Gus noticed someone moving against Bob" in (
        theirs := feud["Bob"].does("+influence/report")
    )
    assert "Ann" not in theirs + feud["Bob"].does("+influence/dossier")


def test_a_named_asset_can_be_struck_without_learning_whose_it_is(feud):
    feud.play_cycle(Ann_Dee=[2], Ann_Hal=[9, 9, 9, 9, 9, 2], Bob_Gus=[9])
    feud.staff.does("+influence/set Bob/Backup=1")
    feud["Bob"].does("+note/add Backup/Crew=Level: 1")
    feud.staff.does("+note/approve Bob/Crew")
    assert "Dee A contact, owner unknown" in feud["Bob"].does("+influence/dossier")
    right, wrong = (
        feud["Bob"].cannot(f"+influence/add Crew=attack {who}/Dee") for who in ("Ann", "Cat")
    )
    assert right.replace("Ann", "Cat") == wrong
    seen = feud["Bob"].does("+influence/add Crew=attack Dee") + feud["Bob"].does(
        "+influence/submit"
    )
    feud.play_cycle(Bob_Crew=[9], Ann_Dee=[2])
    seen += feud["Bob"].does("+influence/report")
    assert "Dee is finished" in seen
    assert "Ann" not in seen


def test_submit_edit_withdraw_submit_never_counts_an_order_against_itself(feud):
    ann = feud["Ann"]
    ann.does("+influence/edit 1=+2")
    assert "0 left of 2" in ann.cannot("+influence/edit 2=+1")
    ann.does("+influence/withdraw")
    assert "Ann" in feud.staff.cannot("+cycle/resolve")
    ann.does("+influence/edit 1=+2 using Gangs")
    assert "as request 1" in ann.does("+influence/submit")
    assert "10 dice (6 base + 2 Gangs + 2 Influence)" in feud.staff.does("+cycle/view Ann/1")


def test_a_new_character_of_a_deleted_one_s_name_inherits_nothing(feud):
    characters.rename(feud["Ann"].character.object_id, "Anna")
    characters.retire(feud["Bob"].character.object_id)
    new_bob = feud.join("Bob")
    feud.play_cycle(Ann_Dee=[9], Ann_Hal=[9])
    assert feud["Ann"].does("+influence/report").count("Failure. Nothing came of it.") == 2
    assert "You gave no orders, and noticed nothing." in new_bob.does("+influence/report")
    assert "No assets yet" in new_bob.does("+assets")
    assert "its target is gone" in feud.staff.does("+cycle/view Anna/1@1")


def test_players_can_verify_their_dice_and_storytellers_the_cycle(game):
    from tests.cycles.conftest import FEUD

    game.load(FEUD)
    promised = game["Ann"].does("+influence/verify")
    assert "Seed" not in promised
    game.staff.does("+cycle/resolve now")
    assert game["Ann"].does("+influence/verify 1") == promised
    game.staff.does("+cycle/rule Ann/1=modifier +2")
    game.staff.does("+cycle/publish")
    proof = game["Ann"].does("+influence/verify")
    assert proof.count("The seed gives the same.") == 2
    assert all(word in proof for word in promised.split() if len(word) in (20, 64))
    assert game.staff.does("+cycle/verify").count("yes") == 3

    Order.objects.filter(number=1, guard=False).update(receipt="tampered")
    assert "THE SEED GIVES OTHERS" in game["Ann"].does("+influence/verify")
    assert "has been altered" in game.staff.does("+cycle/verify")


def test_resolving_and_publishing_write_in_batches(game):
    game.load(yaml.dump(city(3, players=100), Dumper=yaml.CSafeDumper))
    for line in ("+cycle/resolve now", "+cycle/publish"):
        with CaptureQueriesContext(connection) as queries:
            game.staff.does(line)
        assert len(queries) < 70
    assert Result.objects.count() == 400
