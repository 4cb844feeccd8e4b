"""Projects, over several cycles."""

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Order
from influence.cycles.windows.services import drafts
from influence.rulesets.v20.rules.projects import Step, in_words, totals
from influence.rulesets.v20.services import projects
from tests.web.portal import Visitor

CITY = """
characters:
  Ann:
    assets:
      Hal: {type: ally, level: 1, area: Media}
      Owl: {type: spy, level: 1}
    projects:
      Museum: {needs: 7, text: Get onto the board., rivals: [Bob]}
  Bob:
    assets:
      Pal: {type: ally, level: 1, area: Media}
      Gus: {type: spy, level: 1}
  Cat:
    assets:
      Eli: {type: contact, level: 1, area: Media}
"""


def hits(number):
    """Faces that give this many successes from any pool that is large enough."""
    return [9] * number + [2] * 20


@pytest.fixture
def city(game):
    game.load(CITY)
    game.pin(Ann_Hal=hits(3), Bob_Pal=hits(1), Cat_Eli=hits(2), Bob_Gus=hits(2))
    return game


def gives(person, *lines):
    for line in (*lines, "+influence/submit"):
        person.does(line)


def play(game, cycles=1):
    for _ in range(cycles):
        game.wait(days=1)
        game.staff.does("+cycle/resolve/publish now anyway")


def museum(game):
    return projects.overseen(game.staff.actor)[0]


def amend(game, line):
    game.staff.does(f"+cycle/amend {line}")
    game.staff.does("+cycle/amend confirm")


@pytest.mark.parametrize(
    ("steps", "history"),
    [
        ([(1, 2), (1, -5), (2, 3)], {1: 0, 2: 3}),
        ([(1, 6), (1, -2), (2, 1)], {1: 4, 2: 5}),
        ([(1, 5), (2, -4)], {1: 5, 2: 5}),
        ([(1, 5), (1, -2, True), (2, 1)], {1: 3, 2: 4}),
    ],
)
def test_a_cycle_is_netted_and_a_finished_project_stays_finished(steps, history):
    assert totals([Step(*each) for each in steps], needed=5) == history


def test_words_follow_the_share_that_is_done():
    said = [in_words(total, 6) for total in (0, 1, 2, 5, 6)]
    assert said == ["not begun", "just begun", "well under way", "nearly there", "done"]


def test_an_order_repeats_until_the_project_is_done(city):
    gives(city["Ann"], "+project/work Museum=Hal repeat")
    city.staff.does("+cycle/resolve now")
    assert museum(city).total == 0
    assert "0 of 7" in city.staff.does("+cycle/view Ann/Hal")
    city.staff.does("+cycle/publish")
    play(city, 3)
    assert (museum(city).history, museum(city).state) == ({1: 3, 2: 6, 3: 9}, "done")
    lapses = Order.objects.order_by("cycle").values_list("lapsed", flat=True)
    assert list(lapses) == ["", "", "", "illegal"]
    assert any("Ann/Museum is done" in text for text in city.storyteller.notices("desk"))


def test_a_proposal_waits_for_a_storyteller(city):
    cat = city["Cat"]
    cat.does("+project/propose Museum=Mine first.")
    cat.cannot("+project/work Museum=Eli")
    assert "Cat/Museum" in city.storyteller.does("+cycle/queue")
    city.storyteller.cannot("+project/start Museum=4", "ambiguous")
    city.storyteller.does("+project/start Cat/Museum=4")
    gives(cat, "+project/work Mus=Eli")
    play(city)
    assert "2 of 4" in cat.does("+project Museum")
    cat.does("+project/close Museum")
    cat.cannot("+project/work Museum=Eli")


def test_a_rival_sets_it_back_and_sees_no_progress(city):
    gives(city["Ann"], "+project/work Museum=Hal")
    city["Bob"].cannot("+project/work Museum=Pal")
    city["Cat"].cannot("+project/oppose Museum=Eli", "not-found")
    gives(city["Bob"], "+project/oppose Museum=Pal")
    play(city)
    assert museum(city).total == 2
    seen = projects.view(city["Bob"].actor, "Museum")
    assert (seen.progress, seen.history, seen.text) == ("under way", {}, "")
    assert "Bob" not in city["Ann"].does("+project Museum") + city["Ann"].does("+influence/report")


def test_a_guard_who_is_passed_takes_nothing_off_the_count(city):
    gives(city["Bob"], "+influence/add Gus=counterintel")
    gives(city["Ann"], "+influence/add Hal=act Bob", "+project/work Museum=1")
    play(city)
    assert Order.objects.get(asset_name="Hal").result.verdict == '["success", 1]'
    assert museum(city).total == 3


def test_a_veiled_project_shows_its_team_no_total(city):
    city.storyteller.does("+project/set Museum=needs 97, progress 40, veiled yes")
    gives(city["Ann"], "+project/work Museum=Hal")
    play(city)
    ann = city["Ann"]
    told = " ".join([ann.does("+project"), ann.does("+project Museum"), *ann.notices()])
    assert museum(city).total == 43
    assert "well under way" in told and not [n for n in ("40", "43", "97") if n in told]


