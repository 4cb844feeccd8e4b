import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from influence.dice import streams
from influence.dice.streams import ACTION, PinnedDice, SeededDice
from influence.errors import Refusal


@given(st.text("abc"), st.integers(0, 80), st.integers(0, 80))
def test_a_larger_pool_only_adds_faces_at_the_end(label, dice, more):
    assert streams.faces("seed", label, dice + more)[:dice] == streams.faces("seed", label, dice)


def test_faces_are_even():
    counts = Counter(streams.faces("seed", "many", 200_000))
    chi_squared = sum((counts[face] - 20_000) ** 2 / 20_000 for face in range(1, 11))
    assert chi_squared < 27.9  # the 0.1% point; using every byte's remainder gives about 80


def test_the_published_seed_tells_nothing_of_hidden_rolls():
    one, other = SeededDice("public", "secret"), SeededDice("public", "another")
    assert one.roll("r", ACTION, "Ann", 20) == other.roll("r", ACTION, "Ann", 20)
    assert one.roll("r", "screen", "Bob", 20) != other.roll("r", "screen", "Bob", 20)


def test_each_contest_and_roller_has_its_own_stream():
    dice = SeededDice.from_one("seed")
    keys = [(r, layer, who) for r in "ab" for layer in ("screen", "watch") for who in "xy"]
    assert len({dice.roll(*key, 20) for key in keys}) == len(keys)


def test_too_few_pinned_faces_are_refused():
    dice = PinnedDice({"Ann": [9, 9]}, SeededDice.from_one("seed"))
    with pytest.raises(Refusal, match="needs 3 faces, and 2 are listed"):
        dice.roll("r", ACTION, "Ann", 3)


def test_the_manual_s_recipe_gives_our_faces_and_hash():
    manual = (Path(__file__).parents[2] / "docs" / "fair-dice.md").read_text()
    recipe = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    scope = {}
    exec(recipe, scope)
    assert len([line for line in recipe.splitlines() if line]) <= 10
    assert scope["check"]("seed", "receipt", 45) == (
        streams.commitment("seed"),
        list(streams.faces("seed", "receipt", 45)),
    )
