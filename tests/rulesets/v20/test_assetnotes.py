"""Notes as the records of assets."""

import re
from pathlib import Path

import pytest
import yaml

from influence.cycles.windows.models import Order
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules.world import Asset
from influence.text.escapes import as_typed
from tests.forms.reading import WORLD
from tools import read_notes

NEWCOMER = """
characters:
  Ann:
    stats: {Influence: 2, Contacts: 4, Allies: 2, Spies: 3, Backup: 3, Retainers: 2}
    areas: [Underworld, Media]
  Bo: {}
"""
QUESTIONS = """- Contact Name: Jace
- What is contact’s role in society or job? A resourceful street informant.
- What is the contact's connected Area of Influence? Underworld
- If applicable what is the contact’s Area of Expertise? Gangs
- How does the PC know this contact? They did time together.
- What is the PC's leverage or relationship with the contact? Money."""


@pytest.fixture
def ann(game):
    return game.load(NEWCOMER)["Ann"]


def read(kind, text):
    return assetnotes.read_note(WORLD, Asset("", "Bo", "New", kind, 0), text)


@pytest.mark.parametrize(
    "text",
    [
        QUESTIONS,
        QUESTIONS.replace("? ", "?\n"),
        QUESTIONS.replace("? ", "?\n\n").replace("\n-", "\n\n-"),
        QUESTIONS.replace("? ", ": ").upper(),
        QUESTIONS.replace("- ", "").replace("? ", "? - "),
        QUESTIONS.replace("\n- ", " "),
        "**Area of Influence:** underworld\n**Expertise:** gang",
        "Role: Informant. Area of Influence: Underworld. Area of Expertise: Gangs.",
        "Area: Underworld, Expertise: Gangs",
        "Area of Influence: Underworld (mostly the docks)\nArea of Expertise: Gangs - he ran one",
        "Area: Underworld\nExpertise:\n- Gangs\n\nHe has a limp.",
        "Area: Underworld\nExpertise: Gangs\nHow much influence does he have? Plenty.",
    ],
)
def test_a_contacts_fields_in_any_layout(text):
    reading = read("contact", text)
    assert reading.faults == ()
    assert (reading.asset.areas, reading.asset.expertise) == (("Underworld",), ("Gangs",))


@pytest.mark.parametrize(
    "case",
    yaml.safe_load(Path(__file__).with_name("asset_notes.yaml").read_bytes()),
    ids=lambda case: case["text"][:30],
)
def test_notes_as_people_write_them(case):
    assert read_notes.misread(case, read_notes.read(case)) == []


@pytest.mark.parametrize("listed", ["Gangs, Theft", "Gangs and Theft", "\n- Gangs\n- Theft"])
def test_several_areas_of_expertise(listed):
    asset = read("ally", f"Area: Underworld\nAreas of Expertise: {listed}").asset
    assert asset.expertise == ("Gangs", "Theft")


@pytest.mark.parametrize(
    ("text", "level", "source"),
    [
        ("Level: 2\nArea: Media", 2, ""),
        ("Level 2\nArea: Media", 2, ""),
        ("Level: •••\nArea: Media", 3, ""),
        (QUESTIONS, 3, 'the word "Resourceful"'),
        ("Type: Very Resourceful\nArea: Media", 4, 'the word "Very Resourceful"'),
        ("A level 2 contact.\nArea: Media", 2, '"level 2"'),
        ("Area: Media", 1, "the free slots"),
        ("Area: Media\nExpertise: TV, Movies", 4, "the free slots"),
    ],
)
def test_where_the_level_comes_from(ann, text, level, source):
    reply = ann.does(f"+note/add Contacts/Jace={as_typed(text)}")
    assert f"level {level}" in reply.lower().partition("read as")[2][:60]
    assert not source or f"Level {level} is taken from {source}" in reply


def test_a_second_note_takes_the_next_free_slot(ann):
    ann.does("+note/add Spies/Owl=Role: Cabbie")
    assert "Level 2 is taken from the free slots" in ann.does("+note/add Spy/Moth=Role: Maid")


@pytest.mark.parametrize(
    "block",
    [
        "Stats: Dexterity 3, Wits 2, Stealth 2, Animal Ken 1",
        "Dexterity: 3\nWits: 2\nStealth: 2\nAnimal Ken: 1",
        "Dexterity 3\nWits 2\nStealth 2\nAnimal Ken 1",
        "Dexterity: 3, Wits: 2\nStealth: 2, Animal Ken: 1",
        "Attributes: Dex 3 Wits 2\nAbilities: Stealth 2 / Animal Ken 1",
        "The Retainer's stats:\n\nPhysical: Dexterity •••\nMental: Wits ••\n\n"
        "Skills: Stealth ●●○○○, Animal Ken ●○○○○",
        "Stats:\nDexterity....3    Wits.......2\n\nStealth......2    Animal Ken.1\n\nHe is 40 now.",
        "ATTRIBUTES\nDexterity (3), Wits (2)\nABILITIES\nStealth (2), Animal Ken (1)",
        "Attributes (6/4/3): Dexterity 3; Wits 2\nSkills (11) - Stealth 2; Animal Ken 1\n"
        "Freebies: 15",
    ],
)
def test_a_retainers_stats_in_any_layout(block):
    reading = read("retainer", f"Retainer Name: Manny\nThe retainer's current level: 2\n{block}")
    assert reading.faults == ()
    rated = {name: dots for name, dots in reading.asset.stats.items() if dots > 1 or " " in name}
    assert rated == {"Dexterity": 3, "Wits": 2, "Stealth": 2, "Animal Ken": 1}
    assert reading.asset.level == 2


