"""Reading a world file that stands alone, as `adjudicate` and the demo do."""

import re
from dataclasses import fields
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from influence.choice import read_world
from influence.errors import Refusal
from influence.rulesets.v20.rules import worldschema
from influence.text.documents import Document
from influence.worldfile import dates, schema

MANUAL = (Path(__file__).parents[3] / "docs" / "world-files.md").read_text()
CHICAGO = ZoneInfo("America/Chicago")
GUS = "assets: {Gus: {type: spy, level: 3}}"


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "world.yaml").write_text(text)
        return read_world(tmp_path / "world.yaml")

    return run


def test_a_sheet_is_given_enough_of_what_it_leaves_out(read):
    file = read("""
characters:
  Ann:
    stats: {Go-En: 4}
    assets:
      Ida: {type: contact, level: 2, area: Media}
      Hal: {type: ally, level: 3, area: Media, merits: {Supernatural Asset: 3}}
      Max: {type: retainer, level: 1}
      Moe: {type: retainer, level: 2}
  Bob: {stats: {Domain: 1}}
places: {Docks: {owners: [Ann, Bob], size: 3}}
""")
    wanted = {"Go-En": 4, "Allies": 3, "Supernatural Asset": 3, "Retainers": 3, "Domain": 2}
    assert file.world.characters["Ann"].stats == wanted
    assert file.stakes == {("Docks", "Bob"): 1, ("Docks", "Ann"): 2}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"characters: {{Ann: {{stats: {{Spies: 1}}, {GUS}}}}}", "assets/Gus: Gus needs Spies 3"),
        ("characters: {Ann: {areas: [Media]}}", "needs a dot of Influence"),
        ("characters: {Ann: {stanse: fight}}", "Did you mean stance?"),
        ("characters: {Ann: {}, ann: {}}", "used twice"),
        ("characters: {Ann: {knows: [Bob/Gus]}}", 'nothing in this file is called "Bob/Gus"'),
        ("characters: {Ann: {brokered: {dice: 2}}}", "need an area"),
        ("{characters: {Ann: {}}, dice: {Ann: [1]}}", "pins its dice"),
        ("{characters: {}, window: {deadline: 21 March}}", "not a whole date"),
        (
            "{characters: {Ann: {stats: {Domain: 1}}}, places: {Docks: {owners: [Ann], size: 2}}}",
            "Places hold 2 dots of Domain, and the sheet has 1",
        ),
        (
            f"{{characters: {{Ann: {{{GUS}}}}}, orders: {{Ann: [{{asset: Gus, action: act}}]}}}}",
            "orders/Ann/1: Gus cannot act",
        ),
    ],
)
def test_a_broken_rule_is_refused_by_name(read, text, fault):
    with pytest.raises(Refusal, match=re.escape(fault)):
        read(text)


def test_harm_that_ends_by_the_deadline_is_over(read):
    def state(until):
        gus = f"Gus: {{type: spy, level: 1, disabled_until: {until}}}"
        text = f"window: {{deadline: 2027-03-12}}\ncharacters: {{Ann: {{assets: {{{gus}}}}}}}"
        return read(text).world.assets["Ann/Gus"].state

    assert (state("2027-03-12"), state("2027-03-13")) == ("ready", "disabled")


@pytest.mark.parametrize("moment", ["2027-03-15T05:00", "2027-11-07T07:30:00.25", "2027-01-01"])
def test_a_written_moment_reads_back(moment):
    when = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    assert dates.read_end(dates.written_end(when, CHICAGO), CHICAGO) == when
    assert dates.read_start(dates.written_start(when, CHICAGO), CHICAGO) == when


def test_the_manual_has_every_key():
    defined = (*vars(worldschema).values(), *vars(schema).values())
    schemas = [
        s for s in defined if isinstance(s, type) and issubclass(s, Document) and s is not Document
    ]
    keys = {field.name for schema in schemas for field in fields(schema)}
    assert len(keys) > 60
    assert {key for key in keys if f"`{key}`" not in MANUAL} == set()


def test_the_manuals_example_works(read):
    assert len(read(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]).orders) == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("city.xml", '<?xml version="1.0"?>\n<city a="b: c">\n  <name>Ann: x</name>\n</city>'),
        ("city.xml", "<city><name>Ann</name></city>"),
        ("city.docx", "PK\x03\x04\x00"),
        ("city.txt", "Ann: Wits 3"),
    ],
)
def test_another_format_is_told_which_we_take(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(Refusal, match=r"\.yaml.*\.csv") as refusal:
        read_world(tmp_path / name)
    assert refusal.value.code == "format"


def test_a_world_file_is_read_under_any_suffix(tmp_path):
    (tmp_path / "city.json").write_text('{"characters": {"Ann": {}}}')
    assert read_world(tmp_path / "city.json").logins == ["Ann"]
