import pytest

from tests.rulesets.groups.table import HIT, MISS

SHAKEN = {"conditions": {"Shaken Faith": {"tally": 8}}}
HERETICAL = {"conditions": {"Heresy": {"note": "Hoard."}}}


@pytest.mark.parametrize(
    ("face", "result"), [(8, "Failure: no"), (10, "Success: 1 Effort"), (1, "Dramatic failure")]
)
def test_b5_shaken_faith_becomes_a_coup_and_tasks_a_chance_die(table, face, result):
    t = table(choir=SHAKEN)
    t.days(7, [9, 8, 7, 6, 5, 4, 3, 2])
    assert "Tally 10 of 10" in t.sheet()
    t.answer("has broken", "coup")
    assert "Shaken Faith" not in t.sheet()
    t.begin(1, "finesse lead")
    t.days(2, [face])
    assert result in t.report()


def test_a_coup_offers_one_complication_and_a_purge_ends_it(table):
    t = table(choir={"conditions": {"Coup d'Etat": {}}})
    t.days(21)
    assert len(t.desk("coup bring")) == 1
    assert "not in schism" in t.refused("schism resolve")
    t.order("schism purge")
    assert t.desk() == []
    assert "Coup" not in t.sheet()


def test_breaches_of_doctrine(table):
    t = table()
    t.staff("breach Choir/Bob open")
    assert "Spend 1" in t.report("Bob")
    before = t.sheet("Bob"), t.report("Bob")
    t.staff("breach Choir/Ann secret")
    assert "Obsession" in t.sheet()
    assert (t.sheet("Bob"), t.report("Bob")) == before
    t.staff("breach Choir/Ann revealed")
    assert "Obsession" not in t.sheet()
    assert "Shaken Faith" in t.sheet()
    t.staff("breach Choir/Ann open")
    assert len(t.desk("has broken")) == 1
    t.staff("clear Choir/shaken")
    assert t.desk() == []
    assert "Each member regains 1" in t.report("Bob")


def test_disbanding_ends_an_obsession_and_keeps_its_secret(table):
    t = table()
    t.staff("breach Choir/Ann secret")
    t.staff("dissolve Choir/forever")
    assert "Your Obsession ends" in t.report()
    assert "Obsession" not in t.report("Bob")


def test_a_heresy_rolls_once_indulged_and_can_replace_a_doctrine(table):
    t = table(choir=HERETICAL)
    t.begin(2, "power", "power")
    t.days(2, MISS)
    t.order("claim heresy with Bob: We hoarded.")
    t.answer("live up", "grant")
    t.days(2, HIT, [8, 8])
    t.answer("prevailed", "doctrine 2")
    assert "Heresy" not in t.sheet()
    assert "Hoard." in t.sheet()
    assert "Hide." not in t.sheet()


@pytest.mark.parametrize("line", ["adopt 1", "schism resolve"])
def test_a_heresy_ends_by_adoption_or_schism(table, line):
    t = table(choir=HERETICAL)
    t.order(line)
    assert "Heresy" not in t.sheet()


def test_casualties_end_after_a_whole_later_chapter_of_rest(table):
    t = table()
    t.staff("condition Choir/casualties: Old Tom")
    t.days(7)
    t.begin(1, "power")
    t.days(7, [8, 2, 2])
    assert "Casualties" in t.sheet()
    t.days(7)
    assert "Casualties" not in t.sheet()


def test_a_death_takes_everyone_s_consent(table):
    t = table(choir={"conditions": {"Casualties": {"note": "Old Tom"}}})
    t.order("mourn")
    assert "word of Bob" in t.order("mourn")
    assert "free of Casualties" in t.order("mourn", "Bob")


@pytest.mark.parametrize(
    ("choir", "what", "gain"),
    [({}, "virtue", "Regain all"), ({}, "creed", "Regain 1"), (SHAKEN, "virtue", "Regain 1")],
)
def test_virtue_and_creed(table, choir, what, gain):
    t = table(choir=choir)
    t.staff("condition Choir/Diminished")
    t.order(f"claim {what} with Bob: We did.")
    t.answer("live up", "grant")
    assert gain in t.report("Bob")
    assert ("Diminished" in t.sheet()) == (what == "creed")


def test_the_doctrine_bonus_comes_once_a_chapter_even_to_one_who_rejoins(table):
    t = table(rules={"chapter": "day"})
    assert "+2 dice" in t.order("doctrine 1: Wits.", "Bob")
    t.order("leave Choir", "Bob")
    t.order("invite Bob")
    t.order("join", "Bob")
    assert "this chapter's bonus" in t.refused("doctrine 2: Wits.", "Bob")
    t.days(1)
    t.order("doctrine 2: Wits.", "Bob")


def test_no_verb_breaks_on_careless_typing(table):
    from influence.rulesets.groups.rules import RULESET
    from tests.sample import undone

    t = table(choir=HERETICAL | {"experience": 9})
    t.begin(1, "power")
    t.draft(1)
    scraps = (
        "",
        "0",
        "1",
        "2",
        "1.",
        "2.1",
        "1.1 days 1 2",
        "-1 x",
        "rite",
        "merit",
        "rite x 0",
        "/",
    )
    for verb in RULESET.verbs:
        person = t.game.staff if verb.role else t.game["Ann"]
        start = f"+influence/{'staff' if verb.role else 'add'} {verb.names[0]} "
        for words in (*scraps, *(f"Choir/{scrap}" for scrap in scraps if verb.role)):
            for text in ("", ": x"):
                with undone():
                    assert "went wrong" not in person.sees(start + words + text)