@pytest.mark.parametrize(
    "block",
    ["Stats: Wits 4 (Ambushes)", "Wits (Ambushes): 4", "Wits: 4\nSpecialties: Wits (Ambushes)"],
)
def test_specialties(block):
    assert read("retainer", block).asset.specialties == {"Wits": "Ambushes"}


@pytest.mark.parametrize(
    ("line", "age"), [("Ghoul: No, a mortal", None), ("Ghoul: Yes\nAge: 60", 60)]
)
def test_ghouls(line, age):
    assert read("retainer", f"Wits: 2\n{line}").asset.ghoul_age == age


@pytest.mark.parametrize(
    ("line", "merits"),
    [
        ("Supernatural: yes", {"Supernatural Asset": 3}),
        ("- Pawns: 5 points", {"Pawns": 5}),
        ("Supernatural: no", {}),
    ],
)
def test_a_merit_as_a_label(line, merits):
    assert read("backup", f"Level: 1\n{line}").asset.merits == merits


def test_a_retainer_in_one_line_with_the_usual_abbreviations():
    reading = read("retainer", "My ghoul butler. Level 2. Str 2 Dex 3 Sta 2, Per 3")
    assert (reading.faults, reading.asset.level) == ((), 2)
    assert {"Strength": 2, "Stamina": 2, "Perception": 3}.items() <= reading.asset.stats.items()
    assert reading.asset.ghoul_age == 0
    assert any("Ghoul: no" in remark for remark in reading.remarks)


@pytest.mark.parametrize("asset", WORLD.assets.values(), ids=lambda asset: asset.name)
def test_a_written_record_reads_back(asset):
    back = read(
        asset.kind, assetnotes.written(asset, "A level 5 fool, and very resourceful.")
    ).asset
    assert (back.level, back.areas, back.expertise) == (asset.level, asset.areas, asset.expertise)
    assert asset.stats.items() <= back.stats.items()


@pytest.mark.parametrize(
    ("note", "fault"),
    [
        ("Contacts/Jace=Area of Influence: Narnia", "There is no area"),
        ("Contacts/Jace=Level: 3%rArea: Media%rExpertise: Gangs", "Media has no expertise"),
        ("Contacts/Jace=Level: high%rArea: Media", "is not a level"),
        ("Retainers/Jace=Level: 1%rStats: Wits 3, Wits 2", "given twice"),
        ("Retainers/Jace=Level: 1%rStats: Wtis 3", "Did you mean Wits?"),
        ("Retainers/Jace=Level: 1", "needs stats"),
    ],
)
def test_a_faulty_note_is_kept_but_cannot_be_approved(game, ann, note, fault):
    assert fault in ann.does(f"+note/add {note}")
    assert fault in game.storyteller.sees("+note/approve Ann/Jace").replace("\n ", "")
    assert "Jace" in ann.does("+notes")


def test_the_approved_record_stays_in_force_during_an_edit(game, ann):
    ann.does("+note/add Spies/Owl=Level: 1")
    game.storyteller.does("+note/approve Ann/Owl")
    ann.does("+note/edit Owl=Level: 3")
    assert "6 dice" in ann.does("+influence/add Owl=surveil Bo")
    game.storyteller.does("+note/approve Ann/Owl")
    assert "8 dice" in ann.does("+influence")


@pytest.mark.parametrize("approved", [True, False])
@pytest.mark.parametrize("line", ["add Owl=surveil Bo", "submit Resource: Owl%rAction: Tail Bo"])
def test_an_order_to_a_waiting_asset_counts_once_it_is_approved(game, ann, line, approved):
    ann.does("+note/add Spies/Owl=Level: 3")
    assert "Owl awaits approval" in ann.does(f"+influence/{line}")
    ann.sees("+influence/submit")
    if approved:
        game.storyteller.does("+note/approve Ann/Owl")
    game.play_cycle(Ann_Owl=[9], Bo=[2])
    assert bool(Order.objects.get(cycle=1).lapsed) != approved


def test_the_queue_marks_just_the_notes_that_cannot_be_approved(game, ann):
    ann.does("+note/add Spies/Owl=Level: 3")
    ann.does("+note/add Spies/Hawk=Level: 5")
    ann.does("+note/add Contacts/Jace=Level: 1%rArea of Influence: Narnia")
    ann.does("+note/add Plan=Wait.")

    def marked():
        return re.findall(r"Ann (\w+) \w+ New, faulty", game.storyteller.does("+note/pending"))

    assert marked() == ["Hawk", "Jace"]
    game.storyteller.does("+influence/set Ann/Spies=5")
    assert marked() == ["Jace"]


@pytest.mark.parametrize(
    ("note", "likely"),
    [
        ("Jace=Level: 3%rArea of Influence: Underworld", "Contacts or Allies"),
        (f"Jace={as_typed(QUESTIONS)}", "Contacts"),
        ("Assets/Owl=A level 2 spy.", "Spies"),
        ("Manny=Level: 2%rStats: Wits 3", "Retainers"),
    ],
)
def test_an_asset_in_a_plain_category_gets_a_hint(ann, note, likely):
    assert f"This looks like a note for {likely}." in ann.does(f"+note/add {note}")


@pytest.mark.parametrize("text", ["I park on level 3.", "Gina is an ally.", "Role: harpy"])
def test_plain_prose_gets_no_such_hint(ann, text):
    assert "looks like" not in ann.does(f"+note/add Plan={text}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Police", "Law Enforcement"), ("the cops", "Law Enforcement"), ("Gangs", "Underworld")],
)
def test_an_everyday_word_suggests_its_area(ann, typed, meant):
    assert f"Did you mean {meant}?" in ann.cannot(f"+influence/areas {typed}")
