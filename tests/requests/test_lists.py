import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.requests.services import filing, pages

RECUSAL = 3  # queries to learn what a storyteller stands aside from


def stock(game, person, count):
    entries = [(person.character.pk, person.actor.name, "Old", "text")] * count
    return [request.pk for request in filing.file_many("", entries, "REQ", game.now)]


def statements(person, line):
    with CaptureQueriesContext(connection) as captured:
        person.does(line)
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


def test_jobs_is_everyones_only_for_a_storyteller(game, mack):
    game["Gina"].does("+request Club=x")
    assert "Club" in game.storyteller.does("+jobs")
    assert "Club" not in game.storyteller.does("+myjobs")
    assert mack.sees("+jobs") == mack.sees("+myjobs") == mack.sees("+requests")


@pytest.mark.parametrize(
    ("line", "titles"),
    [
        ("+jobs/all", "Wits Club Haven"),
        ("+jobs/active", "Wits Haven"),
        ("+jobs/archive", "Club"),
        ("+jobs/filter archived", "Club"),
        ("+jobs/new", "Wits"),
        ("+jobs/list xp", "Wits"),
        ("+jobs/list queue REQ", "Haven"),
        ("+jobs/list queue REQ all", "Club Haven"),
        ("+jobs/list all REQ", "Club Haven"),
        ("+jobs/from Gina", "Wits Club"),
        ("+jobs/search submitter=Mack", "Haven"),
        ("+jobs/search title=club", "Club"),
        ("+jobs/search RENT THE", "Haven"),
        ("+jobs/search the rent", "Haven"),
        ('+jobs/search "the rent"', ""),
        ("+jobs/search rent licence", ""),
        ("+jobs/search licence", "Club"),
        ("+jobs/search havens", "Haven"),
        ("+jobs/search gina wits", "Wits"),
        ("+jobs/search 100%", ""),
    ],
)
def test_filters(game, mack, line, titles):
    game["Gina"].does("+request Club=x")
    game["Gina"].does("+request XP/Wits=x")
    game.staff.does("+job/deny 2=No licence.")
    game.staff.does("+job 1")
    words = game.staff.does(line).split()
    assert [word for word in words if word in ("Wits", "Club", "Haven")] == titles.split()


def test_each_storyteller_has_their_own_unread_marks(game, mack):
    game.staff.does("+job 1")
    assert "1*" not in game.staff.does("+jobs")
    assert "1*" in game.storyteller.does("+jobs")
    game.storyteller.does("+job/add 1=Hmm.")
    assert "Hmm." in game.staff.does("+job/next")
    assert "Nothing is unread" in game.staff.does("+job/next")
    assert "Marked 1 request" in game.storyteller.does("+jobs/catchup")
    assert "1*" not in game.storyteller.does("+jobs")


def test_the_next_page_line_works_as_printed(game, mack):
    stock(game, mack, pages.SIZE)
    for person, line in [(mack, "+myjobs"), (game.staff, "+jobs/list req")]:
        first = person.sees(line)
        assert "Haven" not in first
        second = person.does(first.split("Next page: ")[1].split("\n")[0])
        assert "Haven" in second
        assert "Next page" not in second
    assert "no page 3" in mack.cannot("+myjobs/all 3")
    assert "no page 0" in mack.cannot("+myjobs page 0")


def test_a_long_conversation_shows_its_latest_page_first(mack):
    for number in range(pages.SIZE + 1):
        mack.does(f"+myjob/add 1=Thought {number}.")
    latest = mack.does("+myjob 1")
    assert "Thought 0." not in latest
    assert "Earlier entries: +myjob 1 page 2" in latest
    assert "Thought 0." in mack.does("+myjob 1 page 2")


@pytest.mark.parametrize(
    ("who", "line", "most"),
    [
        ("Mack", "+myjobs", 2),
        ("Mack", "+myjobs/all", 2),
        ("Mack", "+myjobs/search flat", 2),
        ("Mack", "+myjob 1", 4),
        ("Mack", "+request Rent=x", 5),
        ("Mack", "+myjob/add 1=x", 6),
        ("Staff", "+jobs", 1 + RECUSAL),
        ("Staff", "+jobs/new", 1 + RECUSAL),
        ("Staff", "+job 1", 4 + RECUSAL),
        ("Staff", "+job/add 1=x", 3 + RECUSAL),
        ("Staff", "+job/reply 1=x", 5 + RECUSAL),
    ],
)
def test_queries_are_few_however_much_is_stored(game, mack, who, line, most):
    filing.close_many(stock(game, mack, 30), "Done.", game.now)
    for _ in range(3):
        mack.does("+myjob/add 1=More.")
    assert len(statements(game[who], line)) <= most


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Mack", "+myjobs"),
        ("Mack", "+myjobs/all"),
        ("Mack", "+myjob 1"),
        ("Staff", "+jobs"),
        ("Staff", "+jobs/mine"),
        ("Staff", "+jobs/list REQ"),
        ("Staff", "+jobs/overdue"),
        ("Staff", "+jobs/from Mack"),
    ],
)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_working_lists_neither_scan_nor_sort_history(game, mack, who, line):
    paged = [sql for sql in statements(game[who], line) if " LIMIT 2" in sql]
    assert paged
    for sql in paged:
        with connection.cursor() as cursor:
            steps = [row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
        assert not [step for step in steps if step.startswith("SCAN") and "INDEX" not in step]
        assert not [step for step in steps if "TEMP B-TREE" in step], steps
