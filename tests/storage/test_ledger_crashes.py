"""`kill -9` during each sample game's orders and ticks, on an SQLite file and on PostgreSQL."""

import pytest

from influence.choice import LEDGER
from tests.e2e.harness import FOUNDING
from tests.effort import sampled
from tests.storage.conftest import run_python


# The rulesets share their storage, so one of them stands for all, unless the run is thorough.
@pytest.mark.parametrize(
    ("key", "address"),
    [*((key, "sqlite") for key in sampled(LEDGER)), ("tokens", "postgresql")],
    indirect=["address"],
)
def test_a_kill_loses_no_answered_order_and_repeats_no_tick(key, address):
    report = run_python(FOUNDING, "tools.ledger_crashes", key, "--runs", 4, "--postgresql", address)
    assert "4 kills" in report
