"""Hires, standing guards, repeats, stance, dossiers, and leaving play."""

import pytest

WORLD = """
    characters:
      Ann:
        stats: {Influence: 2, Resources: 5}
        areas: [Media]
        knows: [Bob/Gus]
        assets:
          Crew: {type: backup, level: 1}
          Owl: {type: spy, level: 1}
      Bob:
        stats: {Wits: 1, Dexterity: 3, Melee: 3}
        knows: [Ann/Resources]
        assets:
          Gus: {type: spy, level: 1}
          Hal: {type: ally, level: 1, area: Legal}
      Cy:
        assets: {Mob: {type: backup, level: 1}}
    places:
      Docks: {}
"""


@pytest.fixture
def ann(game):
    return game.load(WORLD)["Ann"]


@pytest.fixture
def bob(game, ann):
    return game["Bob"]


def submit(person, *orders):
    for order in orders:
        person.does(f"+influence/add {order}")
    person.does("+influence/submit")


@pytest.mark.parametrize(
    ("resources", "levels", "too_much"),
    [
        (2, [], 1),
        (3, [1], 1),
        (4, [2], 1),
        (5, [3], 1),
        (5, [1, 1], 1),
        (5, [1], 2),
        (6, [4], 1),
        (6, [2, 2], 1),
        (6, [2], 3),
        (6, [], 5),
    ],
)
def test_the_hiring_table(game, ann, resources, levels, too_much):
    game.storyteller.does(f"+influence/set Ann/Resources={resources}")
    for name, level in zip(("Vic", "Wes"), levels, strict=False):
        ann.does(f"+influence/hire {name}=spy {level}")
    assert "costs too much" in ann.cannot(f"+influence/hire Zed=backup {too_much}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Vic=retainer 1", "Money does not buy"),
        ("Vic=a spirit slave 1", "Money does not buy"),
        ("Vic=contact 1", "needs an Area of Influence"),
        ("Owl=spy 1", "already a spy called Owl"),
        ("Vic=spy 0", "level from 1 to 5"),
        ("Vic", "Usage"),
    ],
)
def test_faulty_hires(ann, typed, why):
    assert why in ann.cannot(f"+influence/hire {typed}")


def test_a_hire_ends_with_the_cycle_unless_renewed(game, ann):
    ann.does("+influence/hire Vic=spy 1")
    ann.does("+influence/hire Wes=spy 1")
    ann.does("+influence/renew Vic")
    submit(ann, "Vic=counterintel Ann standing", "Wes=counterintel Cy standing")
    for _ in range(2):
        game.play_cycle()
        assert "Vic" in ann.does("+influence")
        assert "Wes" not in ann.does("+assets") + ann.does("+influence")
    assert "no recent hire" in ann.cannot("+influence/renew Wes")
    assert "1 order removed" in ann.does("+influence/dismiss Vic")
    ann.does("+influence/hire Zed=spy 3")


def test_a_renewed_hire_is_the_same_person(game, ann, bob):
    ann.does("+influence/hire Vic=spy 3")
    game.storyteller.does("+influence/grant Bob=Ann/Vic")
    game.play_cycle()
    ann.does("+influence/hire Wes=spy 1")
    assert "Already hired: Wes" in ann.cannot("+influence/renew Vic")
    ann.does("+influence/dismiss Wes")
    ann.does("+influence/renew Vic")
    submit(bob, "Hal=cripple Ann/Vic")
    game.play_cycle(Bob_Hal=[9], Ann_Vic=[2])
    assert "Vic is gone for good" in ann.does("+influence/report")
    assert "slot" not in ann.does("+assets Vic")
    assert "gone for good" in ann.cannot("+influence/renew Vic")
    ann.does("+influence/hire Zed=spy 3")


def test_a_hit_on_resources_lapses_a_hire_made_before_it_was_published(game, ann, bob):
    submit(bob, "Hal=cripple Ann/Resources")
    game.pin(Bob_Hal=[9], Ann=[2])
    game.staff.does("+cycle/resolve now")
    ann.does("+influence/hire Vic=spy 3")
    submit(ann, "Vic=scout Docks")
    game.staff.does("+cycle/publish")
    assert any("has lapsed" in each and "costs too much" in each for each in ann.notices())
    assert "cannot be paid" in ann.does("+assets")


def test_a_standing_guard_renews_unasked_until_it_is_stood_down(game, ann, bob):
    submit(bob, "Gus=counterintel Bob", "Hal=act: Sue someone.")
    assert "Only a guard" in bob.cannot("+influence/standing 2")
    bob.does("+influence/standing 1")
    game.play_cycle()
    assert "Sue someone" not in bob.does("+influence")

    submit(ann, "Owl=surveil Bob")
    game.play_cycle(Ann_Owl=[2], Bob_Gus=[9])
    assert "Gus noticed someone" in bob.does("+influence/report")
    bob.does("+influence/standing 1=off")
    game.play_cycle()
    assert "Standing orders: none" in bob.does("+influence/standing")


