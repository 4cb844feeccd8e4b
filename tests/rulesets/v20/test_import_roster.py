"""Rosters: sheets and assets as spreadsheets save them."""

import csv
import io

import pytest

from influence.errors import Refusal
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.worldfile.reader import world_from
from influence.rulesets.v20.rules.worldfile.roster import read_roster
from influence.rulesets.v20.services import loading
from influence.worldfile import matching, spreadsheets
from influence.worldfile.services import export_roster, import_world
from tests.rulesets.v20.test_import import CAMPAIGN

ROSTER = """\
Character,Asset,Type,Level,Area,Note,Disabled Until,Influence,Spies
Renée,,,,Media,,,2,3
Renée,Gus,spy,3,,"Tall, and quiet",2027-03-21,,
"""


@pytest.fixture
def read(tmp_path):
    def run(content, encoding="utf-8", rules=None, match=False):
        path = tmp_path / "roster.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        document, faults = read_roster(path, rules or Rules(), encoding)
        if match:
            matching.matched(document, faults)
        return world_from(document, rules or Rules(), faults, strict=False)

    return run


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER,
        "\ufeff" + ROSTER.replace("\n", "\r\n"),
        ROSTER.replace(",", ";").replace("Tall;", "Tall,"),
        ROSTER.replace(",", "\t").replace("Tall\t", "Tall,"),
        "sep=,\nOur city,,,\n,,,\n" + ROSTER + ",,,\n\n",
        ROSTER.replace("\n", ",,\n").replace(",3,", ",3.0,").replace("Character", " OWNER "),
        ROSTER.replace("2027-03-21", "3/21/2027"),
        ROSTER.replace("Character", "Name"),
        *(ROSTER.replace("Media", area) for area in ("Media 2", "Press (2)", "Media: ••")),
        ROSTER.replace("Asset", "Name"),
        ROSTER.replace("Area,", "Areas of Influence,").replace(",Influence,", ",Infl.,"),
        ROSTER.replace("Renée,,,,Media,,", "Renée,-,N/A,none,Media,n/a,"),
        ROSTER.replace(",3,", ",•••,").replace(",2,3", ",●●○○○,* * *"),
        ROSTER.replace("Influence,Spies", "Stats,#").replace(",2,3", ",Influence••; Spies: ●●●○○,"),
        ROSTER.replace("2027-03-21", "21.03.2027 00:00"),
        ROSTER.replace("Spies\n", "Spies,# Player\n").replace("2,3\n", "2,3,Sam\n"),
    ],
)
def test_every_way_of_saving_reads_the_same(read, saved):
    file = read(saved)
    renee, gus = file.world.characters["Renée"], file.world.assets["Renée/Gus"]
    assert (renee.stats, renee.areas) == ({"Influence": 2, "Spies": 3}, ("Media",))
    assert (gus.kind, gus.level, f"{gus.until:%F %R}") == ("spy", 3, "2027-03-22 00:00")
    assert file.document.characters["Renée"].assets["Gus"].note == "Tall, and quiet"


def test_a_sheets_fault_names_only_the_rows_that_fill_it_in(read):
    with pytest.raises(Refusal) as refusal:
        read(ROSTER.replace("Media", "Moon"))
    assert refusal.value.faults[0].startswith("row 2 ")


def test_a_table_of_sheets_may_have_columns_of_its_own(read):
    file = read("Character,Clan,Influence,Area,Allies\nAnn,Brujah,1,City Hall,None\n")
    assert file.world.characters["Ann"].areas == ("Government",)


def test_another_encoding_must_be_named(read):
    assert "Renée" in read(ROSTER, "cp1252").world.characters
    with pytest.raises(Refusal, match="--encoding cp1252"):
        read(ROSTER.encode("cp1252"))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("", "no row of headings"),
        ("Character,Clan,Allies\nAnn,Brujah,Hal (fence) 3\n", "a row of its own"),
        ("Character,Levle\n", "Did you mean Level?"),
        ("Character,Wits,wits\n", "Wits is used twice"),
        ('Character,Note\nAnn,"open\nBob,x\n', "after row 1"),
    ],
)
def test_a_faulty_table_is_refused(read, content, fault):
    with pytest.raises(Refusal) as refusal:
        read(content)
    assert fault in str(refusal.value)


def test_every_bad_row_is_named_at_once(game, read):
    game["Ann"]
    rows = {
        "Ann,A,spy,three,,,": "whole number",
        "Ann,B,contact,1,Moon,,": "no area",
        ",C,spy,1,,,": "Character cell is empty",
        "Ann,D,spy,9,,,": "level from 1 to 5",
        "Zed,E,spy,1,,,": "no character called Zed",
        "Ann,F,spy,1,,4/5/2027,": "could be 5 Apr 2027 or 4 May 2027",
        "Ann,f,spy,2,,,": "also in row 7",
        "Ann,G,,2,,,": "type: this is empty",
        "Ann,,spy,2,,,": "belongs to an asset",
        "```": "not a character's name",
        "Ann,H,spy,2,,,stray": "under no heading",
    }
    with pytest.raises(Refusal) as refusal:
        read("\n".join(["Character,Asset,Type,Level,Area,Disabled Until", *rows]), match=True)
    assert len(refusal.value.faults) == len(rows)
    for number, (fault, named) in enumerate(
        zip(rows.values(), refusal.value.faults, strict=True), 2
    ):
        assert named.startswith((f"row {number}:", f"row {number} (")) and fault in named


