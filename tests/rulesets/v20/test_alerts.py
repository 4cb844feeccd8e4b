from datetime import UTC
from itertools import permutations

from influence.rulesets.v20.rules.facts import Noticed
from influence.rulesets.v20.rules.reports import report
from influence.rulesets.v20.rules.world import Clue


def test_alike_alerts_are_told_once_with_every_culprit_and_in_no_telling_order():
    culprits = [None, *(Clue("asset", name, name, "a spy") for name in ("Owl", "Wren"))]
    facts = [Noticed("tail", "", "Hal", None, culprit) for culprit in culprits]
    [row] = {row for each in permutations(facts) for row in report(each, UTC)[0].rows}
    assert all(word in row.text for word in ("3", "Owl", "Wren"))
