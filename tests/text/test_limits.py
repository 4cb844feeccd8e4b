"""Past a limit, a file is refused with the reason; and the manual gives every limit."""

from pathlib import Path

import pytest

from influence.core import limits
from influence.errors import Refusal
from influence.text.yamlfiles import parse_yaml, read_yaml

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("[" * 21 + "]" * 21, "nests deeper than 20"),
        (BOMB, "aliases that repeat over"),
        ("a: &a [*a]", "aliases that repeat over"),
        ("a: 1\na: 2", 'line 2: this is not valid YAML \\("a" is given twice'),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
    ids=["nesting", "aliases", "cycle", "repeated key", "tag"],
)
def test_yaml_is_refused_before_it_is_built(content, reason):
    with pytest.raises(Refusal, match=reason):
        parse_yaml(content.encode(), "world.yaml")


def test_a_large_file_is_refused_and_never_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 8)
    path = tmp_path / "world.yaml"
    path.write_text("a: 12345")
    assert read_yaml(path) == {"a": "12345"}
    path.write_text("a: 123456")
    with pytest.raises(Refusal, match="over the limit of 8 bytes"):
        read_yaml(path)


@pytest.mark.parametrize(
    "line", ["+influence/set Ann={}", "+npc/reveal Rat={}", "+domain/join Guild={}"]
)
def test_a_long_list_is_refused_before_any_of_it_is_looked_up(game, line):
    game.join("Ann")
    game.staff.does("+npc/add Rat=secret")
    game.staff.cannot(line.format("Ann, " * (limits.ITEMS_IN_A_LIST + 1)), "limit")


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_the_manual_gives_each_limit(name):
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    (row,) = (line for line in manual.split("\n") if f"`{name}`" in line)
    assert f"| {getattr(limits, name):,}" in row