def test_repeat_copies_what_is_still_legal_and_no_rulings(game, ann):
    assert "no earlier orders" in ann.cannot("+influence/repeat")
    ann.does("+influence/hire Vic=spy 1")
    submit(ann, "Owl=scout Docks +2: Count the ships.", "Vic=surveil Bob")
    game.storyteller.does("+cycle/rule Ann/1=modifier +3")
    game.play_cycle()
    repeated = ann.does("+influence/repeat")
    assert "8 dice (6 base + 2 Influence)" in repeated
    assert "Not repeated: Vic" in repeated
    assert "Nothing from cycle 1 is left" in ann.cannot("+influence/repeat")


@pytest.mark.parametrize(("stance", "squad_hurt"), [("evade", False), ("fight", True)])
def test_only_someone_who_fights_back_harms_the_squad(game, ann, bob, stance, squad_hurt):
    assert f"you will {stance}" in bob.does(f"+influence/stance {stance}")
    submit(ann, "Crew=attack Bob")
    game.play_cycle(Ann_Crew=[2], Bob=[9])
    assert ("destroyed" in ann.does("+assets")) == squad_hurt


def test_a_stance_cannot_change_between_the_deadline_and_the_roll(game, bob):
    game.wait(days=21)
    assert "until it is rolled" in bob.cannot("+influence/stance fight")
    game.staff.does("+cycle/close")
    assert "until it is rolled" in bob.cannot("+influence/stance fight")
    assert "you will evade" in bob.does("+influence/stance")
    game.staff.does("+cycle/resolve")
    bob.does("+influence/stance fight")


def test_a_dossier_entry_can_be_handed_on_and_struck(game, ann, bob):
    cy = game["Cy"]
    cy.cannot("+influence/add Mob=attack Bob/Gus")
    ann.does("+influence/give Gus=Cy")
    assert "Ann tells you of Bob/Gus" in cy.notices()[-1]
    assert "from Ann" in cy.does("+influence/dossier")
    assert "handed Cy the dossier entry Bob/Gus" in game.staff.does("+cycle/log")
    assert bob.notices() == []
    submit(cy, "Mob=attack Bob/Gus")

    game.storyteller.does("+influence/revoke Cy=Gus")
    game.play_cycle(Cy_Mob=[9], Bob_Gus=[2])
    assert "State: ready" in bob.does("+assets Gus")


def test_giving_tells_the_giver_nothing(ann):
    assert ann.does("+influence/give Gus=Cy") == ann.does("+influence/give Gus=Cy")
    real, made_up = (ann.cannot(f"+influence/give Bob/{name}=Cy") for name in ("Hal", "Hob"))
    assert real.replace("Hal", "Hob") == made_up


@pytest.mark.parametrize("switch", ["freeze", "retire"])
def test_someone_out_of_play_neither_acts_nor_is_a_target(game, ann, bob, switch):
    submit(ann, "Owl=scout Docks")
    submit(bob, "Hal=cripple Ann/Resources")
    assert "Only staff" in game.storyteller.cannot(f"+influence/{switch} Ann")
    game.staff.does(f"+influence/{switch} Ann")
    for line in ("add Crew=attack Bob", "hire Vic=spy 1", "use 1", "broker 1 Legal", "give Gus=Cy"):
        assert "out of play" in ann.cannot(f"+influence/{line}")
    game["Cy"].cannot("+influence/add Mob=attack Ann")

    game.play_cycle(Bob_Hal=[9], Ann=[2])
    assert any("has lapsed" in each for each in ann.notices())
    game.staff.does("+influence/thaw Ann")
    assert "Resources: 5 " in ann.does("+assets")
    game["Cy"].does("+influence/add Mob=attack Ann")


@pytest.mark.parametrize(
    "line",
    ["+influence/sheet {}", "+influence/dossier {}", "+influence/areas {}=Legal", "+assets {}/Gus"],
)
def test_a_player_gets_one_answer_for_real_and_made_up_people(ann, line):
    real, made_up = (ann.sees(line.format(name)) for name in ("Bob", "Rob"))
    assert real.replace("Bob", "Rob") == made_up.replace("Bob", "Rob")


@pytest.mark.parametrize("line", ["set Ann=,", "areas Ann=,"])
def test_an_empty_list_changes_no_sheet(game, ann, line):
    assert "Usage" in game.storyteller.cannot(f"+influence/{line}")
    assert "Areas: Media" in ann.does("+influence/sheet")
