"""Set-up for all tests. Evennia starts only for those that use the database."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests import ids

# At Python's default, collecting garbage takes a tenth of the run.
gc.set_threshold(100_000)

pytest.register_assert_rewrite("tests.ledger.worlds")

pytest_plugins = ["tests.game"]

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", max_examples=2_000, deadline=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


_HAS_OWN_POSTGRESQL = os.environ.get("INFLUENCE_TEST_DATABASE") == "postgresql"


def _uses_database(test):
    fixtures = {"db", "transactional_db"} & set(test.fixturenames)
    return bool(fixtures or test.get_closest_marker("django_db"))


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL leaves out the tests that would not notice."""
    if _HAS_OWN_POSTGRESQL:
        config.hook.pytest_deselected(items=[test for test in items if not _uses_database(test)])
        items[:] = filter(_uses_database, items)


@pytest.fixture(scope="session", autouse=True)
def migrated_tables(tmp_path_factory, worker_id):
    """See e2e/founding.py. The workers of one run share them."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "tables"
    folder.mkdir(exist_ok=True)
    os.environ["INFLUENCE_TEST_TABLES"] = str(folder)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    if not _HAS_OWN_POSTGRESQL:
        yield
        return
    from django.db import connection

    from tests.storage import postgresql

    with postgresql.server() as server:
        connection.settings_dict["OPTIONS"].update(host=server.folder, port=5432)
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    import evennia

    with django_db_blocker.unblock():
        evennia._init()
    # Flushing Evennia's cache collects garbage, which is slow unless imports are left out of it.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def rewind_ids(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return ids.as_they_are()


@pytest.fixture(autouse=True)
def ids_from_the_start(request):
    if _uses_database(request.node):
        rewind = request.getfixturevalue("rewind_ids")
        with request.getfixturevalue("django_db_blocker").unblock():
            rewind()


@pytest.fixture(autouse=True)
def forget_cached_objects(request):
    """A rollback does not reach Evennia's identity map, and ids are used again."""
    yield
    if _uses_database(request.node):
        from evennia.utils.idmapper.models import flush_cache

        flush_cache()
