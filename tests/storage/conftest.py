"""Real databases of both kinds, and a game in mid-campaign to put in them."""

import subprocess
import sys

import pytest

from tests.e2e.conftest import games, templates  # noqa: F401
from tests.e2e.harness import FOUNDING, PATIENCE_SECONDS, run_influence
from tests.storage import postgresql


def run_python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=3 * PATIENCE_SECONDS, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def influence(*arguments, status=0, **options):
    """All that a shell command printed."""
    result = run_influence(*arguments, **options)
    output = result.stdout + result.stderr
    assert result.returncode == status and "Traceback" not in output, output
    return output


@pytest.fixture(scope="session")
def new_postgresql():
    with postgresql.server() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request):
    """The value of INFLUENCE_POSTGRESQL: nothing, then an empty database."""
    return request.getfixturevalue("new_postgresql")() if request.param == "postgresql" else ""


@pytest.fixture(scope="session")
def sample_backup(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.zip"
    run_python(FOUNDING, "tools.keep_dump", path)
    return path