def test_an_amendment_finishes_or_reopens_it_and_later_cycles_replay(city):
    gives(city["Ann"], "+project/work Museum=Hal repeat")
    play(city, 2)
    amend(city, "Ann/Hal@1=succeeds 4")
    assert (museum(city).history, museum(city).state) == ({1: 4, 2: 7}, "done")
    assert Order.objects.get(cycle=3).lapsed == "illegal"
    amend(city, "Ann/Hal@1=void")
    assert (museum(city).history, Order.objects.get(cycle=3).lapsed) == ({2: 3}, "")
    for cycle in (1, 2):
        replay = drafts.replay(city.staff.actor, cycle)
        assert replay.results_match and replay.reports_match


def test_rewriting_an_order_keeps_its_project_until_it_is_dropped(city):
    ann = city["Ann"]
    ann.does("+project/work Museum=Hal repeat: Lunch with the chair.")
    ann.does("+influence/edit 1=uncover Cat")
    form = ann.screen("+influence/form").blocks[0].text
    ann.pastes("+influence/paste", form)
    order = Order.objects.get()
    assert (order.given["effort"]["name"], order.standing) == ("Museum", True)
    ann.does("+project/drop 1")
    order.refresh_from_db()
    assert ("effort" in order.given, order.standing) == (False, False)


def test_plot_notes_show_beside_its_orders(city):
    city.storyteller.does("+cycle/plot Museum=The chair is a ghoul.")
    gives(city["Ann"], "+project/work Museum=Hal")
    for line in ("+cycle/view Ann/Hal", "+project Museum"):
        assert "The chair is a ghoul." in city.storyteller.does(line)
    assert "ghoul" not in city["Ann"].does("+project Museum")


@pytest.mark.parametrize("plays", ["Ann", "Bob", "Cat"])
def test_a_storyteller_stands_aside_as_owner_rival_or_subject(city, plays):
    sam = city.join("Sam", Role.STAFF, account=900)
    characters.remember_role(city[plays].character.pk, Role.STAFF, 900)
    city.storyteller.does("+project/start Ann/Museum=7: Take the seat from Cat.")
    gives(city["Ann"], "+project/work Museum=Hal")
    assert projects.overseen(sam.actor) == []
    for line in ("+project/set Museum=progress 7", "+project/close Museum", "+cycle/view Ann/Hal"):
        sam.cannot(line, "not-found")
    if plays != "Cat":  # who does not know of it: see test_secrecy_of_projects.py
        sam.cannot("+project/start Ann/Museum=1")
    assert museum(city).project.needed == 7
    assert "Museum" not in sam.does("+cycle/log") + sam.does("+cycle/view")


def test_a_total_tells_a_storyteller_nothing_of_an_order_aimed_at_them(city):
    sam = city.join("Sam", Role.STAFF, account=900)
    characters.remember_role(city["Cat"].character.pk, Role.STAFF, 900)
    city.pin(Ann_Hal=hits(3), Ann_Owl=hits(2))
    aimed = ("+influence/add Owl=surveil Cat", "+project/work Museum=Owl")
    gives(city["Ann"], "+project/work Museum=Hal", *aimed)
    play(city)
    assert (museum(city).total, projects.overseen(sam.actor)[0].total) == (5, 3)
    assert "3 of 7" in sam.does("+cycle/view Ann/Hal@1")
    assert "4 of 7" in sam.does("+project/set Museum=progress 4")
    assert museum(city).total == 6


def test_a_project_is_run_from_the_web(city):
    cat, desk, page = (
        Visitor(city["Cat"]),
        Visitor(city.storyteller),
        "projects/one/?name=Cat/Opera",
    )
    cat.does("projects/", "propose", name="Opera", text="Reopen it.")
    desk.does(page, "start", needed=9)
    desk.does(page, "set", needed=9, total=1)
    desk.does(page, "reveal", name="Bob")
    cat.does(page, "work", which="Eli")
    Visitor(city["Bob"]).does(page, "oppose", which="Pal")
    gives(city["Cat"])
    gives(city["Bob"])
    play(city)
    assert "2 of 9" in cat.sees(page)
    assert Visitor(city["Ann"]).get(page).status_code == 404


def test_a_rival_does_not_learn_of_a_secret_owner(city):
    for line in ("+npc/add Sabbat=secret", "+project/start Sabbat/Siege=9"):
        city.storyteller.does(line)
    city.storyteller.does("+project/reveal Siege=Cat")
    cat = city["Cat"]
    told = [*cat.notices(), cat.does("+project/oppose Siege=Eli"), cat.does("+project Siege")]
    assert not [text for text in told if "Sabbat" in text]
    cat.cannot("+project Sabbat/Siege", "not-found")
    city.storyteller.does("+npc/reveal Sabbat=Cat")
    cat.does("+project Sabbat/Siege")
