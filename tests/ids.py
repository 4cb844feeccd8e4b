"""SQLite's counters roll back with a transaction, so a test's first request is always number 1.

PostgreSQL's do not, and have to be put back.
"""

from django.core.management.color import no_style
from django.db import connection


def as_they_are():
    """Returns a function that puts every counter back to where it is now."""
    if connection.vendor != "postgresql":
        return lambda: None
    counters = _run("SELECT sequencename, last_value FROM pg_sequences")
    calls = [f"setval('{name}', {last or 1}, {last is not None})" for name, last in counters]
    return lambda: _run(f"SELECT {', '.join(calls)}")


def go_on_from_the_highest(model):
    """SQLite does this by itself, after a row has been given a number by hand."""
    for sql in connection.ops.sequence_reset_sql(no_style(), [model]):
        _run(sql)


def _run(sql):
    with connection.cursor() as cursor:
        return cursor.execute(sql).fetchall()
