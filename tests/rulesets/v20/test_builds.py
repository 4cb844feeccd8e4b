"""Retainer builds, merits and variants, as their notes are checked."""

import pytest

ATTRIBUTES = (
    "Strength 3, Dexterity 3, Stamina 3, Charisma 3, Manipulation 3, Perception 2, Intelligence 2, "
    "Wits 2"
)
SHEET = "Retainers 6, Generation 9, Age 120, Potence 3, Celerity 3, Auspex 3"


@pytest.fixture
def write(game):
    game.load("characters: {Ann: {}, Bob: {}, Cy: {}}\nplaces: {Docks: {owners: [Ann], size: 1}}")

    def write(sheet, category, *lines, name="Max"):
        game.storyteller.does(f"+influence/set Ann={sheet}")
        return game["Ann"].does(f"+note/add {category}/{name}={'%r'.join(lines)}")

    return write


@pytest.mark.parametrize(
    ("stats", "spent"),
    [
        (ATTRIBUTES, 0),
        (f"{ATTRIBUTES}, Appearance 3", 10),
        ("Brawl 3, Athletics 3, Alertness 3, Empathy 3, Drive 3, Law 3", 2),
        ("Conscience 4, Self-Control 3, Courage 3, Humanity 7, Willpower 3", 0),
        ("Conscience 4, Self-Control 4, Courage 3, Humanity 10, Willpower 5", 8),
        ("Willpower 5, Humanity 5", 0),
        ("Potence 1, Celerity 1%rGhoul: yes", 10),
    ],
)
def test_freebies_are_counted(write, stats, spent):
    assert f"{spent} of 30 freebies" in write(SHEET, "Retainers", "Level: 2", f"Stats: {stats}")


@pytest.mark.parametrize(
    ("level", "note", "fault"),
    [
        (1, "Brawl 3", "no ability over 2"),
        (3, "Wits 4", "no attribute over 3"),
        (4, "Law 5", "no ability over 4"),
        (5, "Wits 5, Stamina 5", "but for 1 at 5"),
        (6, "Wits 5", "Ancient Ghoul 1 and Age 300"),
        (1, f"{ATTRIBUTES}, Appearance 3, Courage 5, Conscience 5, Willpower 7", "cost 16"),
        (2, "Celerity 1%rGhoul: no", "Only a ghoul"),
        (2, "Celerity 2%rGhoul: yes", "generation 9 domitor's ghoul stops at 1"),
        (2, "Dominate 1%rGhoul: yes", "more than the domitor's"),
        (2, "Celerity 1, Auspex 1%rGhoul: yes%rAge: 49", "at most 2 dots"),
        (3, "Wits 2%rGhoul: yes%rAge: 60", "at most 49 years"),
        (4, "Wits 2%rGhoul: yes%rAge: 101", "at most 100 years"),
        (5, "Wits 2%rGhoul: yes%rAge: 200", "no older than its domitor"),
        (2, "Resources 2", "no trait"),
        (2, "Wits 2%rMerits: Supernatural Asset", "not for a retainer"),
    ],
)
def test_a_faulty_build_cannot_be_approved(game, write, level, note, fault):
    assert fault in write(SHEET, "Retainers", f"Level: {level}", f"Stats: {note}")
    assert fault in game.storyteller.cannot("+note/approve Ann/Max")


def test_a_discipline_makes_a_ghoul_and_an_early_specialty_is_left_out(game, write):
    written = write(SHEET, "Retainers", "Level: 3", "Stats: Brawl 3 (Knives), Celerity 1")
    assert "taken to be a ghoul" in written
    assert "no specialty until Brawl is 4" in written
    game.storyteller.does("+note/approve Ann/Max")


def test_every_fault_is_named_at_once(write):
    written = write(
        SHEET, "Retainers", "Level: 1", "Stats: Wits 4, Law 3 (Torts), Auspex 2", "Ghoul: no"
    )
    for fault in ("attribute over 3", "ability over 2", "15 freebies", "Torts", "Only a ghoul"):
        assert fault in written


