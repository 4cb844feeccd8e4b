"""Overriding settings and tables, and the pages that list them."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from influence.core.houserules import GameRules
from influence.errors import Refusal
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import shipped
from influence.text.documents import check_document
from influence.text.yamlfiles import parse_yaml

DOCS = Path(__file__).parents[3] / "docs"
WORLD = """
    characters:
      Ann:
        stats: {Resources: 1}
        knows: [Bob/Gus, Bob/Resources]
        assets: {Crew: {type: backup, level: 1}, Hal: {type: ally, level: 1, area: Legal}}
      Bob:
        stats: {Resources: 2}
        assets: {Gus: {type: spy, level: 1}}
    orders:
      Ann:
      - {asset: Crew, action: attack, target: Bob/Gus}
      - {asset: Hal, action: cripple, target: Bob/Resources}
"""


def read(text):
    return check_document(parse_yaml(text.encode(), "rules"), Rules, "rules")


def documented(page, heading):
    """The rows of the table under a heading: each key, and the next column."""
    section = (DOCS / page).read_text().split(f"# {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`[\w`, ]+`) \| (.*?) \|", section, re.MULTILINE)
    return {key: value for keys, value in rows for key in re.findall(r"\w+", keys)}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("month_day: 10", 'unknown key "month_day". Did you mean month_days?'),
        ("month_days: 0", "month_days: this goes from 1 to 366"),
        ("ones_cancel: maybe", "ones_cancel: this should be true or false"),
        ("scene_dice: night", "scene_dice: this should be cycle or scene"),
        ("timezone: America/Chicgo", "Did you mean America/Chicago?"),
        ("timezone: London", "Did you mean Europe/London?"),
        ("timezone: Europe/Manchester", "Name a large city"),
        ("publish_after_days: soon", "publish_after_days: "),
        ("extra_expertise: {Medea: [Radio]}", "extra_expertise: there is no area"),
        ("tables: [1]", "tables: this should be a set"),
        ("tables: {kinds: {spy: {dice: [1, 2]}}}", "tables/kinds/spy/dice: this takes 5"),
        ("tables: {kinds: {spy: }}", "tables/kinds: this takes at least 6"),
        ("tables: {numbers: {difficulty: }}", "tables/numbers/difficulty: this key is required"),
        ("tables: {numbers: {least_difficulty: 10}}", "least_difficulty is over"),
        ("tables: {pools: {evade: Wits + Juggling}}", 'pools/evade: there is no trait "Juggling"'),
        ("tables: {hires: {3: [[9]]}}", "tables/hires/3/1/1: this goes from 1 to 5"),
        ("tables: {animal_spies: [{Beasts: 1}]}", "animal_spies: there is no trait"),
        ("tables: {retainers: {levels: []}}", "tables/retainers/levels: this takes at least 6"),
    ],
)
def test_a_fault_names_its_key(text, fault):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert fault in " ".join(refused.value.faults)


def test_overridden_tables_reach_the_game(game):
    game.load(WORLD)
    game.house_rules(
        "extra_expertise: {media: [Radio]}\n"
        "tables:\n"
        "  areas: {Street: [Buskers], Occult: }\n"
        "  kinds: {backup: {dice: [2, 3, 4, 5, 6]}}\n"
        "  hires: {1: [[5]]}\n"
    )
    ann = game["Ann"]
    assert "Press Access, Radio" in ann.does("+influence/expertise Media")
    assert "Buskers" in ann.does("+influence/expertise Street")
    assert "no area" in ann.cannot("+influence/expertise Occult")
    assert "2 dice" in ann.does("+assets Crew")
    ann.does("+influence/hire Vic=spy 5")


def test_assets_outlive_the_area_and_merit_that_they_had(game):
    game.load("""
        characters:
          Ann:
            assets: {Hal: {type: ally, level: 1, area: Legal, merits: {Supernatural Asset: 3}}}
    """)
    game.house_rules("tables: {areas: {Legal: }, merits: {Supernatural Asset: }}")
    assert "6 dice" in game["Ann"].does("+assets Hal")
    assert "6 dice" in game["Ann"].does("+influence/add Hal=act: Sue.")


@pytest.fixture
def rules_changed_after_the_roll(game):
    game.load(WORLD)
    game.pin(Ann_Crew=[7, 7, 7, 1, 2], Bob_Gus=[2], Ann_Hal=[9], Bob=[2])
    game.staff.does("+cycle/resolve now")
    game.house_rules("{attack_difficulty: 9, ones_cancel: false, month_days: 1}")
    game.storyteller.does("+cycle/rule Ann/1=modifier +1")
    game.staff.does("+cycle/publish")
    game.wait(days=29)


def test_a_cycle_keeps_the_rules_that_it_was_resolved_under(game, rules_changed_after_the_roll):
    assert "1 2 7 7 7 7 at difficulty 7: 3 successes" in game["Ann"].does("+influence/report")
    assert "disabled" in game["Bob"].does("+assets Gus")


def test_lost_resources_return_on_the_day_that_was_promised(game, rules_changed_after_the_roll):
    assert "Resources: 1 of 2" in game["Bob"].does("+assets")


def test_the_page_lists_every_setting_with_its_real_default():
    listed = documented("house-rules.md", "Settings")
    assert set(listed) == {field.name for field in fields(Rules)}
    as_a_file = "\n".join(f"{key}: {default.strip('`')}" for key, default in listed.items())
    assert read(as_a_file) == Rules()


def test_the_page_lists_every_table_and_number():
    assert set(documented("house-rules.md", "Tables")) == set(shipped())
    numbers = documented("house-rules.md", "Numbers")
    assert {key: int(value) for key, value in numbers.items()} == vars(Rules().numbers)
    pools = documented("house-rules.md", "Pools")
    assert pools == Rules().tables.pools


def test_the_pages_examples_are_valid_and_change_something():
    examples = re.findall(r"```yaml\n(.*?)```", (DOCS / "house-rules.md").read_text(), re.DOTALL)
    assert examples
    assert all(read(example) != Rules() for example in examples)


def test_the_rules_reference_names_every_rules_setting():
    page = (DOCS / "rules.md").read_text()
    own = {field.name for field in fields(Rules)} - {field.name for field in fields(GameRules)}
    assert [name for name in own if f"`{name}" not in page] == []
