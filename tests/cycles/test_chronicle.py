import pytest

from influence.audit.models import AuditEntry
from influence.cycles.windows.services import chronicle
from influence.rulesets.v20.services import overview
from tests.web.portal import Visitor

CITY = """
characters:
  Ann:
    stats: {Influence: 2}
    areas: [Media]
    knows: [Bob/Pal]
    assets: {Hal: {type: ally, level: 3, area: Media}}
  Bob:
    assets:
      Pal: {type: ally, level: 2, area: Media}
      Eli: {type: contact, level: 1, area: Underworld}
    notes: {Grudge: {text: Ann hid the crates.}, Ledger: {text: Six crates came.}}
  Cat: {assets: {Tip: {type: contact, level: 1, area: Media}}}
orders:
  Ann: [{asset: Hal, action: cripple, target: Bob/Pal, text: Plant crates on him.}]
  Bob: [{asset: Eli, action: gather, target: Cat, text: What is hers?, answer: Five crates.}]
"""


@pytest.fixture
def teller(game):
    game.load(CITY)
    game.staff.does("+cycle/tell Bob=The crates are gone.")
    game.staff.does("+cycle/plot Ann=She wants the crates.")
    game.staff.does("+cycle/plot Bob=He lost the crates.")
    game.play_cycle(Ann_Hal=[9, 9, 2, 2, 2, 2, 2, 2, 2], Bob_Pal=[2], Bob_Eli=[9])
    return game.storyteller


def strengths(person, area="Media"):
    holders = overview.of_city(person.actor, area).holders[area]
    return [(each.name, *each.before, each.now.strength) for each in holders]


def everything_found(person, words):
    found = chronicle.search(person.actor, words)
    return {
        *(deed.item.address for deed in found.orders),
        *(each.text for each in (*found.entries, *found.plot_notes)),
        *(note.title for note in found.notes),
    }


def test_the_overview_follows_harm_and_recovery(game, teller):
    assert strengths(teller) == [("Ann", 5, 5), ("Cat", 1, 1), ("Bob", 2, 0)]
    assert "Bob 0 (-2)" in teller.does("+cycle/city")
    assert "Bob/Pal" in teller.does("+cycle/city media")
    assert "Bob/Pal" not in teller.does("+cycle/city Underworld")
    assert "2 out" in Visitor(teller).sees("desk/city/")
    for _ in range(6):
        game.play_cycle()
    assert overview.of_city(teller.actor, "").cycles == [3, 4, 5, 6, 7]
    assert strengths(teller)[1][0::6] == ("Bob", 2)
    assert "+cycle/story Bob 2" in teller.does("+cycle/story Bob")
    assert "He lost the crates" in teller.does("+cycle/story Bob 2")


def test_the_overview_lists_the_projects_that_its_reader_oversees(game, teller):
    game.staff.does("+project/start Ann/Museum board=8")
    game.staff.does("+project/start Cat/Radio station=4")
    game.staff.does("+project/reveal Ann/Museum board=Bob")
    races = overview.of_city(teller.actor, "").races
    assert [(each.label, each.needed, each.rivals) for each in races] == [
        ("Ann/Museum board", 8, ["Bob"]),
        ("Cat/Radio station", 4, []),
    ]
    assert "Radio station" in teller.does("+cycle/city")
    teller.does("+cycle/alt Bob")
    page = Visitor(teller).sees("desk/city/")
    assert ("Museum board" in page, "Radio station" in page) == (False, True)


def test_a_story_has_what_they_did_suffered_and_were_told(teller):
    [chapter] = chronicle.story(teller.actor, "Bob", 1).chapters
    assert [(deed.item.asset_name, deed.answer) for deed in chapter.did] == [
        ("Eli", "Five crates.")
    ]
    assert [item.address for item in chapter.suffered] == ["Ann/Hal@1"]
    assert [entry.text for entry in chapter.told] == ["The crates are gone."]
    assert "Five crates." in Visitor(teller).sees("desk/chronicle/?name=Bob")
    teller.cannot("+cycle/story Bob 2", "not-found")


def test_a_search_needs_every_word_and_finds_no_unsubmitted_order(game, teller):
    game["Cat"].does("+influence/add Tip=gather Bob: Where are the crates?")
    assert len(everything_found(teller, "CRATES")) == 7
    assert everything_found(teller, "five crates") == {"Bob/Eli@1"}
    assert everything_found(teller, "%") == set()
    game["Cat"].does("+influence/submit")
    assert "Cat/Tip@2" in everything_found(teller, "crates")
    assert "Plant crates on him." in teller.does("+cycle/search crates")
    assert not AuditEntry.objects.filter(kind="read", text__icontains="crates").exists()


def test_a_search_ignores_the_case_of_accented_letters(game, teller):
    game["Cat"].does("+note/add Sire=Élise (née Roux)")
    game["Cat"].does("+request Haven=Near Élise.")
    assert everything_found(teller, "élise (NÉE") == {"Sire"}
    assert "Haven" in game["Cat"].does("+myjobs/search élise")


def test_a_storyteller_who_plays_is_shown_nothing_that_they_stand_aside_from(game, teller):
    teller.does("+cycle/alt Ann")
    assert everything_found(teller, "crates") == {"He lost the crates.", "Ledger"}
    assert strengths(teller) == [("Ann", 5), ("Bob", 2), ("Cat", 1)]
    assert chronicle.story(teller.actor, "Bob", 1).chapters == []
    teller.cannot("+cycle/story Ann")


def test_a_late_answer_stands_under_its_own_order(game, teller):
    teller.does("+cycle/answer Bob/Eli@1=And a sixth.")
    story = teller.does("+cycle/story Bob")
    assert story.index("Five crates.") < story.index("And a sixth.") < story.index("By Ann")
