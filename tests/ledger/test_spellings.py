"""The ways in which people write an order, each read as its plainest spelling is."""

from pathlib import Path

import pytest

from influence.cycles.ledger import orders, turns
from influence.cycles.seam import matching
from influence.errors import Refusal

WORLDS = Path(__file__).parents[2] / "world"
# By ruleset and typist, lines that mean the same as the first of their group.
ALIKE = {
    ("backing", "Tamsin"): [
        "requisition Guild/Manse 2 | requisition Manse 2 | requisition 2 Manse"
        " | requisition Guild Manse 2 | requisition two dots of Manse from the Guild"
        " | requisition a Manse, 2 dots | requisition Manse (2) | requisition the guild / manse x2"
        " | request Manses 2 dots | requisition Manse=2",
        "requisition Mentor:Socialize 2 | requisition Mentor (Socialize) 2",
    ],
    ("backing", "Staff"): [
        "rate Tamsin/Guild 3 | rate Tamsin/Guild=3 | rate Tamsin/the Guild: 3 | rate tam guild 3",
        "circumstance Tamsin/Guild +2: Charisma + Socialize | circumstance Tamsin/Guild 2=cha+soc",
    ],
    ("periphery", "Marlowe"): [
        "boost 1 Politics 2: X | boost #1 with pol 2 points: X | boost Harbor Politics 2: X"
        " | boost The Harbor Bill using Politics 2: X | boost 1 2 Politics: X",
        "attack Odile/Labor Media 2: X | attack odile / lab with Media 2: X",
        "cultivate Politics 2 into Media: X | cultivate Politics into:Media 2: X",
        "utility Media 1 big: X | utility big Media 1: X",
    ],
    ("periphery", "Odile"): ["boost 1 Labor 2: X | boost 1 2: X"],
    ("periphery", "Wren"): [
        "begin Crime 1, Finance 2 | begin 1 Crime, 2 Finance | begin Crime 1 and Finance 2"
        " | begin crime1 finance2"
    ],
    ("periphery", "Staff"): [
        "points Marlowe/Crime +1 | points Marlowe/Crime=+1",
        "event The Race weeks:8 default | event The Race default weeks 8",
        "pool Marlowe/mobilise: Charisma | pool Marlowe/mobilize: charisma",
    ],
    ("tokens", "Drego"): [
        "burn Criminal/covert check tier:2 count:3: X | burn covert checks 2 x3: X"
        " | burn check from crim cov, tier 2, copies 3: X"
        " | burn covert Criminal check tier: 2 count: 3: X | burn Criminal check count3 tier2: X",
        "burn covert information at:5 March tier:2: X | burn covert info tier 2 on 5 March: X",
        "recover Criminal/covert ap | recover ap Criminal",
    ],
    ("tokens", "Hernando"): ["lock Military/overt money tier:2: X | lock loan 2: X"],
    ("tokens", "Staff"): [
        "clash Drego/1 Miriam/2 | clash Drego/#1 with Miriam/2 | clash Drego/1, vs Miriam/2",
        "bless Drego/Manipulative II in Military/overt paid"
        " | bless Drego/manip 2 in Military/overt paid",
        "downtime everyone | downtime all",
    ],
    ("groups", "Dov"): [
        "found Ash Choir coterie power 3 finesse 4 resistance 2 secret"
        " | found Ash Choir, Coterie, finesse:4, pow 3, res 2, secret",
        "merits Safe Place 2, Allies 3 | merits: Safe Place 2; Allies 3",
        "war Tollmen power after 1 2 days 0.5 breaking 2 lead: X"
        " | war toll power lead bonus, breaking -2, days:0.5, after 1 and 2: X",
        "claim virtue with Wren: X | claim virtue Wren: X",
        "detail doctrine 1: X | detail doctrine1: X",
    ],
    ("groups", "Staff"): [
        "adjust Slag Dogs/1.2 no watched rushed | adjust Slag/1.2 rushed, no watched",
        "verdict Slag Dogs/1.1 dramatic | verdict Slag Dogs/1.1=dramatic failure",
    ],
}


def read(person, line):
    order = orders.read(person.actor, line, for_staff=bool(person.role))
    turn = turns.reading(order.game, person.actor)
    turn.text = order.text
    return matching.read(turn, order.game.ruleset.usages(order.verb), order.words)


@pytest.mark.parametrize("key", sorted({key for key, _ in ALIKE}))
def test_every_spelling_gives_the_handler_the_same_values(game, key):
    game.load(WORLDS / f"{key}.yaml")
    for (_, name), groups in (each for each in ALIKE.items() if each[0][0] == key):
        person = game.staff if name == "Staff" else game[name]
        for plainest, *others in (group.split(" | ") for group in groups):
            meant = read(person, plainest)
            assert {line: read(person, line) for line in others} == dict.fromkeys(others, meant)


@pytest.mark.parametrize(
    "title",
    [
        "The Secret",
        "secret meeting",
        "Media Circus",
        "Route 66",
        "Bread, Roses",
        "Fire (Again)",
        "Labor/Capital",
        "St. Mary's Fair",
        "Something to Fight For",
        "#1 Fan",
    ],
)
def test_a_title_keeps_words_that_could_be_other_arguments(game, title):
    quill = game.load(WORLDS / "periphery.yaml")["Quill"]
    assert read(game.staff, f"event {title} goal:5") == {"title": title, "goal": 5}
    assert read(quill, f"event {title} Media 2: X")["title"] == title


def test_numbers_keep_their_order_whatever_exists(game):
    """Were it read as Event 1 with 9 points, a slip would become a different order."""
    quill = game.load(WORLDS / "periphery.yaml")["Quill"]
    with pytest.raises(Refusal, match='Event "9"'):
        read(quill, "boost 9 Media 1: X")


@pytest.mark.parametrize(
    "line",
    [
        "burn covert check 2 3: X",
        "burn covert check tonight: X",
        "burn covert check info: X",
        "burn " + "1 " * 150 + ": X",
        "burn " + "a covert x " * 30 + ": X",
    ],
)
def test_no_word_is_dropped(game, line):
    game.load(WORLDS / "tokens.yaml")["Drego"].cannot(f"+influence/add {line}")


def test_a_verb_can_be_typed_as_a_switch(game):
    drego = game.load(WORLDS / "tokens.yaml")["Drego"]
    assert "Ordered" in drego.does("+influence/burn covert check: A job.")
    assert drego.cannot("+influence/veto Drego/1").startswith("Only storytellers")
    assert "vetoed" in game.staff.does("+influence/veto Drego/1")