def test_an_ancient_ghoul_with_a_specialty(game, write):
    sheet = "Retainers 6, Generation 7, Age 400, Ancient Ghoul 1, Celerity 2, Armory 5"
    stats = "Stats: Dexterity 5, Melee 5 (Swords), Celerity 2"
    write(sheet, "Retainers", "Level: 6", stats, "Ghoul: yes", "Age: 350")
    assert "48 XP in all" in game.storyteller.does("+note/approve Ann/Max")
    assert "350 years; blood pool 3" in game["Ann"].does("+assets Max")
    order = game["Ann"].does("+influence/add Max=attack Bob using Swords")
    assert "13 dice (5 Dexterity + 5 Melee + 3 Armory)" in order
    assert "10s doubled" in game["Ann"].does("+influence/odds 1")


def test_pawns_act_more_often_but_not_twice_on_one_target(game, write):
    sheet = "Backup 1, Pawns 5, Supernatural Asset 3"
    write(sheet, "Backup", "Level: 1", "Merits: Pawns 5, Supernatural Asset")
    game.storyteller.does("+note/approve Ann/Max")
    ann = game["Ann"]
    assert "10 dice" in ann.does("+influence/add Max=attack Bob")
    assert "twice on one target" in ann.cannot("+influence/add Max=attack Bob")
    for order in ("attack Cy", "secure Docks", "defend Ann"):
        ann.does(f"+influence/add Max={order}")
    assert "4 actions a cycle" in ann.cannot("+influence/add Max=defend Cy")


@pytest.mark.parametrize(
    ("sheet", "category", "note", "reply"),
    [
        (
            "Allies 3, Powerful Ally 3",
            "Allies",
            "3%rArea: Legal%rMerits: Powerful Ally 3",
            "level 4",
        ),
        ("Allies 4, Pawns 3", "Allies", "4%rArea: Legal%rMerits: Pawns 3", "not for an ally"),
        ("Backup 2", "Backup", "2%rMerits: Pawns 3", "the sheet has 0"),
        ("Go-En 2", "Contacts", "2%rArea: Legal", "Read as: Max, a level 2 contact"),
        ("Batsu 1", "Allies", "2%rArea: Legal", "needs Batsu 2"),
        ("Spies 1, Animalism 2", "Spies", "1%rAnimal: yes", "Animalism 2 and Animal Ken 3"),
        ("Spies 1, Animalism 2, Animal Ken 3", "Spies", "1%rAnimal: yes", "level 1 animal spy"),
        ("Spies 1, Animal Power 1", "Spies", "1%rAnimal: yes", "level 1 animal spy"),
        ("Spirit Slaves 5", "Spirit Slaves", "5", "level 5 wraith; 11 dice"),
    ],
)
def test_merits_and_variants(write, sheet, category, note, reply):
    assert reply in write(sheet, category, f"Level: {note}")


def test_a_merit_serves_one_asset_for_each_time_it_was_bought(game, write):
    sheet, merit = "Spies 4, Supernatural Asset 3", "Merits: Supernatural Asset"
    write(sheet, "Spies", "Level: 4", merit)
    game.storyteller.does("+note/approve Ann/Max")
    assert "+2 to the difficulty" in game["Ann"].does("+assets Max")
    assert "would use 6 points" in write(sheet, "Spies", "Level: 1", merit, name="Nat")
    lowered = game.storyteller.does("+influence/set Ann=Supernatural Asset 0, Spies 3")
    assert "3 points more of Supernatural Asset" in lowered
    assert "Max no longer fits" in lowered


@pytest.mark.parametrize("pair", ["Contacts 1, Go-En 1", "Allies 2, Batsu 1"])
def test_a_sheet_holds_only_one_of_a_pair(game, write, pair):
    assert "cannot hold both" in game.storyteller.cannot(f"+influence/set Ann={pair}")
    assert pair.split()[0] not in game["Ann"].does("+influence/sheet")


def test_a_wraith_cannot_run_counterintel(game, write):
    write("Spirit Slaves 1", "Spirit Slaves", "Level: 1")
    assert "cannot counterintel" in game["Ann"].cannot("+influence/add Max=counterintel Ann")
