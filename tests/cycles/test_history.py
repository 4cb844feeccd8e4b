"""Past cycles cost a storyteller who also plays nothing, and what they hide stays hidden."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Result
from influence.cycles.windows.recusal import involvement
from influence.requests.services import pages

MOST_QUERIES = {
    "+jobs": 9,
    "+cycle/queue": 15,
    "+cycle/view Cat/Eli": 24,
    "+influence/set Cat/Wits=2": 24,
    "+cycle/plot Cat": 14,
    "+influence/grant Ann=Cat/Eli": 29,
}


@pytest.fixture
def sam(feud):
    characters.remember_role(feud["Bob"].character.pk, Role.STORYTELLER, 900)
    return feud.join("Sam", Role.STORYTELLER, account=900)


def play(game, cycles):
    """Ann's only order is against Bob, so Sam may not know that she submitted."""
    game.staff.does("+cycle/resolve/publish now")
    for number in range(cycles + 1):
        for name, order in (("Ann", "Dee=gather Bob"), ("Cat", "Eli=rumors")):
            game[name].does(f"+influence/add {order}")
            game[name].does("+influence/submit")
        if number < cycles:
            game.staff.does("+cycle/resolve/publish now")


def queries(person, line):
    with CaptureQueriesContext(connection) as made:
        person.does(line)
    return len(made)


def test_the_desk_works_out_only_the_cycle_in_hand(feud, sam, monkeypatch):
    play(feud, 3)
    Result.objects.update(owed=False)  # or they would still be in the queue
    asked, real = set(), involvement.orders
    monkeypatch.setattr(
        involvement, "orders", lambda who, scope: asked.update(scope.cycles) or real(who, scope)
    )
    counts = {line: queries(sam, line) for line in MOST_QUERIES}
    assert asked == {5}
    assert {line: n for line, n in counts.items() if n > MOST_QUERIES[line]} == {}


def test_the_commonest_lines_stay_within_their_queries(draft):
    most = {
        ("Cat", "+influence/add Eli=rumors"): 23,
        ("Cat", "+influence/submit Eli: listen for rumors"): 34,
        ("Cat", "+influence"): 15,
        ("Cat", "+request Haven=May Cat rent the flat over the pawn shop?"): 23,
        ("Storyteller", "+cycle/rule Ann/Hal=modifier +1"): 52,
        ("Storyteller", "+cycle/answer Ann/Dee=A priest."): 21,
    }
    counts = {(name, line): queries(draft[name], line) for name, line in most}
    assert {line: n for line, n in counts.items() if n > most[line]} == {}


def test_hidden_requests_leave_no_gap_in_any_page_of_the_archive(feud, sam, monkeypatch):
    monkeypatch.setattr(pages, "SIZE", 2)
    monkeypatch.setattr(pages, "_SPARE", 0)
    play(feud, 5)
    shown = [sam.does(f"+jobs/all {page}") for page in (1, 2, 3)]
    assert [page.count("Cat Influence") for page in shown] == [2, 2, 2]
    assert "Ann" not in "".join(shown)
    assert "no page 4" in sam.cannot("+jobs/all 4")
    assert "Ann Influence" in feud.staff.does("+jobs/all")


def test_log_lines_about_a_past_hidden_order_stay_hidden(feud, sam):
    play(feud, 2)
    feud.staff.does("+cycle/view Ann/1@2")
    feud.staff.does("+cycle/view Cat/1@2")
    assert "Ann's order" in feud.staff.does("+cycle/log")
    assert "Cat's order" in sam.does("+cycle/log")
    assert "Ann's order" not in sam.does("+cycle/log")
