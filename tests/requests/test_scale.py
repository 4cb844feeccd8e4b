"""No list or view asks more of a large archive than of a small one."""

from evennia.utils.idmapper.models import flush_cache

from influence.requests.models import Request
from tests.requests.test_lists import statements, stock

PLAYERS = ["+myjobs", "+myjobs/all", "+myjobs/new", "+myjobs/search flat", "+myjob 1", "+notes"]
STAFF = ["+jobs", "+jobs/all 2", "+jobs/archive", "+jobs/new", "+jobs/from Gina", "+job 1"]
STAFF += ["+jobs/list REQ", "+jobs/mine", "+jobs/overdue", "+jobs/search flat"]


def cold_counts(game):
    counts = {}
    for person, lines in ((game["Mack"], PLAYERS), (game.staff, STAFF)):
        for line in lines:
            flush_cache()
            counts[line] = len(statements(person, line))
    return counts


def test_queries_are_the_same_with_fifty_thousand_requests(game, mack):
    stock(game, game["Gina"], 24)
    game.staff.does("+job/close 25")
    game.staff.does("+job 1")
    few = cold_counts(game)
    copy_requests(times=11)
    assert Request.objects.count() == 51_200
    assert cold_counts(game) == few


def copy_requests(times):
    """Doubles the table in SQL, since making each row in Python would take most of the run."""
    from django.db import connection

    table, quote = Request._meta.db_table, connection.ops.quote_name
    columns = ", ".join(quote(each.column) for each in Request._meta.fields if not each.primary_key)
    with connection.cursor() as cursor:
        for _ in range(times):
            cursor.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table}")
