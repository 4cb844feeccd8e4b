"""A verb's usage line: what it declares, and the words that it reads and writes."""

from pathlib import Path

import pytest

from influence.cycles.ledger import orders
from influence.cycles.seam.arguments import Character, Number, Prose, Tick, Words
from influence.cycles.seam.usage import Usage
from influence.errors import Refusal

WORLDS = Path(__file__).parents[2] / "world"
DECLARED = {"who": Character(), "terms": "[days <n>] [lead]"}.get
LINE = "<who>/<pool> [tier:<1-6>] [<terms>] open|secret[, <a> <b> ...]: <the plan>"


def test_a_usage_line_declares_its_arguments():
    slots = {each.key: each for each in Usage.of(LINE, DECLARED).slots}
    kinds = {key: slots[key].kind for key in ("who", "pool", "tier", "days", "lead", "text")}
    assert list(map(type, kinds.values())) == [Character, Words, Number, Number, Tick, Prose]
    assert (kinds["tier"].least, kinds["tier"].most) == (1, 6)
    assert slots["open"].words == ("open", "secret")
    assert [key for key, each in slots.items() if not each.optional] == [
        "who",
        "pool",
        "open",
        "text",
    ]


def test_values_are_written_as_they_would_be_typed():
    usage = Usage.of(LINE, DECLARED)
    values = {"who": "Ann", "pool": "Crime", "days": "2", "open": "secret", "text": "At 9: go."}
    assert usage.written(values) == ("Ann/Crime days 2 secret", "At 9: go.")
    assert usage.written(values | {"a_2": "x", "b_2": "y"})[0].endswith("secret, x y")
    with pytest.raises(Refusal, match="Fill in B"):
        usage.written(values | {"a": "x"})


def test_a_space_after_an_argument_s_colon_does_not_begin_the_text(game):
    actor = game.load(WORLDS / "tokens.yaml")["Drego"].actor
    order = orders.read(actor, "burn covert check tier: 3 count: 2: Rob it: tonight.")
    assert (order.words, order.text) == ("covert check tier:3 count:2", "Rob it: tonight.")
