"""Set-up for all tests. Evennia starts only for those that use the database."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    import evennia

    with django_db_blocker.unblock():
        evennia._init()
    # Flushing Evennia's cache collects garbage, which is slow unless imports are left out of it.
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def forget_cached_objects(request):
    """A rollback does not reach Evennia's identity map, and ids are used again."""
    yield
    uses_database = {"db", "transactional_db"} & set(request.fixturenames)
    if uses_database or request.node.get_closest_marker("django_db"):
        from evennia.utils.idmapper.models import flush_cache

        flush_cache()
