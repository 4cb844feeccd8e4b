"""`kill -9` during each sample game's orders and ticks, on an SQLite file and on PostgreSQL."""

from pathlib import Path

import pytest

from influence.cycles.ledger.rulesets import SHIPPED
from tests.storage.conftest import run_python

WORLD = Path(__file__).parents[2] / "world"


@pytest.mark.parametrize("key", [key for key in SHIPPED if (WORLD / f"{key}.yaml").exists()])
def test_a_kill_loses_no_answered_order_and_repeats_no_tick(key, address):
    report = run_python("-m", "tools.ledger_crashes", key, "--runs", 4, "--postgresql", address)
    assert "4 kills" in report