def test_every_unknown_trait_is_named_at_once(game, read):
    slips = ["Strenght", "Dextarity", "Stamena", "Charizma", "Percepshion", "Subterfudge"]
    rated = "; ".join(f"{slip} 2" for slip in slips)
    for roster in (f"Character,{','.join(slips)}", f"Character,Stats\nAnn,{rated}"):
        with pytest.raises(Refusal) as refusal:
            read(roster)
        assert all(slip in fault for slip, fault in zip(slips, refusal.value.faults, strict=True))
    game["Ann"]
    told = game.staff.cannot(f"+influence/set Ann=Wits 3; {rated}")
    assert all(slip in told for slip in slips)
    assert "Wits" not in game["Ann"].does("+influence/sheet")


def test_an_exported_roster_goes_back_in_with_no_change(game, read):
    game.load(CAMPAIGN)
    assert import_world(read(export_roster(), rules=loading.rules())).changes == []


def test_a_roster_opens_no_window_unless_it_hires(game, read):
    game["Renée"]
    assert import_world(read(ROSTER), opens=False).cycle is None
    hire = "Character,Asset,Type,Level,Hired\nRenée,Temp,spy,1,TRUE\n"
    assert import_world(read(hire), opens=False).cycle.number == 1


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "'=quoted", "'Tis", "\uff1d1"])
def test_no_cell_becomes_a_formula_and_each_reads_back(tmp_path, text):
    path = tmp_path / "out.csv"
    path.write_bytes(spreadsheets.as_csv([["Character", "Note"], [text, f"\t {text}"]]))
    _, cells = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    assert cells == [f"'{text}"] * 2
    assert spreadsheets.read_table(path, "utf-8", ["character"])[1] == (2, [text, text])


@pytest.mark.parametrize(
    "cell", ["Media / Arts & Community", "Media; Arts and Community", "Media & Arts", "media/arts"]
)
def test_a_sheets_areas_may_be_joined_in_any_way(read, cell):
    (ann,) = read(f"Character,Area,Influence\nAnn,{cell},3\n").world.characters.values()
    assert set(ann.areas) == {"Media", "Arts & Community"}


STRANGERS = """\
Name,Asset Name,Kind,Dots,Area of Influence,Specialty,Influence,Wits,Clan
Ann,,,,Underworld; Police,,2,2,Brujah
Ann,Salas,Ally,4,Police,Raids,,,
Ann,Crow,spies,4,Street,,,,
Bob,Adler,contact,3,University,,1,,Tremere
Bob,Jeeves,ghoul,2,,,,,
"""


def test_a_strangers_roster_goes_in_at_once_and_says_how_it_was_read(game, tmp_path):
    game["Ann"], game["Bob"]
    (path := tmp_path / "roster.csv").write_text(STRANGERS)
    document, faults = read_roster(path, Rules(), "utf-8")
    file = world_from(document, Rules(), faults, strict=False)
    salas, adler = file.world.assets["Ann/Salas"], file.world.assets["Bob/Adler"]
    assert (salas.level, salas.areas, salas.expertise) == (4, ("Law Enforcement",), ("Raids",))
    assert adler.areas == ("Academic",)
    clan, police, spy, university, sheets, retainers = import_world(file, faults=faults).remarks
    assert "Clan" in clan and "Police" in police and "University" in university and "area" in spy
    assert "Bob" in sheets and "Ann" not in sheets and "Bob/Jeeves" in retainers


def test_an_unknown_expertise_hides_no_other_fault_of_its_asset(read):
    with pytest.raises(Refusal) as refused:
        read("Character,Asset,Type,Level,Area,Expertise\nAnn,Hal,ally,3,Underworld,Theft; Knitting")
    unknown, too_many = refused.value.faults
    assert 'no expertise "Knitting"' in unknown
    assert "1 area of expertise, not 2" in too_many


def test_a_faulty_heading_hides_no_faulty_row(read):
    rows = "Ann,A,ally,3,Records,,\nAnn,B,ally,2,,,\nAnn,C,ghoul,1,,Vice,\n"
    with pytest.raises(Refusal) as refusal:
        read(f"Character,Asset,Type,Level,Area,Specialties,Wtis\n{rows}")
    places = [fault.split(":")[0].split(" (")[0] for fault in refusal.value.faults]
    assert places == ["headings", "row 2", "row 3", "row 4"]


def test_a_heading_that_could_be_two_traits_is_not_skipped(read):
    with pytest.raises(Refusal) as refusal:
        read("Character,Asset,Type,Level,Area,Int.\nAnn,,,,Media,3\n")
    (fault,) = refusal.value.faults
    assert "Intelligence" in fault and "Intimidation" in fault
