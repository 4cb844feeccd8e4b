"""Worked cases: a world file, its pinned dice, and the right result."""

from pathlib import Path

import pytest
import yaml

from influence.choice import read_world
from influence.rulesets.v20.rules.adjudication import Adjudication
from influence.text.layout import as_text

CASES = sorted((Path(__file__).parents[2] / "cases").glob("*.yaml"))
KEYS = ("orders", "harm", "wounds", "resources_lost", "alerted", "named")


def test_the_casebook_is_there():
    assert len(CASES) >= 33


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case):
    expected = yaml.safe_load(case.read_text())["expect"]
    adjudication = Adjudication(read_world(case, pinned_dice=True), "unused")
    summary = adjudication.summary()
    assert {key: summary[key] for key in KEYS} == {key: expected.get(key, {}) for key in KEYS}
    assert max(map(len, as_text(adjudication.account()).splitlines())) <= 78
