import pytest
from django.db import connection, transaction

from influence.core.commits import durably


def synchronous(value=""):
    with connection.cursor() as cursor:
        return cursor.execute(f"PRAGMA synchronous{value}").fetchone()


@pytest.mark.parametrize(("hosts", "ours"), [(0, 2), (1, 1), (2, 2)])
def test_our_commits_wait_for_the_disk_and_the_hosts_are_as_it_chose(
    django_db_setup, django_db_blocker, hosts, ours
):
    with django_db_blocker.unblock():
        (before,) = synchronous()
        synchronous(f"={hosts}")
        with durably():
            during = synchronous()
        after = synchronous()
        synchronous(f"={before}")
    assert (during, after) == ((ours,), (hosts,))


def test_a_transaction_takes_sqlites_write_lock_as_it_begins(django_db_setup, django_db_blocker):
    """These settings, like a stock game's, do not ask Django for that."""
    sent = []
    with django_db_blocker.unblock():
        connection.ensure_connection()
        connection.connection.set_trace_callback(sent.append)
        with transaction.atomic():
            pass
        connection.connection.set_trace_callback(None)
    assert sent == ["BEGIN IMMEDIATE", "COMMIT"]
