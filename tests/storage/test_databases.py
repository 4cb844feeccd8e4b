"""Races, crashes and imports, on an SQLite file and on PostgreSQL."""

import os

from tests.e2e.harness import FOUNDING
from tests.storage.conftest import run_python


def test_races_have_one_outcome_and_imports_work(address, tmp_path):
    files = ["tests/storage/races.py", *["tests/rulesets/v20/test_import.py"] * bool(address)]
    environment = {**os.environ, "INFLUENCE_TEST_DATABASE": address or str(tmp_path / "db.sqlite3")}
    options = [
        "-q",
        "--tb=short",
        "-n0",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path / 'tests'}",
    ]
    assert " passed" in run_python("-m", "pytest", *options, *files, env=environment)


def test_a_kill_loses_nothing_and_leaves_nothing_half_done(address):
    report = run_python(FOUNDING, "tools.crashes", "--runs", 8, "--postgresql", address)
    assert f"8 kills on {'PostgreSQL' if address else 'SQLite'}" in report
