"""Times each example of every ledger verb in process, at the first step of its tour that allows it.

Run it with: python -m pytest -s -p tests.conftest benchmarks/verbs.py
"""

import statistics
import time

import pytest

from benchmarks.probe import queries_made
from influence.choice import LEDGER
from influence.text.layout import as_text
from tests.ledger.test_every_ruleset import steps, verbs
from tests.sample import undone

RUNS = 5


def cost(person, line):
    """Milliseconds of CPU and the number of queries, or None if it is refused."""
    with undone(), queries_made() as queries:
        start = time.process_time()
        as_text(screen := person.screen(line))
        return None if screen.refused else (1000 * (time.process_time() - start), len(queries))


@pytest.mark.parametrize("key", LEDGER)
def test_verbs(game, key):
    costs = {}
    for cast in steps(game, key):
        game.tick()  # or a verb would be charged for whatever is overdue
        for verb in verbs():
            people = [game.staff] if verb.role else [each for each in cast if not each.role]
            for line in (each for each in verb.help.examples if each not in costs):
                if person := next((each for each in people if cost(each, line)), None):
                    costs[line] = sorted(cost(person, line) for _ in range(RUNS))[RUNS // 2]
    print()
    for line in sorted(costs, key=costs.get, reverse=True):
        print("{:6.1f} ms {:3} queries  {}".format(*costs[line], line[:70]))
    middle, worst = statistics.median(ms for ms, _ in costs.values()), max(costs.values())[0]
    print(f"{key}: {len(costs)} examples; median {middle:.1f} ms, worst {worst:.1f}")
